import { schema, type SchemaType, t } from "@colyseus/schema";
import { poseSchema, real } from "./fields.ts";

/** A hinge or a slider. Its value is an angle in radians, or a travel in metres. */
export const JointState = schema(
  {
    type: t.string<"hinge" | "slider">().default("hinge"),
    // The body's pose at the value 0.
    ...poseSchema(),
    // A point on a hinge's axis.
    px: real(),
    py: real(),
    pz: real(),
    // The axis, of length 1.
    ax: real(),
    ay: real(),
    az: real(),
    /** Both limits are infinite for a wheel. */
    min: real(),
    max: real(),
    damping: real(),
    restitution: real(),
    springHz: real(),
    /** The body's tenure in which the room last drove it, the value that it was driven to, and the time that takes. */
    driveTenure: t.uint32().default(0),
    driveTo: real(),
    driveS: real(),
  },
  "LagroomJoint",
);
export type JointState = SchemaType<typeof JointState>;

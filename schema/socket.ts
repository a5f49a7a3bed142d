import { type FieldBuilder, schema, type SchemaType, t } from "@colyseus/schema";
import type { Pose } from "./pose.ts";
import { vec } from "./vector.ts";

const real = (): FieldBuilder<number, true> => t.float32().default(0);

/** A place that keeps one body. The body's own state says which socket it is in. */
export const SocketState = schema(
  {
    // The pose that a body takes in it.
    x: real(),
    y: real(),
    z: real(),
    qx: real(),
    qy: real(),
    qz: real(),
    qw: real(),
    reachM: real(),
    /** The kinds of body that fit. If it is empty, all do. */
    accepts: t.array("string"),
  },
  "LagroomSocket",
);
export type SocketState = SchemaType<typeof SocketState>;

export function socketPose({ x, y, z, qx, qy, qz, qw }: SocketState): Pose {
  return { position: vec(x, y, z), rotation: { x: qx, y: qy, z: qz, w: qw } };
}

/** Whether a body may go into the socket. One that is on a joint never may. */
export function fits({ accepts }: SocketState, body: { kind: string; joint?: object }): boolean {
  return !body.joint && (accepts.length === 0 || accepts.includes(body.kind));
}

import { schema, type SchemaType, t } from "@colyseus/schema";
import { poseSchema, readPose, real } from "./fields.ts";
import type { Pose } from "./pose.ts";

/** A place that keeps one body. The body's own state says which socket it is in. */
export const SocketState = schema(
  {
    // The pose that a body takes in it.
    ...poseSchema(),
    reachM: real(),
    /** The kinds of body that fit. If it is empty, all do. */
    accepts: t.array("string"),
  },
  "LagroomSocket",
);
export type SocketState = SchemaType<typeof SocketState>;

export const socketPose = (socket: SocketState): Pose => readPose(socket);

/** Whether a body may go into the socket. One that is on a joint never may. */
export function fits({ accepts }: SocketState, body: { kind: string; joint?: object }): boolean {
  return !body.joint && (accepts.length === 0 || accepts.includes(body.kind));
}

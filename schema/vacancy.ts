import { schema, type SchemaType, t } from "@colyseus/schema";
import type { Pose } from "./pose.ts";

/** Where a body lay until the room took it away. The server knows no shapes, so a client finds what stood on it. */
export const VacancyState = schema(
  {
    /** The seat whose client is to do that, or 0 while there is none. */
    seat: t.uint8().default(0),
    kind: t.string().default(""),
    x: t.float32(),
    y: t.float32(),
    z: t.float32(),
    qx: t.float32(),
    qy: t.float32(),
    qz: t.float32(),
    qw: t.float32(),
    /** When it lay there, which matters on a moving platform. */
    atMs: t.float64(),
  },
  "LagroomVacancy",
);
export type VacancyState = SchemaType<typeof VacancyState>;

export interface Vacated extends Pose {
  atMs: number;
}

export const vacancyOf = (kind: string, { position: p, rotation: q, atMs }: Vacated): VacancyState =>
  new VacancyState({ kind, atMs, x: p.x, y: p.y, z: p.z, qx: q.x, qy: q.y, qz: q.z, qw: q.w });

export const vacatedPose = ({ x, y, z, qx, qy, qz, qw }: VacancyState): Pose => ({
  position: { x, y, z },
  rotation: { x: qx, y: qy, z: qz, w: qw },
});

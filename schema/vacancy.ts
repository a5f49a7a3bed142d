import { schema, type SchemaType, t } from "@colyseus/schema";
import { poseFields, poseSchema } from "./fields.ts";
import type { Pose } from "./pose.ts";

/** Where a body lay until the room took it away. The server knows no shapes, so a client finds what stood on it. */
export const VacancyState = schema(
  {
    /** The seat whose client is to do that, or 0 while there is none. */
    seat: t.uint8().default(0),
    kind: t.string().default(""),
    ...poseSchema(),
    /** When it lay there, which matters on a moving platform. */
    atMs: t.float64(),
  },
  "LagroomVacancy",
);
export type VacancyState = SchemaType<typeof VacancyState>;

export interface Vacated extends Pose {
  atMs: number;
}

export const vacancyOf = (kind: string, vacated: Vacated): VacancyState =>
  new VacancyState({ kind, atMs: vacated.atMs, ...poseFields(vacated) });

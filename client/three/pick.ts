import { distance, dot, normalize, sub, type Vec3 } from "../../schema/vector.ts";
import type { BodyView } from "../net/view.ts";
import type { Level } from "./level.ts";
import type { Sight } from "./player.ts";

export interface Picked {
  body: BodyView;
  /** Where the ray meets it, or its origin after a near miss. */
  point: Vec3;
}

/** The cosine of the angle between a ray and a point. */
export const lined = ({ origin, direction }: Sight, point: Vec3): number =>
  dot(direction, normalize(sub(point, origin)));

/** Whether no scenery and no door lies between an eye and a point, short of the last `slackM`. */
export function inSight(level: Level, eye: Vec3, point: Vec3, slackM = 0.1): boolean {
  const gapM = distance(eye, point) - slackM;
  return gapM <= 0 || !level.cast(eye, normalize(sub(point, eye)), gapM);
}

/** The `wanted` body that a ray meets. Small things are hard to hit, so one within `coneRad` of the ray counts too. */
export function pick(
  level: Level,
  sight: Sight,
  bodies: readonly BodyView[],
  { mostM, coneRad, wanted }: { mostM: number; coneRad: number; wanted(body: BodyView): boolean },
): Picked | undefined {
  if (!bodies.some((body) => wanted(body))) return undefined;
  const hit = level.cast(sight.origin, sight.direction, mostM, bodies);
  if (hit?.body && wanted(hit.body)) return { body: hit.body, point: hit.point };
  const offCentre = ({ pose }: BodyView): number => Math.acos(Math.min(1, lined(sight, pose.position)));
  const body = bodies
    .filter((body) => wanted(body) && offCentre(body) < coneRad && distance(body.pose.position, sight.origin) < mostM)
    .sort((a, b) => offCentre(a) - offCentre(b))
    .find(({ pose }) => inSight(level, sight.origin, pose.position));
  return body && { body, point: body.pose.position };
}

import { ORIGIN, type Pose } from "../../../schema/pose.ts";
import { fits, socketPose } from "../../../schema/socket.ts";
import { addScaled, distance, UP, vec, type Vec3 } from "../../../schema/vector.ts";
import type { BodyView } from "../../net/view.ts";
import { isLevel } from "../level.ts";
import { inSight, lined } from "../pick.ts";
import type { Sight } from "../player.ts";
import type { Moment } from "./arm.ts";

const FURTHEST_M = 12;
const SOCKET_CONE_RAD = { mouse: 0.07, finger: 0.14 };
/** A body is let go this far above where it is to lie. */
const CLEARANCE_M = 0.01;

/** Somewhere to put a held body. */
export interface Place {
  /** The body's pose there. */
  pose: Pose;
  /** What the player pointed at. */
  point: Vec3;
  socket: boolean;
}

/** The empty socket that a ray points at, or else the spot on the level or on another body. */
export function placeFor({ screen, level, view, arm }: Moment, held: BodyView, sight: Sight): Place | undefined {
  const { sockets, bodies } = level.session.shared;
  const state = bodies.get(held.id);
  let best: (Place & { offRad: number }) | undefined;
  for (const [id, socket] of sockets) {
    const pose = socketPose(socket);
    const offRad = Math.acos(Math.min(1, lined(sight, pose.position)));
    const coneRad = Math.max(
      SOCKET_CONE_RAD[screen.touch ? "finger" : "mouse"],
      socket.reachM / distance(pose.position, sight.origin),
    );
    if (offRad > Math.min(coneRad, best?.offRad ?? Infinity) || !state || !fits(socket, state)) continue;
    if (view.bodies.some((body) => body.socket === id)) continue;
    if (inSight(level, sight.origin, pose.position, socket.reachM))
      best = { pose, point: pose.position, socket: true, offRad };
  }
  if (best) return best;
  const others = view.bodies.filter(({ holder }) => holder === 0);
  const hit = level.cast(sight.origin, sight.direction, FURTHEST_M, others);
  if (!hit || !isLevel(hit)) return undefined;
  const foot = level.survey?.nearest(vec(0, -100, 0), { kind: held.kind, pose: ORIGIN });
  const position = addScaled(hit.point, UP, CLEARANCE_M - (foot?.y ?? 0));
  return { pose: { position, rotation: arm.walker.stance.rotation }, point: hit.point, socket: false };
}

// Where a held body is, given its holder's hands. The server and every client work it out alike.
import { fromTurn, multiply, type Motion, type Pose, rotate } from "../../schema/pose.ts";
import { type BodyState, readMotion } from "../../schema/shared.ts";
import type { Avatar, Hand } from "../../schema/tracks.ts";
import { cross, dot, length, normalize, scale, smoothstep, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** A body whose room gives no `radiusM` is taken to reach this far from its origin, as a bat or a staff does. */
export const DEFAULT_RADIUS_M = 1.25;
/** Hands that are nearer each other than this steer less and less, since the line between them is mostly tremor. */
const STEERING_M = 0.15;

export const otherHand = (hand: Hand): Hand => (hand === "left" ? "right" : "left");

/** How far from the body's origin a hand may be that is within `reachM` of its shape. */
export const farthestM = ({ radiusM = DEFAULT_RADIUS_M }: BodyState, reachM: number): number => radiusM + reachM;

/** How near its shape a hand must be that names the body. */
export const rangeOf = ({ rangeM = 0, reachM }: BodyState): number => Math.max(rangeM, reachM);

/**
 * A hold as the state keeps it: the body's pose in the leading hand's frame and, in the place of a velocity, where in
 * that frame a second hand took hold.
 */
export const holdOf = ({ position, rotation }: Pose, second = ZERO): Motion => ({
  position,
  rotation,
  velocity: second,
  spin: ZERO,
});

export const secondOf = ({ velocity }: Motion): Vec3 | undefined => (length(velocity) > 0 ? velocity : undefined);

/** Whether this hand of its holder is on a held body, as the first or as the second. */
export const isHeldBy = (state: BodyState, hand: Hand): boolean =>
  state.hand === hand || secondOf(readMotion(state)) !== undefined;

/** The frame that a body is held in: the leading hand's, swung so that a second hand's place points at that hand. */
export function gripOf(avatar: Pick<Avatar, Hand>, hand: Hand, hold: Motion): Pose {
  const [lead, second] = [avatar[hand], secondOf(hold)];
  if (!second) return lead;
  const [from, to] = [rotate(lead.rotation, second), sub(avatar[otherHand(hand)].position, lead.position)];
  const axis = cross(from, to);
  const share = smoothstep(Math.min(length(from), length(to)) / STEERING_M);
  const swing = fromTurn(scale(normalize(axis), share * Math.atan2(length(axis), dot(from, to))));
  return { position: lead.position, rotation: multiply(swing, lead.rotation) };
}

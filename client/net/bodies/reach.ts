// Which body a hand would take.
import { LagroomError, quote } from "../../../core/error.ts";
import { DEFAULT_RADIUS_M, farthestM, rangeOf } from "../../../netcode/authority/hold.ts";
import type { Pose } from "../../../schema/pose.ts";
import { distance } from "../../../schema/vector.ts";
import type { HandInput } from "../view.ts";
import type { SeenBody } from "./body.ts";

/** A hand is measured as a ball this small. */
const POINT_M = 0.001;

/** The bodies that have been named as too large for the default `radiusM`. */
const oversized = new WeakSet<SeenBody>();

/** How far a hand is from the body's shape, or from its origin if it has none. It is Infinity beyond `reachM`. */
export function gapTo(body: SeenBody, hand: Pose, reachM: number): number {
  const { state, pose } = body;
  const solids = body.physics?.solids;
  const originM = distance(hand.position, pose.position);
  if (!solids) return originM <= reachM ? originM : Infinity;
  const solid = solids.of(state.kind);
  if (originM > solid.radiusM + reachM) return Infinity;
  const gapM = Math.max(0, (solids.contact(solid, pose, solids.of(POINT_M), hand)?.gapM ?? originM) + POINT_M);
  if (gapM > reachM) return Infinity;
  // The server has no shapes, and would refuse a grab from farther than this.
  if (originM <= farthestM(state, reachM)) return gapM;
  if (state.radiusM === undefined && !oversized.has(body)) {
    oversized.add(body);
    const mend = `Give it a radiusM where the room adds it: the default is ${DEFAULT_RADIUS_M}.`;
    console.error(new LagroomError(`Body ${quote(body.id)} is too large to be grabbed by its ends. ${mend}`));
  }
  return Infinity;
}

export const inOwnHands = (body: SeenBody): boolean => body.current.mode === "held" && body.owned;

/** A lock does not keep a holder from adding their other hand, which is no grab. */
const isBarred = (body: SeenBody): boolean => body.locked && !(body.state.twoHands && inOwnHands(body));

/** The hand's target if it names one, and otherwise the nearest body, provided that it is within reach. */
export function choose({ pose, target }: HandInput, bodies: readonly SeenBody[]): SeenBody | undefined {
  let nearest: { body: SeenBody; gapM: number; originM: number } | undefined;
  for (const body of bodies) {
    if (isBarred(body) || (target !== undefined && body.id !== target)) continue;
    const gapM = gapTo(body, pose, target === undefined ? body.state.reachM : rangeOf(body.state));
    if (gapM === Infinity) continue;
    // A hand can be inside two shapes at once.
    const originM = distance(pose.position, body.pose.position);
    if (!nearest || (gapM - nearest.gapM || originM - nearest.originM) < 0) nearest = { body, gapM, originM };
  }
  return nearest?.body;
}

// Which tier a receiver gets each avatar in. It goes by rank of nearness, since in a packed crowd everyone is near.
import { dot, normalize, sub, type Vec3 } from "../schema/vector.ts";

/** With no more others than this, everyone is in the first tier. */
export const SMALL_ROOM = 15;
const FEWEST_FIRST = 6;
/** The first tier gives up one place for each this many more players, so a room's size hardly changes the bytes. */
const PLAYERS_PER_PLACE = 5;
const SECOND = 16;
const LAST_TIER = 2;
/** By tier, a factor on the squared distance. A rival must be clearly nearer to take a place, so tiers do not flicker. */
const LOYALTY = [0.64, 0.8, 1];
/** The tier of a seat that has not been ranked. */
export const UNRANKED = 3;

export interface Placed {
  seat: number;
  position: Vec3;
  /** The way that the player looks. It is given in a busy room, where those who are far off are in no first tier. */
  gaze?: Vec3;
}

/** A seat that holds or has launched a body, and the stretch that the body is about to cover. */
export interface Involvement {
  seat: number;
  from: Vec3;
  to: Vec3;
}

/** A body that comes this near to a receiver's head puts whoever is involved with it in the first tier. */
const BODY_NEAR_M = 2;
/** In a busy room, what is farther than this from a receiver's head is far off. */
const FAR_M = 6;
/** People look at those whom they watch, wave to or throw to. This is the cosine of 20 degrees. */
const LOOKS_AT = 0.94;
const scores = new Float64Array(256);
const sorted = new Float64Array(256);

/** Brings one receiver's `tiers`, which are by seat, up to date. A seat moves by one tier at a time. */
export function rank(tiers: Uint8Array, receiver: Placed, everyone: Placed[], involved: Involvement[]): void {
  const { x, y, z } = receiver.position;
  let others = 0;
  for (const { seat, position } of everyone) {
    if (seat === receiver.seat) continue;
    const squared = (position.x - x) ** 2 + (position.y - y) ** 2 + (position.z - z) ** 2;
    // The seat's number settles a tie, as when everyone starts on one spot.
    sorted[others++] = scores[seat] = (squared + 1e-6 * seat) * (LOYALTY[tiers[seat]!] ?? 1);
  }
  const order = sorted.subarray(0, others).sort();
  const first = Math.max(FEWEST_FIRST, SMALL_ROOM - Math.ceil(Math.max(0, others - SMALL_ROOM) / PLAYERS_PER_PLACE));
  const firstBelow = order[first] ?? Infinity;
  const secondBelow = order[first + SECOND] ?? Infinity;
  for (const other of everyone) {
    const { seat } = other;
    const score = scores[seat]!;
    const farOff =
      receiver.gaze && score > FAR_M ** 2 * LOYALTY[1]! && !looks(receiver, other) && !looks(other, receiver);
    const wanted = score < firstBelow && !farOff ? 0 : score < secondBelow ? 1 : LAST_TIER;
    const tier = tiers[seat]!;
    tiers[seat] = tier === UNRANKED ? wanted : tier + Math.sign(wanted - tier);
  }
  promote(tiers, receiver.position, involved);
}

const looks = ({ position, gaze }: Placed, at: Placed): boolean =>
  gaze !== undefined && dot(gaze, normalize(sub(at.position, position))) > LOOKS_AT;

export const isFar = (head: Vec3, { x, y, z }: Vec3): boolean =>
  (head.x - x) ** 2 + (head.y - y) ** 2 + (head.z - z) ** 2 > FAR_M ** 2;

export const isNear = (head: Vec3, place: Vec3): boolean => concerns({ from: place, to: place }, head);

/** Whether a body comes near `head`. */
export function concerns({ from, to }: Omit<Involvement, "seat">, head: Vec3): boolean {
  const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
  const [hx, hy, hz] = [head.x - from.x, head.y - from.y, head.z - from.z];
  const k = Math.min(1, Math.max(0, (hx * dx + hy * dy + hz * dz) / (dx * dx + dy * dy + dz * dz || 1)));
  return (hx - k * dx) ** 2 + (hy - k * dy) ** 2 + (hz - k * dz) ** 2 < BODY_NEAR_M ** 2;
}

/** Puts everyone who is involved with a body near `head` in the first tier. */
export function promote(tiers: Uint8Array, head: Vec3, involved: Involvement[]): void {
  for (const involvement of involved) if (concerns(involvement, head)) tiers[involvement.seat] = 0;
}

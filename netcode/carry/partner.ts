import { addScaled, clamp, length, lerp, limit, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** Speeds are taken over this long, which averages a tracker's noise away. */
const SPEED_MS = 250;
/** Corrections are spread over this long: more on a link whose samples come unevenly. */
const SPREAD_MS = [35, 160] as const;
/** Two hands that move together still differ by about this much, in metres a millisecond. */
const SWAY = 0.000015;

/** Where a hand has lately been. */
export interface HandTrail {
  newestMs: number;
  at(timeMs: number): Vec3;
}

const velocityOf = (trail: HandTrail, overMs: number): Vec3 =>
  scale(sub(trail.at(trail.newestMs), trail.at(trail.newestMs - overMs)), 1 / overMs);

/** The mean of two velocities, but hardly faster than the slower: a hand that has stopped is not carried past. */
const agreed = (a: Vec3, b: Vec3): Vec3 => limit(lerp(a, b, 0.5), Math.min(length(a), length(b)) + SWAY);

/**
 * Where the other holder's hand is now. There are two clues: how it was moving, and how one's own hand has moved since,
 * for the two carry one body. Following what they agree on removes the drag of delay without overshooting.
 */
export class PartnerPredictor {
  #velocity = ZERO;

  constructor(public point: Vec3) {}

  /** `unevenMs` is how much later than usual the partner's samples may come. */
  step(partner: HandTrail, own: HandTrail, stepMs: number, unevenMs: number): Vec3 {
    const ageMs = Math.max(1, own.newestMs - partner.newestMs);
    const velocity = velocityOf(partner, SPEED_MS);
    const target = addScaled(partner.at(partner.newestMs), agreed(velocity, velocityOf(own, ageMs)), ageMs);
    const share = 1 - Math.exp(-stepMs / clamp(unevenMs, ...SPREAD_MS));
    this.#velocity = lerp(this.#velocity, agreed(velocity, velocityOf(own, SPEED_MS)), share);
    return (this.point = lerp(addScaled(this.point, this.#velocity, stepMs), target, share));
  }
}

import { addScaled, clamp, dot, length, lerp, limit, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** Speeds are taken over this long, which averages a tracker's noise away. */
const SPEED_MS = 200;
/** Along the squeeze, corrections are spread over this many times the delay. */
const SQUEEZE_DELAYS = 1.5;
/** Corrections are spread over this long: more on a link whose samples come unevenly. */
const SPREAD_MS = [35, 160] as const;
/** Two hands that move together still differ by about this much, in metres a millisecond. */
const SWAY = 0.000015;

/** Where a hand has lately been. */
export interface HandTrail {
  newestMs: number;
  at(timeMs: number): Vec3;
}

const velocityOf = (trail: HandTrail, overMs: number, untilMs = trail.newestMs): Vec3 =>
  scale(sub(trail.at(untilMs), trail.at(untilMs - overMs)), 1 / overMs);

/**
 * The mean of two velocities, but hardly faster than the slower: a hand that has stopped is not carried past. It fades
 * out for a hand that only sways, or two that keep still on a slow link would keep each other trembling.
 */
function agreed(a: Vec3, b: Vec3): Vec3 {
  const slower = Math.min(length(a), length(b));
  return limit(lerp(a, b, 0.5), (slower + SWAY) * Math.min(1, (slower / SWAY) ** 2));
}

/** A velocity, less the share of it that the other hand was undoing. Hands that swing against each other go nowhere. */
const unopposed = (a: Vec3, other: Vec3): Vec3 => scale(a, clamp(1 + dot(a, other) / (dot(a, a) + SWAY ** 2), 0, 1));

/**
 * Where the other holder's hand is now. There are two clues: how it was moving, and how one's own hand has moved since,
 * for the two carry one body. Following what they agree on removes the drag of delay without overshooting.
 */
export class PartnerPredictor {
  #velocity = ZERO;

  constructor(public point: Vec3) {}

  /**
   * `unevenMs` is how much later than usual the partner's samples may come. `squeeze` is along the line on which
   * the body is pressed. Its length is 1 if the squeeze is at its whole stiffness, and 0 if it is soft or there is none.
   */
  step(partner: HandTrail, own: HandTrail, stepMs: number, unevenMs: number, squeeze: Vec3): void {
    const ageMs = Math.max(1, own.newestMs - partner.newestMs);
    const velocity = unopposed(velocityOf(partner, SPEED_MS), velocityOf(own, SPEED_MS, partner.newestMs));
    const target = addScaled(partner.at(partner.newestMs), agreed(velocity, velocityOf(own, ageMs)), ageMs);
    const spreadMs = clamp(unevenMs, ...SPREAD_MS);
    const share = 1 - Math.exp(-stepMs / spreadMs);
    this.#velocity = lerp(this.#velocity, agreed(velocity, velocityOf(own, SPEED_MS)), share);
    const onward = addScaled(this.point, this.#velocity, stepMs);
    // The corrections of a stiff squeeze come slowly, or each holder would answer the other's answer.
    const squeezeShare = 1 - Math.exp(-stepMs / Math.max(spreadMs, SQUEEZE_DELAYS * ageMs));
    const heldBackM = dot(sub(target, onward), squeeze) * (share - squeezeShare);
    this.point = addScaled(lerp(onward, target, share), squeeze, -heldBackM);
  }
}

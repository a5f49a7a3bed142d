import { add, addScaled, clamp, dot, length, lerp, normalize, scale, sub, type Vec3 } from "../../schema/vector.ts";
import { ZERO } from "../../schema/vector.ts";

/** The partner's speed is taken over this long, which averages a tracker's noise away. */
const SPEED_MS = 250;
/** Corrections are spread over this long: more on a link whose samples come unevenly. */
const SPREAD_MS = [35, 160] as const;

/** A hand's recent path. */
export interface Path {
  newestMs: number;
  at(timeMs: number): Vec3;
}

/**
 * Where the other holder's hand is now. It is taken to go on as it was going, but no further than one's own hand has
 * gone since: the two carry one body. So prediction removes the drag of delay, and never leads or overshoots.
 */
export class PartnerPredictor {
  #velocity = ZERO;

  constructor(public point: Vec3) {}

  /** `unevenMs` is how much later than usual the partner's samples may come. */
  step(partner: Path, own: Path, stepMs: number, unevenMs: number): Vec3 {
    const { newestMs } = partner;
    const last = partner.at(newestMs);
    const velocity = scale(sub(last, partner.at(newestMs - SPEED_MS)), 1 / SPEED_MS);
    const heading = normalize(velocity);
    const onwardM = length(velocity) * Math.max(0, own.newestMs - newestMs);
    const ownM = dot(sub(own.at(own.newestMs), own.at(newestMs)), heading);
    const target = addScaled(last, heading, clamp(ownM, 0, onwardM));

    const share = 1 - Math.exp(-stepMs / clamp(unevenMs, ...SPREAD_MS));
    const ownVelocity = scale(sub(own.at(own.newestMs), own.at(own.newestMs - SPEED_MS)), 1 / SPEED_MS);
    const shared = scale(heading, clamp(dot(ownVelocity, heading), 0, length(velocity)));
    this.#velocity = lerp(this.#velocity, shared, share);
    return (this.point = lerp(add(this.point, scale(this.#velocity, stepMs)), target, share));
  }
}

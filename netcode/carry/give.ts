import { clamp, length, lerp, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** The shares of the stiffness that are left against the hands' moving out of line: up to `KNEE_M`, and beyond it. */
export interface Firmness {
  near: number;
  far: number;
}

export const FIRM: Firmness = { near: 1, far: 1 };
/** An ordinary pull stretches a hand's spring by up to this much. A stronger one begins to threaten the grip. */
export const KNEE_M = 0.015;
/** A hand that only sways is slower than this. */
export const STILL_MPS = 0.02;

/** Two people keep in step over this much delay without help. */
const HARMLESS_MS = 30;
/** This much delay beyond the harmless halves the stiffness. */
const HALVING_MS = 230;
const SOFTEST = 0.25;
/** A body that goes this far in one delay has half the stiffness beyond the knee. */
const HALVING_M = 0.055;
const SOFTEST_FAR = 0.04;
/** The coupling firms up again slowly enough for the holders to feel it and get back in line. */
const GROWTH_PER_S = { near: 0.5, far: 0.3, calm: 5 };
/** A stall can take nearly all of the firmness, and growth from there would be too slow. It comes back at this rate. */
const RECOVERY_PER_S = 0.15;
/** Hands that have slowed down and stayed within the knee for this long have no gap left to forgive. */
const CALM_S = 0.7;
/** A speed is taken over about this long, which averages a tracker's noise away. */
const SPEED_S = 0.1;

/** The share of the stiffness with which two moving hands do not swing against each other, for a delay between them. */
export const firmnessFor = (delayMs: number): number =>
  clamp(HALVING_MS / (HALVING_MS + Math.max(0, delayMs - HARMLESS_MS)), SOFTEST, 1);

/** How far something goes before a partner can hear of it, beyond what does no harm. */
export const blindM = (speedMps: number, delayMs: number): number =>
  (speedMps * Math.max(0, delayMs - HARMLESS_MS)) / 1000;

/** The speed of a point. */
export class Speedometer {
  velocity = ZERO;
  #point: Vec3 | undefined;

  step(point: Vec3, stepS: number): number {
    if (stepS > 0) {
      const velocity = scale(sub(point, this.#point ?? point), 1 / stepS);
      [this.#point, this.velocity] = [point, lerp(this.velocity, velocity, 1 - Math.exp(-stepS / SPEED_S))];
    }
    return length(this.velocity);
  }
}

/**
 * How much the coupling gives. If one holder stops, the other goes on until the news arrives, and the gap that opens is
 * the link's doing. So a strong pull meets a spring that is the softer, the further the body goes in one delay.
 */
export class Give implements Firmness {
  near = 1;
  far = 1;
  readonly #speed = new Speedometer();
  #calmS = 0;
  #forSpeed = 1;
  #mostFar = 1;

  /**
   * It softens at once, to `most` or below, and firms up slowly. `centre` is midway between the hands, and `outM` is
   * how far each is out of line.
   */
  step(centre: Vec3, outM: number, stepS: number, delayMs: number, most: Firmness): void {
    const goneM = blindM(this.#speed.step(centre, stepS), delayMs);
    this.near = Math.min(most.near, this.near * Math.exp(GROWTH_PER_S.near * stepS));
    const suited = Math.max(SOFTEST_FAR, 1 / (1 + (goneM / HALVING_M) ** 2));
    this.#calmS = suited > this.#forSpeed && outM * this.near < KNEE_M ? this.#calmS + stepS : 0;
    const growth = GROWTH_PER_S[this.#calmS > CALM_S ? "calm" : "far"];
    this.#forSpeed = Math.min(suited, this.#forSpeed * Math.exp(growth * stepS));
    this.#mostFar = Math.min(most.far, this.#mostFar + RECOVERY_PER_S * stepS);
    this.far = Math.min(this.#forSpeed, this.#mostFar);
  }
}

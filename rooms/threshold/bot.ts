import { type Bot, Figure, Mover, Senses } from "../../api/bots.ts";
import type { Input } from "../../api/client.ts";
import { facing, type Random, vec, type Vec3 } from "../../api/schema.ts";
import type { ThresholdView } from "./client.ts";
import { CUBE, HOLD_AT, MARK, PADS, START, TRAVEL_M } from "./rules/cube.ts";

/** The mean length of break that each simulated observer notices half of the time. `usual` is the paper's people's. */
export const OBSERVERS_MS = { usual: 60.18, keen: 40, dull: 85 };
/** The SD of its judgement, as a share of the length. */
const DOUBT = 0.03;
/** To the right of wherever the cube can be. */
const CLEAR = { ...HOLD_AT, x: HOLD_AT.x + TRAVEL_M + 0.04 };
const POINTING = facing(vec(-0.6, -0.2, -1));

/** Holds the cube, times the breaks that it feels, and touches a pad. It is never told the level. */
export class ThresholdBot implements Bot<ThresholdView> {
  readonly #senses = new Senses<ThresholdView>();
  readonly #figure: Figure;
  readonly #tip = new Mover(CLEAR, 0.8, 0.15);
  #last: { atMs: number; lost: number; deepening: boolean } | undefined;
  #breaks = 0;
  #brokenMs = 0;
  #felt: boolean | undefined;

  constructor(
    readonly random: Random,
    readonly thresholdMs: number,
  ) {
    this.#figure = new Figure(START, random);
  }

  act(view: ThresholdView): Input {
    const tip = this.#tip.step(this.#goal(this.#senses.see(view)));
    return this.#figure.stepWithStylus(tip, POINTING, { lookAt: MARK });
  }

  #goal(seen: ThresholdView): Vec3 {
    if (seen.phase === "playing" && seen.step === "answer") {
      this.#felt ??= (this.#brokenMs / this.#breaks) * (1 + this.random.normal(DOUBT)) > this.thresholdMs;
      return this.#felt ? PADS.yes : PADS.no;
    }
    if (seen.progress > 0) this.#feel(seen);
    else [this.#last, this.#breaks, this.#brokenMs, this.#felt] = [undefined, 0, 0, undefined];
    // From the pads, it goes round the cube to push it back from the right.
    const tip = this.#tip.position;
    if (tip.y - MARK.y < 0.02) return HOLD_AT;
    return tip.x < CLEAR.x - 0.03 ? { ...CLEAR, y: tip.y } : CLEAR;
  }

  /** Each time that the force starts to fall is a break. */
  #feel({ nowMs, force }: ThresholdView): void {
    const last = this.#last ?? { atMs: nowMs, lost: 0, deepening: false };
    const lost = 1 - force.x / CUBE.pushN;
    const change = lost - last.lost;
    const deepening = Math.abs(change) < 0.01 ? last.deepening : change > 0;
    if (deepening && !last.deepening) this.#breaks++;
    this.#brokenMs += lost * (nowMs - last.atMs);
    this.#last = { atMs: nowMs, lost, deepening };
  }
}

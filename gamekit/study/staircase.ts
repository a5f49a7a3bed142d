import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { Random } from "../../core/random.ts";

/** The defaults are those of Qin et al. (2013), whose levels are burst lengths in ms. */
export const staircaseSchema = z
  .strictObject({
    /** One staircase starts at each. */
    starts: z.array(z.number()).min(1).max(8).default([30, 100]),
    /** Halved at each reversal, down to `leastStep`. */
    step: z.number().positive().default(16),
    leastStep: z.number().positive().default(1),
    /** Levels stay within these. */
    min: z.number().default(1),
    max: z.number().default(1000),
    /** Over all the staircases together. */
    trials: z.int().min(1).max(1000).default(50),
    /** Which way the level must go to be noticed: `lower` suits a rate in kbit/s. */
    noticed: z.enum(["higher", "lower"]).default("higher"),
  })
  .refine(({ starts, min, max }) => starts.every((at) => at >= min && at <= max), "keep starts between min and max")
  .refine(({ step, leastStep }) => leastStep <= step, "leastStep must not be above step");

export type StaircaseOptions = z.input<typeof staircaseSchema>;

export interface StaircaseAnswer {
  /** An index of `starts`. */
  staircase: number;
  level: number;
  noticed: boolean;
  /** It differs from that staircase's answer before, so this level is a peak or a valley. */
  reversal: boolean;
}

/** A staircase's first peak and first valley still show where it started. */
const SKIPPED_REVERSALS = 2;

/** The threshold that some answers give, or undefined if they turned too seldom. */
export function thresholdOf(answers: readonly Omit<StaircaseAnswer, "reversal">[]): number | undefined {
  const turns = [...new Set(answers.map(({ staircase }) => staircase))].flatMap((index) =>
    answers
      .filter(({ staircase }) => staircase === index)
      .filter(({ noticed }, i, own) => own[i - 1]?.noticed === !noticed)
      .slice(SKIPPED_REVERSALS),
  );
  return turns.length > 0 ? turns.reduce((sum, { level }) => sum + level, 0) / turns.length : undefined;
}

/** Interleaved up-down staircases, which close in on the level that is noticed half of the time (Cornsweet 1962). */
export class Staircase {
  readonly answers: StaircaseAnswer[] = [];
  readonly #options: z.output<typeof staircaseSchema>;
  readonly #stairs: { level: number; step: number }[];
  readonly #order: number[];

  constructor(options: StaircaseOptions, random: Random) {
    const { starts, step, trials } = (this.#options = parse("staircase", staircaseSchema, options));
    if (!(random instanceof Random)) throw new LagroomError("A staircase needs `new Random(seed)` after its options.");
    this.#stairs = starts.map((level) => ({ level, step }));
    // Shuffled instead of drawn one by one, so that no staircase is left with too few trials to settle.
    this.#order = random.shuffled(Array.from({ length: trials }, (_, i) => i % starts.length));
  }

  /** The level to present next, or undefined after the last trial. */
  get level(): number | undefined {
    return this.#stairs[this.#order[this.answers.length] ?? -1]?.level;
  }

  /** The mean of the peaks and valleys so far, without each staircase's first of each. */
  get threshold(): number | undefined {
    return thresholdOf(this.answers);
  }

  /** Records whether `level` was noticed, and moves on. */
  answer(noticed: boolean): void {
    parse("answer", z.boolean(), noticed);
    const { leastStep, min, max, trials } = this.#options;
    const staircase = this.#order[this.answers.length];
    if (staircase === undefined) throw new LagroomError(`The staircase has had all its ${trials} answers.`);
    const stair = this.#stairs[staircase]!;
    const reversal = this.answers.findLast((answer) => answer.staircase === staircase)?.noticed === !noticed;
    this.answers.push({ staircase, level: stair.level, noticed, reversal });
    if (reversal) stair.step = Math.max(leastStep, stair.step / 2);
    const down = noticed === (this.#options.noticed === "higher");
    stair.level = Math.min(max, Math.max(min, stair.level + (down ? -stair.step : stair.step)));
  }
}

/** A copy of `profile` with the number at a path, such as `loss.burstMs` or `down.delayMs`, set to `level`. */
export function withLevel<Profile extends object>(profile: Profile, path: string, level: number): Profile {
  parse("withLevel arguments", z.object({ profile: z.object(), path: z.string(), level: z.number() }), {
    profile,
    path,
    level,
  });
  const set = (node: unknown, [key, ...rest]: string[]): unknown => {
    const fits = key === undefined ? typeof (node ?? 0) === "number" : key !== "" && typeof (node ?? {}) === "object";
    if (!fits) throw new LagroomError(`The field ${quote(path)} is not a number. Give one such as "loss.burstMs".`);
    if (key === undefined) return level;
    const parent = (node ?? {}) as Record<string, unknown>;
    return { ...parent, [key]: set(parent[key], rest) };
  };
  return set(profile, path.split(".")) as Profile;
}

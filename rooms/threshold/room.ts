import { z } from "zod";
import { LagroomError, lossModel, Random, tipOfAvatar } from "../../api/schema.ts";
import {
  type GameRoomConfig,
  GameRoom,
  type Player,
  REFERENCE,
  Staircase,
  staircaseSchema,
  type TrialFields,
} from "../../api/server.ts";
import { breaksFrom, INTERVAL_MS, matchedBreaks, SHORT_RUN } from "./rules/breaks.ts";
import { holds, NEAR_M } from "./rules/cube.ts";
import { CUT, FELT, RunState, slidingTrack, ThresholdState } from "./state.ts";

const delay = z.number().min(0).max(500).default(0);
const rules = z.strictObject({
  /** The share of the force's data that is lost. The paper does not give its own. */
  lossRate: z.number().min(0.01).max(0.5).default(0.1),
  hapticDelayMs: delay,
  visualDelayMs: delay,
  /** Each interval's breaks have the level as their mean length, and not only in the long run. */
  matched: z.boolean().default(true),
  /** The run stops early, which gives a rougher threshold. */
  short: z.boolean().default(false),
  staircase: staircaseSchema
    .refine(({ min, max }) => min >= 1 && max <= 2000, "keep the levels from 1 to 2000 ms")
    .refine(({ trials }) => trials <= 200, "give at most 200 trials")
    .prefault({}),
});
export type ThresholdRules = z.output<typeof rules>;

const CONFIG: GameRoomConfig<ThresholdRules> = {
  seats: { min: 1, max: 1, usual: 1 },
  netcodes: { adaptive: { scheme: "playout" }, reference: { ...REFERENCE, scheme: "skipping" } },
  rules,
  tracks: [slidingTrack],
  limitS: 3600,
};

/** The cube is held for this long before an interval, which gives its breaks time to reach the player. */
const SETTLE_MS = 700;

/** One player holds a cube still and says whether its force broke, until two staircases agree (Qin et al. 2013). */
export class ThresholdRoom extends GameRoom<ThresholdState, ThresholdRules> {
  #staircase: Staircase | undefined;
  #random = new Random(0);

  constructor() {
    super(CONFIG, new ThresholdState());
  }

  protected setUpRoom(): void {
    const { motion, state, trials } = this;
    motion.onMessage(FELT, z.strictObject({ question: z.int(), felt: z.boolean() }), (client, { question, felt }) => {
      const staircase = this.#staircase;
      if (!motion.playerOf(client)) throw new LagroomError("A spectator cannot answer.");
      if (!staircase || !trials.running || state.step !== "answer" || question !== state.answered)
        throw new LagroomError(`Question ${question} is not being asked.`);
      staircase.answer(felt);
      state.answered++;
      this.#enter("hold");
      if (staircase.level === undefined) trials.finish(true);
    });
    // A cut feels like a break, so the interval is presented again. Word of it may come after the question was put.
    motion.onMessage(CUT, z.number(), (client, fromMs) => {
      if (motion.playerOf(client) && trials.running && fromMs === state.fromMs) this.#enter("hold");
    });
    trials.on("result", () => trials.blind || this.#reveal());
  }

  protected setUpTrial(random: Random): void {
    const { staircase, short } = this.settings.rules;
    const questions = Math.min(staircase.trials, short ? SHORT_RUN : Infinity);
    this.#staircase = new Staircase({ ...staircase, trials: questions }, random.fork("order"));
    this.#random = random.fork("breaks");
    Object.assign(this.state, { answered: 0, questions, run: undefined });
    this.#schedule(0);
    this.#enter("hold");
  }

  protected override stepTrial(nowMs: number): void {
    const { state } = this;
    const player = this.motion.player(1);
    const avatar = player?.state.away ? undefined : player?.avatar();
    const cube = player?.latest(slidingTrack)?.value.position;
    const within = (nearM: number): boolean => !!avatar && !!cube && holds(tipOfAvatar(avatar), cube.x, nearM);
    if (state.step === "hold" && player && within(NEAR_M.held)) this.#present(player, nowMs);
    else if (state.step !== "feel") return;
    // An interval that was not felt to its end is presented again, with other breaks.
    else if (!within(NEAR_M.lost)) this.#enter("hold");
    else if (player!.sampleMs >= Math.max(state.handFromMs, state.screenFromMs) + INTERVAL_MS) this.#enter("answer");
  }

  protected trialFields(): TrialFields {
    const { answers = [], threshold } = this.#staircase ?? {};
    return {
      ...(threshold !== undefined && { thresholdMs: threshold }),
      levelsMs: answers.map(({ level }) => level),
      felt: answers.map(({ noticed }) => Number(noticed)),
      staircases: answers.map(({ staircase }) => staircase),
    };
  }

  #reveal(): void {
    const { answers, threshold = 0 } = this.#staircase!;
    const run = (this.state.run = new RunState({ thresholdMs: threshold }));
    for (const { level, noticed, staircase } of answers) {
      run.levelsMs.push(level);
      run.felt.push(noticed);
      run.staircases.push(staircase);
    }
  }

  /** The breaks are sent ahead and played by the client's clock, so the player's real link does not add to them. */
  #present({ rttMs }: Player, nowMs: number): void {
    const { lossRate: rate, matched } = this.settings.rules;
    const burstMs = this.#staircase!.level!;
    const draw = (): number[] => breaksFrom(lossModel({ rate, burstMs }, this.#random, 0));
    this.#enter("feel");
    this.#schedule(Math.round(nowMs + rttMs + SETTLE_MS));
    this.state.edges.push(...(matched ? matchedBreaks(burstMs, draw) : draw()));
  }

  #schedule(fromMs: number): void {
    const { hapticDelayMs, visualDelayMs } = this.settings.rules;
    Object.assign(this.state, { fromMs, handFromMs: fromMs + hapticDelayMs, screenFromMs: fromMs + visualDelayMs });
  }

  #enter(step: ThresholdState["step"]): void {
    this.state.step = step;
    this.state.edges.clear();
    this.motion.patchSoon();
  }
}

import type { ScoredView } from "../../client/net/scored/client.ts";
import type { Input } from "../../client/net/view.ts";
import type { Random } from "../../core/random.ts";
import { tipOf } from "../stylus.ts";
import type { Pose } from "../../schema/pose.ts";
import { add, clamp, distance, lerp, vec, type Vec3 } from "../../schema/vector.ts";
import { type Bot, FRAME_MS, REACTION_MS, Senses } from "./bot.ts";
import { Figure } from "./figure.ts";

/** How long each skill takes over everything, as a share of the usual. */
const PACES: Record<string, number> = { usual: 1, quick: 0.8 };
export const SKILLS = Object.keys(PACES);

/** The drawn tip counts as having caught up with the hand once they are this close. */
const CAUGHT_UP_M = 0.02;
const PATIENCE_MS = 3000;

/** A piece of behaviour. It yields once for each frame that it takes. */
export type Doing = Generator<void, void>;

/**
 * A player who moves a stylus as people do under delay (Sheridan and Ferrell's "move and wait"): one stroke by feel,
 * a wait until the screen shows where it ended, and then the next. Each stroke errs in proportion to its length.
 */
export abstract class StrokeBot<View extends ScoredView> implements Bot<View> {
  /** The view from one reaction time ago, which is the newest that the bot can act on. */
  protected seen!: View;
  /** The tip's true position, which the bot feels and need not see. */
  protected tip!: Vec3;
  /** How late the screen has lately been in following the hand. */
  protected feltLagMs = 0;
  protected random: Random;
  readonly #seed: Random;
  readonly #pace: number;
  readonly #senses: Senses<View>;
  #body: { start: Pose; figure: Figure } | undefined;
  #task: { name: string; doing: Doing } | undefined;

  constructor(random: Random, skill = "usual") {
    this.#seed = this.random = random;
    this.#pace = PACES[skill]!;
    this.#senses = new Senses(REACTION_MS * this.#pace);
  }

  protected abstract startOf(seat: number): Pose;
  /** Names what there is to do. When the name changes, the bot drops what it was doing and calls `do` again. */
  protected abstract task(): string;
  protected abstract do(): Doing;

  act(view: View): Input {
    this.seen = this.#senses.see(view);
    if (!this.#body) {
      const start = this.startOf(view.seat);
      this.#body = { start, figure: new Figure(start, this.#seed.fork("figure")) };
      this.tip = tipOf(this.#body.figure.relaxed("right"));
    }
    const name = this.task();
    if (name !== this.#task?.name) {
      // With a stream for each task, one seed makes the same slips at the same target on any link.
      this.random = this.#seed.fork(name);
      this.#task = { name, doing: this.do() };
    }
    this.#task.doing.next();
    const { start, figure } = this.#body;
    const walkTo = { ...start.position, x: clamp(start.position.x, this.tip.x - 0.4, this.tip.x + 0.4) };
    return figure.stepWithStylus(this.tip, start.rotation, { walkTo, lookAt: this.tip });
  }

  /** `goal`, missed by `sdM` on each axis. */
  protected astray(goal: Vec3, sdM: number): Vec3 {
    return add(goal, vec(this.random.normal(sdM), this.random.normal(sdM), this.random.normal(sdM)));
  }

  /** About `ms`: people never take quite the same time twice. */
  protected about(ms: number, spread: number): number {
    return ms * this.#pace * Math.exp(this.random.normal(spread));
  }

  protected *pause(ms: number): Doing {
    for (let spentMs = 0; spentMs < ms; spentMs += FRAME_MS) yield;
  }

  /** A movement of least jerk. */
  protected *stroke(to: Vec3, ms: number): Doing {
    const from = this.tip;
    for (let spentMs = FRAME_MS; spentMs < ms + FRAME_MS; spentMs += FRAME_MS) {
      const k = Math.min(1, spentMs / ms);
      this.tip = lerp(from, to, k ** 3 * (10 - 15 * k + 6 * k * k));
      yield;
    }
  }

  /** Waits until `shown`, a point in the seen frame, is where the hand has put the tip. */
  protected *watch(shown: () => Vec3 | undefined): Doing {
    let waitedMs = 0;
    const behind = (): boolean => distance(shown() ?? this.tip, this.tip) > CAUGHT_UP_M;
    for (; waitedMs < PATIENCE_MS && (waitedMs < this.#senses.reactionMs / 2 || behind()); waitedMs += FRAME_MS) yield;
    this.feltLagMs += (Math.max(0, waitedMs - this.#senses.reactionMs / 2) - this.feltLagMs) / 3;
  }
}

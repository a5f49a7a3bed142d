import type { AvatarSample } from "../../schema/avatar.ts";
import { isResting, jumpsOf, type Part, PARTS } from "../../schema/hints.ts";
import type { Avatar } from "../../schema/tracks.ts";
import { limit } from "../../schema/vector.ts";
import type { History } from "../history.ts";
import type { Timeline } from "../timeline.ts";
import { Playhead } from "./playhead.ts";
import { PosePredictor } from "./predictor.ts";

/** A sender that is silent for this long is drawn where it last was. */
const HALT_MS = 1500;
/** An avatar that has not been drawn for this long has no motion to keep smooth. */
const UNSEEN_MS = 500;

const newParts = (): Record<Part, PosePredictor> => ({
  head: new PosePredictor(),
  left: new PosePredictor(),
  right: new PosePredictor(),
});
/** The server checks where a hand is, but not the velocity that comes with it. None above this is believed. */
const FASTEST_MPS = 100;

/** Someone else's avatar, drawn ahead of the buffer in which its samples wait. */
export class PredictedAvatar {
  readonly #playhead = new Playhead();
  #parts = newParts();
  #newestMs = -Infinity;
  /** The history's count of samples when it was last read. */
  #pushes = 0;
  #silentMs = 0;
  /** The time since `#drawn` was worked out. */
  #undrawnMs = Infinity;
  #drawn: Avatar | undefined;
  #stale = true;
  /** The time of the sample whose buttons are drawn. */
  #buttonsMs = -Infinity;
  /** The time of the sample after that one. The buttons cannot change before it. */
  #nextButtonsMs = -Infinity;

  constructor(public history: History<AvatarSample>) {}

  /** Goes on, at the same moment, with the same samples in another frame of reference. */
  follow(history: History<AvatarSample>): void {
    this.history = history;
    this.#parts = newParts();
    this.#newestMs = -Infinity;
    this.#pushes = 0;
    this.#stale = true;
  }

  /** The moment that is drawn. */
  get timeMs(): number {
    return this.#playhead.timeMs;
  }

  /** Starts a frame, `stepMs` after the last. With `inStep`, it goes back by degrees to the buffer's own moment. */
  advance(nowMs: number, stepMs: number, timeline: Timeline, inStep: boolean): void {
    this.#playhead.advance(nowMs, stepMs, timeline, inStep);
    this.#undrawnMs += stepMs;
    this.#silentMs += stepMs;
    this.#stale = true;
  }

  /** The avatar at any time, on the path that this frame draws. */
  at(timeMs: number): Avatar | undefined {
    const drawn = this.#draw();
    if (!drawn || timeMs === this.timeMs) return drawn;
    const { head, left, right } = this.#parts;
    const { buttons } = this.history.at(timeMs)!;
    return { head: head.at(timeMs), left: left.at(timeMs), right: right.at(timeMs), buttons };
  }

  /** What to draw in this frame. It is worked out only if it is asked for. */
  #draw(): Avatar | undefined {
    if (!this.#stale || !this.#catchUp()) return this.#drawn;
    const { timeMs } = this;
    const { head, left, right } = this.#parts;
    const stepMs = this.#undrawnMs > UNSEEN_MS ? Infinity : this.#undrawnMs;
    const buttons = this.#nextButtons(stepMs === Infinity);
    this.#undrawnMs = 0;
    this.#stale = false;
    return (this.#drawn = {
      head: head.draw(timeMs, stepMs),
      left: left.draw(timeMs, stepMs),
      right: right.draw(timeMs, stepMs),
      buttons,
    });
  }

  /** Gives the predictors the samples that have come. Returns whether there have been any. */
  #catchUp(): boolean {
    if (this.#pushes !== this.history.pushes) this.#read();
    if (this.#silentMs > HALT_MS) {
      for (const part of PARTS) this.#parts[part].halt();
      this.#silentMs = -Infinity;
    }
    return this.#pushes > 0;
  }

  #read(): void {
    const { samples, pushes } = this.history;
    this.#pushes = pushes;
    this.#nextButtonsMs = -Infinity;
    let next = samples.length;
    while (next > 0 && samples[next - 1]!.timeMs > this.#newestMs) next--;
    for (; next < samples.length; next++) {
      const { timeMs, value } = samples[next]!;
      const velocities = {
        head: undefined,
        left: limit(value.leftVelocity, FASTEST_MPS),
        right: limit(value.rightVelocity, FASTEST_MPS),
      };
      for (const part of PARTS) {
        const [jumps, resting] = [jumpsOf(value.marks, part), isResting(value.marks)];
        this.#parts[part].push({ timeMs, pose: value[part], velocity: velocities[part], jumps, resting });
      }
      this.#newestMs = timeMs;
      this.#silentMs = 0;
    }
  }

  /** Takes at most one change of the buttons in a frame, so that a tap shows even if it came all at once. */
  #nextButtons(afresh: boolean): number {
    if (this.timeMs < this.#nextButtonsMs) return this.#drawn!.buttons;
    const { samples } = this.history;
    let index = samples.length - 1;
    while (index > 0 && samples[index]!.timeMs > this.#buttonsMs) index--;
    for (; index + 1 < samples.length && samples[index + 1]!.timeMs <= this.timeMs; index++)
      if (!afresh && samples[index]!.value.buttons !== this.#drawn?.buttons) break;
    this.#buttonsMs = samples[index]!.timeMs;
    this.#nextButtonsMs = samples[index + 1]?.timeMs ?? Infinity;
    return samples[index]!.value.buttons;
  }
}

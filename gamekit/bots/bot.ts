import type { GameView, Input } from "../../client/net/view.ts";

export const FRAME_MS = 1000 / 72;
export const FRAME_S = FRAME_MS / 1000;
export const REACTION_MS = 200;

/** A model of a player. It knows neither the netcode nor the link: it gets the last drawn frame, and gives an input. */
export interface Bot<View extends GameView = GameView> {
  act(view: View): Input;
  /** Whether it is in place for the next trial. Default: yes. */
  readonly inPlace?: boolean;
}

/** Frames as a person has taken them in: a reaction time late. */
export class Senses<View extends { nowMs: number } = GameView> {
  readonly #frames: View[] = [];
  #seen = 0;

  /** `memoryMs` is how far back `recent` goes. */
  constructor(
    readonly reactionMs = REACTION_MS,
    readonly memoryMs = 0,
  ) {}

  /** Takes a frame in, and returns the one that can be reacted to by now. */
  see(view: View): View {
    const frames = this.#frames;
    frames.push(view);
    while ((frames[this.#seen + 1]?.nowMs ?? Infinity) <= view.nowMs - this.reactionMs) this.#seen++;
    for (; frames[0]!.nowMs < frames[this.#seen]!.nowMs - this.memoryMs; this.#seen--) frames.shift();
    return frames[this.#seen]!;
  }

  /** The frames up to the one that `see` returned, oldest first. */
  recent(): View[] {
    return this.#frames.slice(0, this.#seen + 1);
  }
}

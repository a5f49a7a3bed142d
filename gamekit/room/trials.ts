import { Events } from "../../core/events.ts";
import { type GameState, type Phase, PlayedState } from "../../schema/game.ts";
import type { MotionPlugin } from "../../plugins/motion/plugin.ts";
import type { Player } from "../../plugins/motion/player.ts";

/** A game's own measures of one trial. */
export type TrialFields = Record<string, number | number[] | boolean>;

export interface TrialResult {
  /** The trial's number, counted from 1. */
  trial: number;
  completed: boolean;
  completionS: number;
  fields: TrialFields;
}

export interface TrialEvents {
  /** The phase has changed. The room's state already holds the new one. */
  phase(phase: Phase): void;
  result(result: TrialResult): void;
}

/** What a game does in a trial. */
export interface TrialRules {
  countdownS: number;
  limitS: number;
  /** Whether a ready player is in place for the start. */
  inPlace(player: Player): boolean;
  setUp(): void;
  step?(nowMs: number): void;
  fields(): TrialFields;
}

/** The round of lobby, countdown, playing and results. */
export class Trials {
  readonly events = new Events<TrialEvents>("trials", ["phase", "result"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.events.on;
  /** Starts a trial once every seat is ready. A study turns this off and calls `start` itself. */
  automatic = true;
  /** A study sets this, and the game then keeps from its players any result that could sway their later answers. */
  blind = false;
  /** As in `state`, whose fields are too slow to read at every tick. */
  #phase: Phase = "lobby";
  #startAtMs = 0;
  #outOfPlace = "";

  constructor(
    readonly state: GameState,
    readonly motion: MotionPlugin,
    readonly rules: TrialRules,
  ) {}

  get running(): boolean {
    return this.#phase === "countdown" || this.#phase === "playing";
  }

  /** Whether a tick may not be left out: a countdown is running, or a trial that the game steps. @internal */
  get timed(): boolean {
    return this.#phase === "countdown" || (this.running && this.rules.step !== undefined);
  }

  /** Whether a room time is inside the running trial. Clients start by their own clocks, a little before the server. */
  covers(atMs: number): boolean {
    return this.running && atMs >= this.#startAtMs - 50;
  }

  start(): void {
    const { state, motion, rules } = this;
    if (this.running) return;
    // The slowest link gets its whole countdown too.
    const slowestMs = Math.max(0, ...motion.players.map(({ rttMs }) => rttMs));
    state.trial++;
    const leadMs = rules.countdownS * 1000 + Math.min(slowestMs / 2, 5000);
    this.#startAtMs = state.startAtMs = Math.round(motion.nowMs + leadMs);
    state.whyStopped = "";
    state.played.clear();
    for (const player of motion.players) this.#credit(player);
    this.#showOutOfPlace([]);
    rules.setUp();
    this.#enter("countdown");
  }

  /** Someone who takes a seat during a trial is named in its result, beside whoever started there. */
  seated(player: Player): void {
    if (this.running) this.#credit(player);
  }

  /** `completionS` is the time since the start unless the game measures it otherwise. */
  finish(completed: boolean, completionS = Math.max(0, this.motion.nowMs - this.#startAtMs) / 1000): void {
    const { state } = this;
    if (!this.running) return;
    Object.assign(state, { completed, completionS, whyStopped: completed ? "" : "The game was stopped early." });
    for (const player of this.motion.players) player.state.ready = false;
    this.#enter("results");
    this.events.emit("result", { trial: state.trial, completed, completionS, fields: this.rules.fields() });
  }

  tick(nowMs: number): void {
    const { rules } = this;
    if (!this.running) return this.#awaitPlayers();
    if (nowMs < this.#startAtMs) return;
    if (this.#phase === "countdown") this.#enter("playing");
    rules.step?.(nowMs);
    if (!this.running || nowMs < this.#startAtMs + rules.limitS * 1000) return;
    this.finish(false, rules.limitS);
    this.state.whyStopped = `The time limit of ${rules.limitS} s ran out.`;
  }

  #awaitPlayers(): void {
    const ready = this.motion.players.filter(({ state, away }) => !away && state.ready);
    const strayed = ready.filter((player) => !this.rules.inPlace(player));
    this.#showOutOfPlace(strayed.map(({ seat }) => seat));
    if (this.automatic && ready.length === this.state.seats && strayed.length === 0) this.start();
  }

  #showOutOfPlace(seats: number[]): void {
    if (seats.join() === this.#outOfPlace) return;
    this.#outOfPlace = seats.join();
    this.state.outOfPlace.clear();
    this.state.outOfPlace.push(...seats);
    this.motion.patchSoon();
  }

  #credit({ seat, client: { sessionId }, state: { name } }: Player): void {
    const { played } = this.state;
    const before = played.find((other) => other.seat === seat);
    if (!before) played.push(new PlayedState({ seat, sessionId, name, starter: name }));
    else Object.assign(before, { sessionId, name, starter: this.#phase === "playing" ? before.starter : name });
  }

  #enter(phase: Phase): void {
    this.#phase = this.state.phase = phase;
    this.motion.patchSoon();
    this.events.emit("phase", phase);
  }
}

import { check, flag, only, optional, rule } from "../../core/check.ts";
import type { PresetName } from "../../impairment/preset-name.ts";
import type { GameState, Netcode } from "../../schema/game.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { HANDS } from "../../schema/tracks.ts";
import type { GivenInput } from "./input.ts";
import { checkSession } from "./misuse.ts";
import type { Session } from "./session.ts";
import type { GameView, Input, ResultView } from "./view.ts";

/** What a player may change where the deployment lets players choose. */
export interface Choice {
  /** One's own link: a preset's name or a profile. */
  link?: unknown;
  /** These are the room's, and only `state.chooser` may set them. */
  preset?: PresetName;
  seating?: "hosted" | "dedicated" | "chooser";
  netcode?: Netcode;
  scheme?: string;
}

/** The server judges the values, since it knows the presets and schemes. It answers a bad one with a refusal. */
const isName = optional(rule((value) => typeof value === "string", "give a name"));
const isChoice = only({ link: () => {}, preset: isName, seating: isName, netcode: isName, scheme: isName });

/** A client of one of our games: input goes in, and what to draw comes out. */
export abstract class GameClient<State extends GameState = GameState, View extends GameView = GameView> {
  constructor(readonly session: Session) {
    checkSession("GameClient", session);
  }

  get state(): State {
    return this.session.room.state as State;
  }

  /** Runs one frame. `localMs` is on the clock of `performance.now()`; a spectator gives no input. */
  frame(localMs: number, input?: GivenInput): View {
    const { session, state } = this;
    session.begin(localMs, input);
    const { nowMs, seat } = session;
    const started = state.phase === "countdown" || state.phase === "playing";
    const elapsedS = started ? (nowMs - state.startAtMs) / 1000 : 0;
    const common: GameView = {
      nowMs,
      seat,
      // Each client ends the countdown by its own clock, so that a slow link does not start late.
      phase: started ? (elapsedS < 0 ? "countdown" : "playing") : state.phase,
      trial: state.trial,
      elapsedS,
      players: session.players.map(({ seat, name, bot, ready, away }) => ({ seat, name, bot, ready, away })),
      avatars: session.avatars(),
      bodies: [],
      result: state.phase === "results" ? this.#result() : undefined,
    };
    if (session.platforms.all.length > 0) common.platforms = session.platforms.views();
    const view = this.play(seat === 0 ? undefined : session.input, common);
    if (input?.left?.untracked || input?.right?.untracked)
      view.untracked = HANDS.filter((hand) => input[hand]?.untracked);
    session.end();
    return view;
  }

  /** A trial, or a rematch, starts when every seat is taken and ready. */
  ready(ready = true): void {
    check("ready", flag, ready);
    this.session.room.send(MESSAGE.ready, ready);
  }

  /** Asks for bots in the empty seats, where `state.bots` says that the deployment has them. */
  addBots(): void {
    this.session.room.send(MESSAGE.bots);
  }

  choose(choice: Choice): void {
    check("choice", isChoice, choice);
    this.session.room.send(MESSAGE.choose, choice);
  }

  /** Disposes of the session, and so of all that the game has built on it. The client stays in the room. */
  dispose(): void {
    this.session.dispose();
  }

  async leave(): Promise<void> {
    if (this.session.room.connection.isOpen) await this.session.room.leave();
  }

  /** The game's part of a frame: it acts on the input, and completes the view. */
  protected abstract play(input: Input | undefined, view: GameView): View;

  #result(): ResultView {
    const { completed, completionS, whyStopped, played } = this.state;
    const players = played.map(({ seat, name, starter }) => ({
      seat,
      name: name === starter ? name : `${name} (after ${starter})`,
    }));
    const seat = played.find(({ sessionId }) => sessionId === this.session.room.sessionId)?.seat ?? 0;
    return { completed, completionS, whyStopped, players, seat };
  }
}

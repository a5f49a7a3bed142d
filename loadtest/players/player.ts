import type { Room } from "@colyseus/sdk";
import { Session } from "../../client/net/session.ts";
import { onCircle } from "../../client/net/stand.ts";
import type { BodyView } from "../../client/net/view.ts";
import { callable, check, notNegative, vector } from "../../core/check.ts";
import { listen } from "../../core/colyseus/sdk.ts";
import { LagroomError, quote } from "../../core/error.ts";
import { Random } from "../../core/random.ts";
import { runFrames } from "../../gamekit/bots/drive.ts";
import { EYES_M } from "../../gamekit/bots/figure.ts";
import { impairRoom } from "../../impairment/client.ts";
import type { Hand } from "../../schema/tracks.ts";
import { plain, type Vec3 } from "../../schema/vector.ts";
import { Actor, metres, type Step } from "./actor.ts";
import type { Place } from "./footing.ts";
import { catchBody, grab, release, throwTo } from "./holds.ts";
import { pause, reach, trigger, until, walk } from "./moves.ts";
import {
  CHECKS,
  type GrabOptions,
  type ScriptedPlayerOptions,
  type StepOptions,
  type StrikeOptions,
  type ThrowOptions,
} from "./options.ts";
import { strike } from "./strike.ts";

const WITHIN_MS = 30_000;
const CHEST_M = 1.3;

/** Awaits a promise. In virtual time this is what lets time pass. */
type Wait = <T>(promise: Promise<T>) => Promise<T>;

interface Running {
  /** What the player is doing, as in `grab "ball"`. */
  what: string;
  step: Step;
  startMs: number;
  withinMs: number;
  resolve(): void;
  reject(error: unknown): void;
}

/**
 * A model of a person that does as a script says, in any room with `AuthorityPlugin`. It takes one step at a time, and a
 * step that fails rejects with the reason.
 */
export class ScriptedPlayer {
  readonly #actor: Actor;
  readonly #wait: Wait;
  #running: Running | undefined;
  /** Why it can take no more steps. */
  #gone: Error | undefined;

  private constructor(actor: Actor, wait: Wait) {
    [this.#actor, this.#wait] = [actor, wait];
    const { session } = actor;
    const end = (error: unknown): void => this.#fail((this.#gone ??= error as Error));
    listen(session.room.onLeave, () => end(new LagroomError("It has left the room.")));
    session.on("disposed", () => end(new LagroomError("Its session has been disposed of.")));
    actor.frame(performance.now());
    runFrames(session, (localMs) => this.#frame(localMs), actor.random.uniform(), end);
  }

  /** Starts playing in a room that the SDK has joined. In virtual time, `time.player` does this. */
  static open(room: Room, options: ScriptedPlayerOptions): Promise<ScriptedPlayer> {
    return ScriptedPlayer.start(room, options, (promise) => promise);
  }

  /** @internal `askedMs` is the local time at which the script gave the options. */
  static async start(
    room: Room,
    options: ScriptedPlayerOptions,
    wait: Wait,
    askedMs = performance.now(),
  ): Promise<ScriptedPlayer> {
    check("options for a scripted player", CHECKS.player, options);
    const { physics, at, link, seed = 1 } = options;
    const session = await wait(Session.open(room));
    if (session.seat === 0) throw new LagroomError(`Room ${quote(room.name)} has given the scripted player no seat.`);
    const random = new Random(seed).fork(session.seat);
    if (link !== undefined) impairRoom(room, link, { seed: `${seed} ${session.seat}` });
    const feet = at ? plain(at) : onCircle(session.seat).position;
    return new ScriptedPlayer(new Actor(session, physics, feet, session.clock.roomMs(askedMs), random), wait);
  }

  get session(): Session {
    return this.#actor.session;
  }

  /** The SDK's room, for its state and for the game's own messages. */
  get room(): Room {
    return this.session.room;
  }

  get seat(): number {
    return this.session.seat;
  }

  /** Where its feet are. */
  get position(): Vec3 {
    return this.#actor.feet;
  }

  /** The bodies as its last frame drew them. */
  get bodies(): readonly BodyView[] {
    return this.#actor.shown;
  }

  body(id: string): BodyView | undefined {
    return this.bodies.find((body) => body.id === id);
  }

  /** The id of what a hand holds. Default: of what either holds. */
  holding(hand: Hand = this.#actor.fullHand): string | undefined {
    return this.#actor.heldIn(hand)?.id;
  }

  /** Takes its feet to a place in a straight line, up or down too, and carries what it holds. */
  async walk(to: Vec3, options: Pick<StepOptions, "withinMs"> = {}): Promise<void> {
    check("place to walk to", vector, to);
    check("walk options", CHECKS.step, options);
    return this.#run(`walk to ${metres(to)}`, walk(this.#actor, plain(to)), options);
  }

  /** Puts a hand at a place, walking there if need be, and keeps it there. What the hand holds goes along. */
  async reach(to: Vec3, options: StepOptions = {}): Promise<void> {
    check("place to reach", vector, to);
    check("reach options", CHECKS.step, options);
    return this.#run(`reach ${metres(to)}`, reach(this.#actor, options.hand ?? "right", plain(to)), options);
  }

  /** Walks to a body and takes it. It resolves once the server has agreed. */
  async grab(id: string, options: GrabOptions = {}): Promise<void> {
    check("grab options", CHECKS.grab, options);
    return this.#run(`grab ${quote(id)}`, grab(this.#actor, options.hand ?? "right", id, options.at), options);
  }

  /** Opens a hand where it is. It resolves once the server has heard. */
  async release(options: StepOptions = {}): Promise<void> {
    check("release options", CHECKS.step, options);
    return this.#run("release", release(this.#actor, options.hand ?? this.#actor.fullHand), options);
  }

  /** Throws what it holds to a place, or to the chest of a player or a seat. It resolves as the hand opens. */
  async throw(to: Vec3 | ScriptedPlayer | number, options: ThrowOptions = {}): Promise<void> {
    check("throw options", CHECKS.throw, options);
    return this.#run(
      "throw",
      throwTo(this.#actor, options.hand ?? this.#actor.fullHand, this.#aim(to), options),
      options,
    );
  }

  /** Waits for a body to fly its way, and takes it before it lands. It resolves once the server has agreed. */
  async catch(id: string, options: StepOptions = {}): Promise<void> {
    check("catch options", CHECKS.step, options);
    return this.#run(`catch ${quote(id)}`, catchBody(this.#actor, options.hand ?? "right", id), options);
  }

  /** Waits for a body to come near, and hits it to a place, a player or a seat. It resolves once the server has agreed. */
  async strike(id: string, to: Vec3 | ScriptedPlayer | number, options: StrikeOptions = {}): Promise<void> {
    check("strike options", CHECKS.strike, options);
    const step = strike(this.#actor, options.hand ?? this.#actor.fullHand, id, this.#aim(to), options);
    return this.#run(`strike ${quote(id)}`, step, options);
  }

  /** Holds a trigger down for a time. */
  async trigger(forMs: number, options: Pick<StepOptions, "hand"> = {}): Promise<void> {
    check("time to hold the trigger", notNegative, forMs);
    check("trigger options", CHECKS.step, options);
    const step = trigger(this.#actor, options.hand ?? this.#actor.fullHand, forMs);
    return this.#run("hold the trigger", step, { withinMs: Infinity });
  }

  async pause(ms: number): Promise<void> {
    check("time to pause for", notNegative, ms);
    return this.#run("pause", pause(this.#actor, ms), { withinMs: Infinity });
  }

  /** Stands until `done` holds, which is asked in each frame. */
  async until(done: () => unknown, options: Pick<StepOptions, "withinMs"> = {}): Promise<void> {
    check("condition to wait for", callable, done);
    check("until options", CHECKS.step, options);
    return this.#run("finish waiting", until(done, `this did not hold: ${String(done)}`), options);
  }

  async leave(): Promise<void> {
    if (!this.#gone) await this.#wait(this.room.leave());
  }

  /** A player is aimed at where this one is shown them, as a person would. */
  #aim(to: Vec3 | ScriptedPlayer | number): Place {
    const { footing } = this.#actor;
    if (typeof to !== "number" && !(to instanceof ScriptedPlayer)) {
      check("target", vector, to);
      return footing.place(plain(to));
    }
    const seat = typeof to === "number" ? to : to.seat;
    return (timeMs) => {
      const feet = typeof to === "number" ? undefined : to.position;
      const head = this.session.avatar(seat)?.head.position ?? feet;
      if (!head) throw new LagroomError(`It is shown nobody in seat ${seat}.`);
      // An avatar has no feet, so whoever is known only by their seat is taken to stand upright.
      return footing.place({ ...head, y: (feet?.y ?? head.y - EYES_M) + CHEST_M })(timeMs);
    };
  }

  #run(what: string, step: Step, { withinMs = WITHIN_MS }: StepOptions): Promise<void> {
    if (this.#gone) throw this.#failure(what, this.#gone);
    if (this.#running)
      throw this.#failure(what, new LagroomError(`It has yet to ${this.#running.what}. Await that first.`));
    this.#actor.refusals = [];
    const startMs = performance.now();
    return this.#wait(
      new Promise((resolve, reject) => (this.#running = { what, step, startMs, withinMs, resolve, reject })),
    );
  }

  #frame(localMs: number): void {
    this.#actor.frame(localMs, this.#advance(localMs));
  }

  /** Takes the running step on by one frame. */
  #advance(localMs: number): Parameters<Actor["frame"]>[1] {
    const running = this.#running;
    if (!running) return undefined;
    try {
      const { done, value } = running.step.next();
      if (done) return void this.#finish().resolve();
      if (localMs - running.startMs > running.withinMs)
        throw new LagroomError(`After ${running.withinMs / 1000} s, ${value.awaits}.`);
      return value;
    } catch (error) {
      return void this.#fail(error);
    }
  }

  #finish(): Running {
    const running = this.#running!;
    this.#running = undefined;
    this.#actor.endStep();
    return running;
  }

  #fail(error: unknown): void {
    if (!this.#running) return;
    const { what, reject } = this.#finish();
    reject(this.#failure(what, error));
  }

  #failure(what: string, error: unknown): unknown {
    return error instanceof LagroomError
      ? new LagroomError(`Seat ${this.seat} could not ${what}. ${error.message}`)
      : error;
  }
}

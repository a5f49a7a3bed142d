import { createNanoEvents } from "nanoevents";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { STALL_MS } from "../../netcode/carry/coupling.ts";
import { Handles } from "../../netcode/carry/handles.ts";
import { CarryJudge, type CarryVerdict, type HandStream } from "../../netcode/carry/judge.ts";
import { History } from "../../netcode/history.ts";
import { CarriedState, carriedTrack, type Hold, holdTrack, type Load, MOST_CARRIED } from "../../schema/carry.ts";
import type { Pose, Quat } from "../../schema/pose.ts";
import { NETCODES } from "../../schema/shared.ts";
import { inside, type Vec3, ZERO } from "../../schema/vector.ts";
import { placementSchema } from "./acts.ts";
import type { MotionPlugin } from "./motion.ts";
import type { Player } from "./player.ts";
import { refuse } from "./refusals.ts";

export interface CarriedOptions {
  position: Vec3;
  /** Default: unrotated. */
  rotation?: Quat;
  /** Tells clients which look to use. Default: the body's id. */
  kind?: string;
  /** The game's own physics and grip rules, which replace the three options below. */
  load?: Load;
  /** How near its centre a hand must be to take hold. Default 1. */
  reachM?: number;
  /** How much the distance between the hands may change before they lose it. Default 0.3. */
  stretchM?: number;
  /** How hard the hands feel each other. Default 50. */
  stiffnessNpm?: number;
}

export type CarryEvent<Type extends CarryVerdict["type"]> = CarryVerdict & { type: Type; id: string };

export type CarryEvents = { [Type in CarryVerdict["type"]]: (event: CarryEvent<Type>) => void };

const optionsSchema = z.strictObject({
  ...placementSchema.shape,
  kind: z.string().max(64).optional(),
  load: z.custom<Load>((load) => typeof (load as Load | null)?.step === "function", "give a Load").optional(),
  reachM: z.number().positive().max(2).default(1),
  stretchM: z.number().positive().default(0.3),
  stiffnessNpm: z.number().positive().default(50),
});

interface Carried {
  id: string;
  state: CarriedState;
  judge: CarryJudge;
  /** Of the last sample that was published. */
  publishedMs: number;
}

/** The bodies that two players carry together. It is `authority.carried`. */
export class Carrying {
  readonly #events = createNanoEvents<CarryEvents>();
  readonly #bodies = new Map<string, Carried>();
  readonly #streams = new WeakMap<Player, HandStream>();

  constructor(readonly motion: MotionPlugin) {
    motion.events.on("sample", (player, { track, values, timeMs }) => {
      if (track === holdTrack.id && this.#bodies.size > 0) this.#keep(player, timeMs, holdTrack.unpack(values));
    });
    motion.events.on("tick", (nowMs) => this.#bodies.size > 0 && this.#tick(nowMs));
  }

  /** Adds a body at rest. */
  add(id: string, options: CarriedOptions): CarriedState {
    const { position, rotation, kind = id, ...given } = parse(`carried body ${quote(id)}`, optionsSchema, options);
    if (this.#bodies.has(id)) throw new LagroomError(`There is already a carried body ${quote(id)}. Remove it first.`);
    if (this.#bodies.size >= MOST_CARRIED)
      throw new LagroomError(`A room holds at most ${MOST_CARRIED} carried bodies.`);
    const taken = [...this.#bodies.values()].map(({ state }) => state.index);
    let index = 0;
    while (taken.includes(index)) index++;
    const load = given.load ?? new Handles({ position, rotation }, given);
    const state = new CarriedState({ index, kind, ...load.feel });
    this.motion.shared.carried.set(id, state);
    this.#bodies.set(id, { id, state, judge: new CarryJudge(load), publishedMs: 0 });
    this.place(id, { position, rotation });
    return state;
  }

  remove(id: string): void {
    this.#body(id).judge.load.free?.();
    this.#bodies.delete(id);
    this.motion.shared.carried.delete(id);
    this.motion.patchSoon();
  }

  /** Takes a body from its holders, and sets it down. */
  place(id: string, placement: { position: Vec3; rotation?: Quat }): void {
    const body = this.#body(id);
    body.judge.place(parse(`place for ${quote(id)}`, placementSchema, placement));
    this.#show(body, true);
  }

  /** Where a body is, and the room time that it has reached. That trails the present by the slower holder's delay. */
  read(id: string): { pose: Pose; atMs: number; holders: number[]; resting: boolean } {
    const { load, timeMs, holders } = this.#body(id).judge;
    return { pose: load.pose, atMs: timeMs, holders, resting: load.resting };
  }

  /** Returns a function that stops listening. */
  on<Name extends keyof CarryEvents>(name: Name, listener: CarryEvents[Name]): () => void {
    return this.#events.on(name, listener);
  }

  /** Frees every body's physics. The room has ended. */
  dispose(): void {
    for (const { judge } of this.#bodies.values()) judge.load.free?.();
    this.#bodies.clear();
  }

  #keep(player: Player, timeMs: number, hold: Hold): void {
    if (!inside(this.motion.bounds, hold.point))
      return refuse(player.client, { reason: "outside-world", message: "A hand is outside the world." });
    let stream = this.#streams.get(player);
    stream ??= { seat: player.seat, history: new History(holdTrack.blend), heardMs: 0, rttMs: 0 };
    stream.history.push(timeMs, hold);
    // Samples that are dated long ago count as silence, or they could hold the body's clock still for ever.
    const heardMs = Math.min(this.motion.nowMs, stream.history.newest!.timeMs + player.rttMs + STALL_MS);
    this.#streams.set(player, Object.assign(stream, { heardMs, rttMs: player.rttMs }));
  }

  #tick(nowMs: number): void {
    const { players, shared } = this.motion;
    const streams = players.flatMap((player) => this.#streams.get(player) ?? []);
    for (const body of this.#bodies.values()) {
      body.judge.sameInstant = NETCODES[shared.netcode] === "adaptive";
      const verdicts = body.judge.advance(nowMs, streams);
      this.#show(body, verdicts.length > 0);
      // Each verdict fits the listener of its own type, which the compiler cannot see.
      for (const verdict of verdicts) this.#events.emit(verdict.type, { ...verdict, id: body.id } as never);
    }
  }

  #show(body: Carried, changed: boolean): void {
    const { state, judge } = body;
    const { load, holders, waitingFor, dropAtMs, timeMs, firmness } = judge;
    const { pose, resting } = load;
    if (!changed && resting && state.resting) return;
    Object.assign(state, { first: holders[0] ?? 0, second: holders[1] ?? 0, waitingFor, dropAtMs, resting });
    const { x: qx, y: qy, z: qz, w: qw } = pose.rotation;
    if (resting) Object.assign(state, { ...pose.position, qx, qy, qz, qw });
    this.motion.patchSoon();
    if (timeMs === body.publishedMs && !changed) return;
    body.publishedMs = timeMs;
    const none = { seat: 0, anchor: ZERO, force: ZERO };
    const [first = none, second = none] = judge.grips;
    const sample = {
      ...{ pose, firmness },
      ...{ firstSeat: first.seat, firstAnchor: first.anchor, firstForce: first.force },
      ...{ secondSeat: second.seat, secondAnchor: second.anchor, secondForce: second.force },
    };
    this.motion.publish({ ...carriedTrack, id: carriedTrack.id + state.index }, sample, timeMs);
  }

  #body(id: string): Carried {
    const body = this.#bodies.get(id);
    if (!body) throw new LagroomError(`There is no carried body ${quote(id)}.`);
    return body;
  }
}

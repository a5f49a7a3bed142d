import { Events } from "../../core/events.ts";
import { trackOf } from "../../schema/track-ids.ts";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { callback, parse } from "../../core/parse.ts";
import { HandStream } from "../../netcode/carry/hand.ts";
import { Handles } from "../../netcode/carry/handles.ts";
import { CarryJudge, type CarryVerdict } from "../../netcode/carry/judge.ts";
import {
  type CarriedSample,
  CarriedState,
  carriedTrack,
  type Grip,
  type Hold,
  holdTrack,
  type Load,
  MOST_CARRIED,
} from "../../schema/carry.ts";
import type { Pose, Quat } from "../../schema/pose.ts";
import type { Track } from "../../schema/track.ts";
import { inside, type Vec3, ZERO } from "../../schema/vector.ts";
import { checkInside, idSchema, noSuch, optionsOf, placementSchema } from "./acts.ts";
import { callHost } from "./host.ts";
import type { MotionPlugin } from "../motion/plugin.ts";
import type { Player } from "../motion/player.ts";
import { refuse } from "../guard/refusals.ts";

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

const EVENTS: CarryVerdict["type"][] = ["lift", "wait", "resume", "drop"];

const loadSchema = z.object({
  step: callback(),
  place: callback(),
  free: callback().optional(),
  pose: z.object(placementSchema.shape),
  resting: z.boolean(),
  carried: z.boolean(),
  grips: z.array(z.unknown()),
  feel: z.object({ stiffnessNpm: z.number().positive(), sagM: z.number(), pressed: z.boolean() }),
});

const optionsSchema = optionsOf({
  ...placementSchema.shape,
  kind: z.string().max(64).optional(),
  load: z.custom<Load>().optional(),
  reachM: z.number().positive().max(2).default(1),
  stretchM: z.number().positive().default(0.3),
  stiffnessNpm: z.number().positive().default(50),
});

interface Carried {
  id: string;
  state: CarriedState;
  judge: CarryJudge;
  track: Track<CarriedSample>;
  /** What clients were last told. The state's own fields are too slow to read at every tick. */
  shown: { resting: boolean; waitingFor: number; timeMs: number };
}

const NO_GRIP: Grip = { seat: 0, anchor: ZERO, force: ZERO };

/** The bodies that two players carry together. It is `authority.carried`. */
export class Carrying {
  readonly #events = new Events<CarryEvents>("carried", EVENTS);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.#events.on;
  readonly #bodies = new Map<string, Carried>();
  readonly #streams = new WeakMap<Player, HandStream>();

  #started = false;

  constructor(readonly motion: MotionPlugin) {}

  /** A room that never has a carried body pays nothing for them. */
  #start(): void {
    const { motion } = this;
    this.#started = true;
    motion.events.on("sample", (player, { track, values, timeMs }) => {
      if (track === holdTrack.id && this.#bodies.size > 0) this.#keep(player, timeMs, holdTrack.unpack(values));
    });
    motion.chore((nowMs) => {
      if (this.#bodies.size > 0) this.#tick(nowMs);
      return this.#bodies.size > 0;
    });
    // The server's own stall is no holder's silence.
    motion.events.on("stall", (stalledMs) => {
      for (const stream of this.#hands()) stream.heardMs = Math.min(motion.nowMs, stream.heardMs + stalledMs);
    });
  }

  /** Adds a body at rest. */
  add(id: string, options: CarriedOptions): CarriedState {
    parse("id for a carried body", idSchema, id);
    const { position, rotation, kind = id, ...given } = parse(`carried body ${quote(id)}`, optionsSchema, options);
    // Parsing copies, and the game's own object must be the one that is stepped.
    if (given.load !== undefined) parse(`load of ${quote(id)}`, loadSchema, given.load);
    checkInside(this.motion.bounds, id, position);
    if (this.#bodies.has(id)) throw new LagroomError(`There is already a carried body ${quote(id)}. Remove it first.`);
    if (this.#bodies.size >= MOST_CARRIED)
      throw new LagroomError(`A room holds at most ${MOST_CARRIED} carried bodies.`);
    const taken = [...this.#bodies.values()].map(({ state }) => state.index);
    let index = 0;
    while (taken.includes(index)) index++;
    const load = given.load ?? new Handles({ position, rotation }, given);
    const state = new CarriedState({ index, kind, ...load.feel });
    this.motion.shared.carried.set(id, state);
    const track = trackOf(carriedTrack, { index });
    const shown = { resting: true, waitingFor: 0, timeMs: 0 };
    this.#bodies.set(id, { id, state, judge: new CarryJudge(load, this.motion.nowMs), track, shown });
    if (!this.#started) this.#start();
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
    const pose = parse(`place for ${quote(id)}`, placementSchema, placement);
    checkInside(this.motion.bounds, id, pose.position);
    body.judge.place(pose);
    body.state.placements = (body.state.placements + 1) % 256;
    this.#show(body, true);
  }

  /** Where a body is, and the room time that it has reached. That trails the present by the slower holder's delay. */
  read(id: string): { pose: Pose; atMs: number; holders: number[]; resting: boolean } {
    const { load, timeMs, holders } = this.#body(id).judge;
    return { pose: load.pose, atMs: timeMs, holders, resting: load.resting };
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
    if (!stream) this.#streams.set(player, (stream = new HandStream(player.seat)));
    stream.hear(hold, timeMs, this.motion.nowMs, player.link);
  }

  #hands(): HandStream[] {
    return this.motion.players.map((player) => this.#streams.get(player)).filter((stream) => stream !== undefined);
  }

  #tick(nowMs: number): void {
    const { shared } = this.motion;
    const streams = this.#hands();
    for (const body of this.#bodies.values()) {
      body.judge.sameInstant = shared.netcode.alignHands;
      const verdicts = body.judge.advance(nowMs, streams);
      this.#show(body, verdicts.length > 0);
      this.#announce(body, verdicts);
    }
  }

  /** One tick can bring several verdicts. Once a listener has placed or removed the body, the others are out of date. */
  #announce(body: Carried, verdicts: CarryVerdict[]): void {
    if (verdicts.length === 0) return;
    const { id, state } = body;
    const { placements } = state;
    for (const verdict of verdicts) {
      if (this.#bodies.get(id) !== body || state.placements !== placements) return;
      // Each verdict fits the listener of its own type, which the compiler cannot see.
      callHost(`${verdict.type} listener`, () => this.#events.emit(verdict.type, { ...verdict, id } as never));
    }
  }

  #show(body: Carried, decided: boolean): void {
    const { state, judge, track, shown } = body;
    const { load, waitingFor, timeMs, firmness } = judge;
    const { pose, resting } = load;
    if (decided || resting !== shown.resting || waitingFor !== shown.waitingFor) {
      const [first = 0, second = 0] = judge.holders;
      const { x: qx, y: qy, z: qz, w: qw } = pose.rotation;
      Object.assign(state, { first, second, waitingFor, dropAtMs: judge.dropAtMs, resting });
      if (resting) Object.assign(state, { ...pose.position, qx, qy, qz, qw });
      this.motion.patchSoon();
    } else if (resting || timeMs === shown.timeMs) return;
    body.shown = { resting, waitingFor, timeMs };
    const [first = NO_GRIP, second = NO_GRIP] = judge.grips;
    const sample: CarriedSample = {
      pose,
      firmness,
      firstSeat: first.seat,
      firstAnchor: first.anchor,
      firstForce: first.force,
      secondSeat: second.seat,
      secondAnchor: second.anchor,
      secondForce: second.force,
    };
    this.motion.publish(track, sample, timeMs);
  }

  #body(id: string): Carried {
    const body = this.#bodies.get(id);
    if (!body) throw noSuch("carried body", id, this.#bodies.keys());
    return body;
  }
}

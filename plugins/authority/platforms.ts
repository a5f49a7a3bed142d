import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { Events } from "../../core/events.ts";
import { parse } from "../../core/parse.ts";
import type { Arbiter } from "../../netcode/authority/arbiter.ts";
import { Cargo } from "../../netcode/platform/cargo.ts";
import type { Platform } from "../../netcode/platform/deck.ts";
import { type Goal, type MoveKind, Route } from "../../netcode/platform/route.ts";
import { MOST_PLATFORMS, PlatformState } from "../../schema/platform.ts";
import type { Motion, Quat } from "../../schema/pose.ts";
import { scale, UP, type Vec3, ZERO } from "../../schema/vector.ts";
import type { MotionPlugin } from "../motion/plugin.ts";
import { checkInside, idSchema, noSuch, optionsOf, placementSchema } from "./acts.ts";
import { callHost } from "./host.ts";

export interface PlatformOptions {
  /** Of its centre. */
  position: Vec3;
  /** Default: unrotated. */
  rotation?: Quat;
  /** Its sides. Players stand on its top. */
  size: Vec3;
  /** Its top is the disc that fits those sides. Default false. */
  round?: boolean;
  /** Tells clients which shape and look to use. Default: the platform's id. */
  kind?: string;
  /** What is up to this far above its top is aboard. Default 2.5. */
  headroomM?: number;
}

export interface PlatformTiming {
  durationS: number;
  /** How long it takes to reach its speed, and to lose it. Default 0.5. */
  rampS?: number;
}

export interface PlatformEvents {
  /** A `move` or a `turn` has ended, without another having replaced it. */
  arrive(event: { id: string }): void;
}

/** A move starts this long after the slowest player's round trip, so that everyone hears of it first. */
const NOTICE_MS = 70;
const LONGEST_NOTICE_MS = 1000;
/** No delayed player's sample is from further back than this. */
const KEPT_MS = 5000;
const RAMP_S = 0.5;

const side = z.number().positive().max(1000);
const { position } = placementSchema.shape;
const platformSchema = optionsOf({
  ...placementSchema.shape,
  size: z.object({ x: side, y: side, z: side }, "give its sides, { x, y, z }"),
  round: z.boolean().default(false),
  kind: idSchema.optional(),
  headroomM: side.default(2.5),
});
const seconds = z.number().min(0.01).max(86_400);
const timing = { durationS: seconds, rampS: seconds.default(RAMP_S) };
const moveSchema = optionsOf({ position, ...timing });
const turnSchema = optionsOf({ angleRad: z.number(), ...timing });
const spinSchema = z.number().min(-10).max(10);

interface Moved extends Platform {
  state: PlatformState;
  /** When each kind of move that is under way will end. */
  arrivals: Map<MoveKind, number>;
}

/** The room's lifts, shuttles and turntables. They carry what rests on them, and their riders. */
export class MovingPlatforms {
  readonly #events = new Events<PlatformEvents>("authority.platforms", ["arrive"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.#events.on;
  /** @internal */
  readonly cargo: Cargo;
  readonly #platforms = new Map<string, Moved>();
  readonly #motion: MotionPlugin;
  readonly #arbiter: Arbiter;

  /** @internal */
  constructor(motion: MotionPlugin, arbiter: Arbiter) {
    this.#motion = motion;
    this.#arbiter = arbiter;
    this.cargo = new Cargo(this.#platforms, arbiter.bodies);
  }

  add(id: string, options: PlatformOptions): void {
    parse("id for a platform", idSchema.min(1), id);
    const { kind = id, ...deck } = parse(`platform ${quote(id)}`, platformSchema, options);
    if (this.#platforms.has(id)) throw new LagroomError(`There is already a platform ${quote(id)}. Remove it first.`);
    if (this.#platforms.size >= MOST_PLATFORMS)
      throw new LagroomError(`A room holds at most ${MOST_PLATFORMS} platforms.`);
    const motion = this.#motion;
    checkInside(motion.bounds, id, deck.position);
    let index = 1;
    while ([...this.#platforms.values()].some(({ state }) => state.index === index)) index++;
    const state = new PlatformState({ index, kind, deck: JSON.stringify(deck) });
    motion.shared.platforms.set(id, state);
    this.#platforms.set(id, { id, deck, route: new Route(deck), state, arrivals: new Map() });
    this.#arbiter.platforms.set(id, this.#platform(id));
    this.cargo.boardAll(motion.nowMs);
    motion.patchSoon();
  }

  /** What rested on it falls. */
  remove(id: string): void {
    const platform = this.#platform(id);
    this.#platforms.delete(id);
    const arbiter = this.#arbiter;
    arbiter.platforms.delete(id);
    for (const body of arbiter.bodies.values())
      if (body.platform === platform) arbiter.launch(body, this.#motion.nowMs);
    this.#motion.shared.platforms.delete(id);
    this.#motion.patchSoon();
  }

  /** Its centre's pose, velocity and spin, now. */
  read(id: string): Motion {
    return this.#platform(id).route.at(this.#motion.nowMs);
  }

  /** Takes its centre to `position`, from wherever it is and however it moves. */
  move(id: string, options: PlatformTiming & { position: Vec3 }): void {
    const { position: to, ...pace } = parse(`move of ${quote(id)}`, moveSchema, options);
    checkInside(this.#motion.bounds, id, to);
    this.#plan(id, "travel", { to, ...pace });
  }

  /** Turns it about the vertical, to `angleRad` anticlockwise from how it was added. */
  turn(id: string, options: PlatformTiming & { angleRad: number }): void {
    const { angleRad, ...pace } = parse(`turn of ${quote(id)}`, turnSchema, options);
    this.#plan(id, "turn", { to: scale(UP, angleRad), ...pace });
  }

  /** Keeps it turning about the vertical, at `radps` anticlockwise. */
  spin(id: string, radps: number): void {
    this.#plan(id, "turn", { rate: scale(UP, parse(`spin of ${quote(id)}`, spinSchema, radps)), rampS: RAMP_S });
  }

  /** Ends its travel and its turning within half a second. */
  stop(id: string): void {
    for (const kind of ["travel", "turn"] as const) this.#plan(id, kind, { rate: ZERO, rampS: RAMP_S });
  }

  /** @internal */
  tick(nowMs: number): void {
    this.cargo.follow(nowMs);
    if (this.#platforms.size === 0) return;
    for (const { id, arrivals } of [...this.#platforms.values()])
      for (const [kind, atMs] of arrivals) {
        if (atMs > nowMs) continue;
        arrivals.delete(kind);
        callHost("arrive listener", () => this.#events.emit("arrive", { id }));
      }
  }

  #plan(id: string, kind: MoveKind, goal: Goal): void {
    const platform = this.#platform(id);
    const { nowMs, players } = this.#motion;
    const noticeMs = Math.min(LONGEST_NOTICE_MS, NOTICE_MS + Math.max(0, ...players.map(({ rttMs }) => rttMs)));
    const { route: before, state, arrivals } = platform;
    const atMs = Math.max(nowMs + noticeMs, before.moves.at(-1)?.atMs ?? 0);
    const { moves } = (platform.route = before.since(nowMs - KEPT_MS).with(kind, atMs, goal));
    for (let i = before.moves.length - 1; i >= 0; i--) if (!moves.includes(before.moves[i]!)) state.moves.splice(i, 1);
    state.moves.push(JSON.stringify(moves.at(-1)));
    if ("to" in goal) arrivals.set(kind, atMs + 1000 * goal.durationS);
    else arrivals.delete(kind);
    this.#motion.patchSoon();
  }

  #platform(id: string): Moved {
    const platform = this.#platforms.get(id);
    if (!platform) throw noSuch("platform", id, this.#platforms.keys());
    return platform;
  }
}

// The platforms in a client's physics worlds.
import { STEP_S, type World } from "../../../netcode/physics.ts";
import { carryAlong, intoFrame, outOfFrame, platformUnder, velocityAt } from "../../../netcode/platform/deck.ts";
import type { Rest } from "../../../schema/messages.ts";
import { type Motion, type Pose, relative, samePose, still, turnBetween } from "../../../schema/pose.ts";
import { add, addScaled, cross, length, scale, sub } from "../../../schema/vector.ts";
import type { Platforms, SeenPlatform } from "../platforms.ts";
import type { SeenBody } from "./body.ts";

const STEP_MS = 1000 * STEP_S;
/** A body rests on a platform once it has moved this slowly across it for this many steps. */
const STILL_MPS = 0.03;
const STILL_RADPS = 0.15;
const STILL_STEPS = 15;
/** A body that moves this slowly across a platform, as in a fall of a few centimetres, is being set down on it. */
const SET_DOWN_MPS = 1.2;
/** A platform's name in a world is longer than any body's id can be. */
const PREFIX = "platform".padEnd(65);

/** The mean motion with which an engine takes a driven body from one pose to the next. */
function stepBetween(from: Pose, to: Pose): Motion {
  const velocity = scale(sub(to.position, from.position), 1 / STEP_S);
  return { ...still(from), velocity, spin: scale(turnBetween(from.rotation, to.rotation), 1 / STEP_S) };
}

/** Drives the platforms through one world, and has what stands on them keep its place whatever they do. */
export class Decks {
  /** Whether the step that is being taken moves, adds or removes a platform. */
  moving = false;
  /** Each platform's pose at the end of the last step, and its motion in that step. */
  readonly #driven = new Map<SeenPlatform, { pose: Pose; step: Motion }>();
  /** The bodies that stand on a platform, or on others that do, with the number of steps for which they have been still. */
  #load = new Map<SeenBody, { platform: SeenPlatform; stillSteps: number }>();
  /** The room time at which the step that is being taken starts. */
  #timeMs = 0;

  /** `shaped` says whether the engine has a shape for a platform. */
  constructor(
    readonly platforms: Platforms,
    readonly shaped: (platform: SeenPlatform) => boolean,
  ) {}

  /** Has the world's next step start at `timeMs`. Call it before any body is put for that step. */
  drive(world: World, timeMs: number): void {
    this.#timeMs = timeMs;
    this.moving = false;
    for (const platform of this.#driven.keys()) if (!this.platforms.all.includes(platform)) this.#take(world, platform);
    for (const platform of this.platforms.all) {
      if (!this.shaped(platform)) continue;
      const { id, state, route } = platform;
      const last = this.#driven.get(platform);
      const [from, pose] = [last?.pose ?? route.at(timeMs), route.at(timeMs + STEP_MS)];
      if (last && samePose(pose, last.pose) && samePose(pose, last.step)) continue;
      this.moving = true;
      if (!last) world.put(PREFIX + id, state.kind, still(from), "driven");
      const step = stepBetween(from, pose);
      world.put(PREFIX + id, state.kind, { ...still(pose), spin: step.spin }, "driven");
      this.#driven.set(platform, { pose: { position: pose.position, rotation: pose.rotation }, step });
      if (last) this.#accelerate(world, platform, last.step, step);
    }
  }

  /** Takes the platforms out, so that they can be put anywhere without sweeping through the world. */
  clear(world: World | undefined): void {
    for (const platform of this.#driven.keys()) this.#take(world, platform);
  }

  forget(body: SeenBody): void {
    this.#load.delete(body);
  }

  /** A motion of the time `atMs`, brought to the start of this step by the platform that it is aboard. */
  bring(motion: Motion, atMs: number): Motion {
    return carryAlong(this.platforms.all, motion, atMs, this.#timeMs);
  }

  /**
   * Where to drive a body in this step, of which `share` of the frame comes before. It goes on with its platform, or its
   * holder's, since those are driven to the step's end and would otherwise gain on it.
   */
  drivenTo(body: SeenBody, share: number): Motion {
    const motion = still(body.during(share));
    if (!this.moving || body.anchored) return motion;
    const { mode, by } = body.current;
    const head = mode === "held" ? body.session.avatar(by)?.head.position : undefined;
    return carryAlong(this.platforms.all, motion, this.#timeMs, this.#timeMs + STEP_MS, head);
  }

  /** Has a body that is being set down start, stop and turn with the platform under it, for the step that is being taken. */
  steady(world: World, id: string, kind: string): void {
    if (this.#driven.size === 0) return;
    const motion = world.read(id);
    const route = platformUnder(this.#driven.keys(), motion.position, this.#timeMs)?.route;
    const local = route && intoFrame(route.at(this.#timeMs), motion);
    if (!local || length(local.velocity) > SET_DOWN_MPS) return;
    const { velocity, spin } = outOfFrame(route.at(this.#timeMs + STEP_MS), local);
    world.put(id, kind, { ...motion, velocity, spin }, "awake");
  }

  /** The motion with which a body's episode begins, at the start of this step. */
  startOf(body: SeenBody): Motion {
    const { mode, motion, atMs } = body.current;
    const step = this.#drivenUnder(body)?.step;
    return step ? outOfFrame(step, motion) : mode === "rest" ? this.restOf(body) : this.bring(motion, atMs);
  }

  /** Where a resting body should be at the end of this step. */
  restOf(body: SeenBody): Motion {
    const { motion, platform } = body.current;
    const driven = this.#drivenUnder(body);
    if (driven) return outOfFrame({ ...driven.step, ...driven.pose }, motion);
    return platform === undefined ? motion : still(body.pose);
  }

  /** Finds, after a step, what stands on each platform. `free` are the bodies that the engine moves. */
  weigh(world: World, bodies: readonly SeenBody[], free: (body: SeenBody) => boolean): void {
    if (this.#driven.size === 0) return;
    const before = this.#load;
    this.#load = new Map();
    for (const [platform, { step }] of this.#driven) {
      const supports = [PREFIX + platform.id];
      const bears = (id: string, support: string): boolean => {
        const body = bodies.find((one) => one.id === id);
        if (!body || !free(body) || this.#load.has(body) || !world.touchesBody(id, (other) => other === support))
          return false;
        const motion = world.read(id);
        if (!platformUnder([platform], motion.position, this.#timeMs + STEP_MS)) return false;
        const { velocity, spin } = intoFrame(step, motion);
        // On a turntable the engine's straight steps differ from the arc by this much.
        const arcMps = length(step.spin) * length(motion.velocity) * STEP_S;
        const slow = length(velocity) < STILL_MPS + arcMps && length(spin) < STILL_RADPS;
        this.#load.set(body, { platform, stillSteps: slow ? (before.get(body)?.stillSteps ?? 0) + 1 : 0 });
        return true;
      };
      for (const support of supports) {
        const near: string[] = [];
        world.touchesBody(support, (id) => !near.push(id));
        supports.push(...near.filter((id) => bears(id, support)));
      }
    }
  }

  /** If a body has come to rest on a platform: that platform, and the body's pose in its frame. */
  settled(world: World, body: SeenBody): Rest["aboard"] {
    const load = this.#load.get(body);
    if (!load || (load.stillSteps < STILL_STEPS && !world.asleep(body.id))) return undefined;
    const { platform } = load;
    return { platform: platform.id, pose: relative(this.#driven.get(platform)!.pose, world.read(body.id)) };
  }

  /** A body at rest is fixed to its platform, so one that is being simulated there feels no start, stop or turn either. */
  #accelerate(world: World, platform: SeenPlatform, last: Motion, step: Motion): void {
    for (const [body, load] of this.#load) {
      if (load.platform !== platform) continue;
      const motion = world.read(body.id);
      const { position, velocity, spin } = motion;
      const earlier = sub(position, scale(velocity, STEP_S));
      const [faster, spun] = [sub(velocityAt(step, position), velocityAt(last, earlier)), sub(step.spin, last.spin)];
      if (length(faster) + length(spun) < 1e-4) continue;
      // An engine moves a body along the tangent, which would take it off a turntable by degrees.
      const inwards = cross(last.spin, sub(velocityAt(last, earlier), last.velocity));
      const onArc = addScaled(position, inwards, STEP_S ** 2 / 2);
      const carried = { ...motion, position: onArc, velocity: add(velocity, faster), spin: add(spin, spun) };
      world.put(body.id, body.state.kind, carried, "awake");
    }
  }

  #drivenUnder({ current }: SeenBody): { pose: Pose; step: Motion } | undefined {
    const platform = this.platforms.carrierOf(current);
    return platform && this.#driven.get(platform);
  }

  #take(world: World | undefined, platform: SeenPlatform): void {
    this.moving = true;
    world?.remove(PREFIX + platform.id);
    for (const [body, load] of this.#load) if (load.platform === platform) this.#load.delete(body);
    this.#driven.delete(platform);
  }
}

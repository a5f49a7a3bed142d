import { lands } from "../../../netcode/flight/tracer.ts";
import { type Physics, STEP_S, type World } from "../../../netcode/physics.ts";
import type { Solids } from "../../../netcode/strike/solid.ts";
import { blendPoses, type Motion, samePose } from "../../../schema/pose.ts";
import { clamp, distance, length, limit, scale, sub, ZERO } from "../../../schema/vector.ts";
import type { Acts } from "./acts.ts";
import { JUMP_MPS } from "./bats.ts";
import { type SeenBody, streams } from "./body.ts";
import { ahead, Broadphase, drawnMotion, firstCollision, type Passage, stepped, tooFast } from "./collisions.ts";
import type { Decks } from "./decks.ts";
import type { Episode } from "./episode.ts";
import { Handovers } from "./handovers.ts";
import { Impacts } from "./impacts.ts";
import { Movers } from "./movers.ts";
import { outOfPlay } from "./nearby.ts";

/** A resting body that has moved this far has been hit, or has lost its support. */
const MOVED_M = 0.01;
/** Even five times the Earth's gravity adds less speed than this in a step. */
const FALL_MPS = 1;
/** A slow page lets the simulation fall behind, instead of getting slower still. */
const MOST_STEPS = 15;

interface Entry {
  /** The episode in which the body was put into the world. */
  key: Episode["key"];
  /** Its motion at the last two steps, between which it is drawn. */
  before: Motion;
  after: Motion;
}

/**
 * A body's motion in the world. One that a blow has sent faster than the server would believe is slowed first. A fall may
 * take it past its limit, from the velocity that it had `before` the step.
 */
function readWithinLimit(world: World, { id, state }: SeenBody, before = ZERO): Motion {
  const motion = world.read(id);
  const [speedMps, hadMps] = [length(motion.velocity), length(before)];
  if (speedMps <= state.maxSpeedMps || speedMps <= hadMps + FALL_MPS) return motion;
  const slowed = { ...motion, velocity: limit(motion.velocity, Math.max(state.maxSpeedMps, hadMps)) };
  world.put(id, state.kind, slowed, "awake");
  return slowed;
}

/** Whether the body is shown at the rest that this client reported for it, and the world still has it there. */
const sleepsAt = (world: World, { id, current, session }: SeenBody, { position }: Motion): boolean =>
  current.mode === "rest" &&
  current.by === session.seat &&
  distance(position, current.motion.position) < MOVED_M / 10 &&
  distance(position, world.read(id).position) < MOVED_M;

/**
 * Whether a held body has gone further than its own size in this frame, by snapping to a far hand or in a teleport. It
 * then passes through what is on the way.
 */
function leaps({ current, playback, before, pose, solid, session }: SeenBody): boolean {
  if (current.mode !== "held") return false;
  const told = playback.snapsTo ?? (playback.owned && session.jumpOf(current.hand));
  const leastM = told ? 0 : (JUMP_MPS * session.stepMs) / 1000;
  return distance(before.position, pose.position) > Math.max(leastM, solid?.radiusM ?? 0);
}

/**
 * The live physics world of a client that owns something. It moves the flights that this client streams, and takes over
 * the bodies that its own bodies hit. Everyone else's bodies go where they are drawn. It takes no steps while all of it
 * sleeps and nothing that moves is near.
 */
export class Simulation {
  #world: World | undefined;
  readonly #entries = new Map<SeenBody, Entry>();
  readonly #impacts: Impacts;
  readonly #handovers: Handovers;
  readonly #movers = new Movers();
  #aheadS = 0;
  /** Whether the last step left everything in the world at rest, and nothing has been taken out since. */
  #calm = false;

  constructor(
    readonly acts: Acts,
    readonly physics: Physics | undefined,
    readonly decks: Decks,
  ) {
    this.#impacts = new Impacts(acts);
    this.#handovers = new Handovers(acts, this.#impacts, this.#motionOf);
    // An engine sorts its scenery in its first step, which must not be left for a grab.
    this.#world = physics?.createWorld();
    this.#world?.step();
    acts.session.outbox.fill = () => {
      acts.knocks.send();
      this.#impacts.send();
    };
  }

  update(all: readonly SeenBody[]): void {
    const bodies: SeenBody[] = [];
    let owning = false;
    let streaming = false;
    for (const body of all) {
      if (body.physics) bodies.push(body);
      if (!body.owned) continue;
      if (!body.physics && streams(body)) this.acts.rest(body, body.pose);
      owning ||= !!body.physics;
      streaming ||= streams(body);
    }
    const alone = bodies.length + this.decks.platforms.all.length === 1;
    if (!(streaming || (owning && !alone)) || !this.physics) return this.#empty();
    const world = (this.#world ??= this.physics.createWorld());
    // A flight that began in this frame is drawn at its launch.
    const { stepMs, nowMs } = this.acts.session;
    const launched = alone && bodies[0]!.current.atMs === nowMs;
    this.#aheadS -= launched ? 0 : Math.min(stepMs / 1000, MOST_STEPS * STEP_S);
    const { solids } = this.physics;
    if (solids && !alone) this.#handovers.leavePaths(solids, bodies, true);
    const apart = !solids || bodies.some(streams) ? [] : outOfPlay(bodies, this.decks, solids);
    for (const body of bodies) if (leaps(body)) apart.push(body);
    for (const body of apart) this.#takeOut(body);
    const present = bodies.filter((body) => !apart.includes(body));
    for (; this.#aheadS < 0; this.#aheadS += STEP_S) {
      this.decks.drive(world, nowMs + 1000 * this.#aheadS);
      if (this.#calm && this.#unmoved(present)) continue;
      this.#step(world, present, bodies, clamp(1 + (1000 * this.#aheadS) / stepMs, 0, 1));
      this.#calm = this.#unmoved(present) && present.every(({ id, anchored }) => anchored || world.asleep(id));
    }
    for (const body of bodies) {
      const entry = streams(body) ? this.#entries.get(body) : undefined;
      if (entry?.key !== body.current.key) continue;
      const pose = blendPoses(entry.before, entry.after, 1 - this.#aheadS / STEP_S);
      body.playback.simulated = pose;
      body.draw();
      const aboard = this.decks.settled(world, body);
      const asleep = !!aboard || world.asleep(body.id);
      this.acts.knocks.move(body, asleep ? entry.after : { ...entry.after, ...pose }, asleep, aboard);
    }
    if (!solids || alone || stepMs === 0 || stepMs === Infinity) return;
    this.#handovers.takeOverMet(solids, bodies, Math.min(stepMs / 1000, MOST_STEPS * STEP_S));
    this.#handovers.leavePaths(solids, bodies, false);
    if (bodies.some(streams)) this.#handovers.mergeHeaps(solids, world, bodies, this.#entries);
  }

  /** The room has removed the body. */
  forget(body: SeenBody): void {
    this.acts.knocks.forget(body);
    this.acts.doubts.forget(body);
    this.#impacts.forget(body);
    this.#takeOut(body);
  }

  free(): void {
    for (const body of this.#entries.keys()) this.acts.knocks.forget(body);
    this.decks.clear(undefined);
    this.#world?.free();
    this.#world = undefined;
    this.#entries.clear();
    this.#aheadS = 0;
  }

  /** A body's motion in the world if this client simulates it, and otherwise as it is drawn. */
  readonly #motionOf = (body: SeenBody): Motion => {
    const entry = this.#entries.get(body);
    return streams(body) && entry?.key === body.current.key ? entry.after : drawnMotion(body);
  };

  /** Takes a fast body back to where it first touched another in the last step, so that the next step finds that contact. */
  #untunnel(solids: Solids, world: World, bodies: readonly SeenBody[]): void {
    const movers = tooFast(bodies.filter(streams), this.#motionOf);
    if (movers.length === 0) return;
    const passageOf = (body: SeenBody): Passage => {
      const { before, after } = this.#entries.get(body)!;
      return streams(body) ? stepped(solids, body, before, after) : ahead(solids, body, drawnMotion(body), 0);
    };
    const free = bodies.filter((body) => body.current.mode === "rest" || streams(body));
    const broadphase = new Broadphase(free, (body) => {
      const { before, after } = this.#entries.get(body)!;
      return { position: before.position, velocity: scale(sub(after.position, before.position), 1 / STEP_S) };
    });
    const clamped = new Set<SeenBody>();
    for (const body of movers) {
      if (broadphase.spent) break;
      const mover = passageOf(body);
      const met = firstCollision(solids, mover, broadphase.near(mover).map(passageOf));
      if (!met || met.share === 0 || clamped.has(body) || clamped.has(met.other.body)) continue;
      for (const { body: party, at } of [met.mover, met.other].filter((passage) => streams(passage.body))) {
        world.put(party.id, party.state.kind, (this.#entries.get(party)!.after = at(met.share)), "awake");
        clamped.add(party);
      }
    }
  }

  #takeOut(body: SeenBody): void {
    if (!this.#entries.delete(body)) return;
    this.decks.forget(body);
    this.#world?.remove(body.id);
    this.#calm = false;
  }

  /**
   * Whether the platforms stand still, and each of `bodies` rests where the world has it. One that has come to rest away
   * from the world is not put in until something else has to be simulated.
   */
  #unmoved(bodies: readonly SeenBody[]): boolean {
    if (this.decks.moving) return false;
    for (const body of bodies) {
      const { current, before, pose } = body;
      if (current.mode !== "rest" || (this.#entries.get(body) ?? current).key !== current.key) return false;
      if (before !== pose && body.anchored && !samePose(before, pose)) return false;
    }
    return true;
  }

  /** Takes the bodies out of the world, and keeps its scenery. */
  #empty(): void {
    for (const body of this.#entries.keys()) {
      this.acts.knocks.forget(body);
      this.#takeOut(body);
    }
    this.decks.clear(this.#world);
    this.#aheadS = 0;
  }

  /**
   * Steps those of `all` that are in the world. The step starts when `share` of the frame has passed. Driven bodies are
   * taken from then, so they move evenly.
   */
  #step(world: World, bodies: readonly SeenBody[], all: readonly SeenBody[], share: number): void {
    const { decks } = this;
    for (const body of bodies) {
      const { id, state, current: episode } = body;
      const flight = body.owned && !body.anchored ? body.flight : undefined;
      const entry = this.#entries.get(body);
      // Putting a body back where it has fallen asleep would wake the whole heap that it lies in.
      if (entry && entry.key !== episode.key && sleepsAt(world, body, entry.after)) entry.key = episode.key;
      const changed = entry?.key !== episode.key;
      const start = changed && decks.startOf(body);
      if (start) this.#entries.set(body, { key: episode.key, before: start, after: start });
      if (flight) world.put(id, state.kind, decks.bring(flight.motion, episode.atMs + 1000 * flight.shownS), "awake");
      else if (body.anchored || (episode.mode !== "rest" && !streams(body)))
        world.put(id, state.kind, decks.drivenTo(body, share), "driven");
      else if (start) world.put(id, state.kind, start, episode.mode === "rest" ? "asleep" : "awake");
    }
    world.step();
    decks.weigh(world, bodies, (body) => streams(body) || (body.current.mode === "rest" && !body.anchored));
    this.#impacts.update(world, bodies);
    this.#movers.update(world, bodies, this.acts.session.nowMs);
    for (const body of bodies) {
      const entry = this.#entries.get(body)!;
      if (streams(body)) {
        entry.before = entry.after;
        entry.after = readWithinLimit(world, body, entry.before.velocity);
        if (lands(entry.before, entry.after) && !world.glances?.(body.id)) body.playback.landed = true;
      } else if (this.#disturbed(world, body, bodies)) {
        const { position, rotation } = body.pose;
        const by = body.current.mode === "rest" ? this.#movers.of(body, all) : undefined;
        const forbidden = by?.shoves && (body.locked || this.acts.refusedSince(body));
        if (body.current.mode === "rest" && (!by?.mover.owned || forbidden)) {
          // Unless it was shoved, it is put back awake, to fall again if it has lost its support and nobody else takes it.
          world.put(body.id, body.state.kind, decks.restOf(body), by?.shoves ? "asleep" : "awake");
          continue;
        }
        const motion = readWithinLimit(world, body);
        this.acts.push(body, { ...motion, position, rotation }, by);
        this.#impacts.note(body, motion.velocity);
        this.#entries.set(body, { key: body.current.key, before: body.current.motion, after: motion });
      }
    }
    if (this.physics?.solids && bodies.length > 1) this.#untunnel(this.physics.solids, world, bodies);
  }

  #disturbed(world: World, body: SeenBody, bodies: readonly SeenBody[]): boolean {
    if (body.behind || body.anchored) return false;
    // What a held body does to a flight is for its holder to say, by a strike.
    const free = (other: string): boolean => bodies.find(({ id }) => id === other)?.current.mode !== "held";
    if (body.current.mode !== "rest") return this.acts.owesRest(body) && world.touchesBody(body.id, free);
    return !world.asleep(body.id) && distance(world.read(body.id).position, this.decks.restOf(body).position) > MOVED_M;
  }
}

import { writeLeg } from "../../../netcode/flight/leg.ts";
import type { Path } from "../../../netcode/flight/path.ts";
import { Tracer } from "../../../netcode/flight/tracer.ts";
import { type Physics, STEP_S, type World } from "../../../netcode/physics.ts";
import { ORIGIN, still } from "../../../schema/pose.ts";
import type { SeenBody } from "./body.ts";
import type { Decks } from "./decks.ts";
import { addLeg, type Episode } from "./episode.ts";

/** This much of a flight goes with its launch, and in each later leg. */
const LEG_S = 1;
/** A leg is begun when this much of the path is left. Players plan by the landing, so that is found sooner. */
const LEAD_S = 0.6;
const LEAD_BEFORE_LANDING_S = 2;
/** A leg is traced this many times faster than it is flown, so that no frame does much of it. */
const HASTE = 8;
/** The first leg is traced in one frame, and steps on the ground cost most. So it ends this soon after a landing. */
const FIRST_LANDED_S = 0.5;
/** A body that is let go just above a platform meets it within this long. */
const SET_DOWN_S = 0.15;

/**
 * Computes the flights that this client owns, a little in each frame. Its world has the scenery, the platforms and one body, and lasts
 * as long as the client, so a throw costs the same in any level.
 */
export class Paths {
  #world: World | undefined;
  /** The kind of the body that is in the world, and the tracer whose last step it stands at. */
  #resident: { kind: string; tracer?: Tracer } | undefined;
  readonly #tracers = new WeakMap<Path, Tracer>();

  constructor(
    readonly physics: Physics | undefined,
    readonly decks: Decks,
  ) {
    // An engine sorts its scenery in its first step, which must not be left for a throw.
    this.#open()?.step();
  }

  /** Throws if the engine has no shape for `kind`. */
  tryKind(kind: string): void {
    this.#house(kind).put(kind, kind, still(ORIGIN), "asleep");
    this.#resident = { kind };
  }

  /** Adds the first leg to a new flight's path, and returns it. Without an engine, a body stays where it is let go. */
  begin(body: SeenBody, episode: Episode): string {
    if (!body.physics) return addLeg(episode, writeLeg({ fromStep: 0, knots: [], ends: true }));
    const tracer = this.#tracerOf(body, episode.path);
    this.#trace(body, episode, tracer, () => Math.min(LEG_S, tracer.landS + FIRST_LANDED_S));
    return addLeg(episode, writeLeg(tracer.take()));
  }

  /** Does one frame's work on the body's flight. If that completes a leg, it adds it to the path and returns it. */
  extend(body: SeenBody): string | undefined {
    const { current: episode, session } = body;
    const { path } = episode;
    const leftS = path.knownS - (session.nowMs - episode.atMs) / 1000;
    if (leftS > (path.landS < Infinity ? LEAD_S : LEAD_BEFORE_LANDING_S)) return undefined;
    const tracer = this.#tracerOf(body, path);
    const goalS = path.knownS + LEG_S;
    // Nobody is shown a flight that the room has launched until its first leg is there, so that is traced at once.
    const stepS = path.knownS === 0 ? LEG_S : (HASTE * session.stepMs) / 1000;
    const untilS = Math.min(goalS, tracer.tracedS + stepS);
    this.#trace(body, episode, tracer, () => untilS);
    return tracer.full || tracer.tracedS >= goalS - STEP_S / 2 ? addLeg(episode, writeLeg(tracer.take())) : undefined;
  }

  free(): void {
    this.decks.clear(undefined);
    this.#world?.free();
    this.#world = this.#resident = undefined;
  }

  /** If another owner's leg has changed the path, tracing starts again from its end. */
  #tracerOf({ state }: SeenBody, path: Path): Tracer {
    let tracer = this.#tracers.get(path);
    if (tracer?.fromStep !== path.last.step) this.#tracers.set(path, (tracer = new Tracer(path, state.floorM)));
    return tracer;
  }

  #trace({ state: { kind } }: SeenBody, { atMs }: Episode, tracer: Tracer, untilS: () => number): void {
    const world = this.#house(kind);
    if (this.#resident?.tracer !== tracer) {
      this.decks.clear(world);
      world.put(kind, kind, tracer.last, "awake");
    }
    this.#resident = { kind, tracer };
    while (!tracer.full && tracer.tracedS < untilS() - STEP_S / 2) {
      this.decks.drive(world, atMs + 1000 * tracer.tracedS);
      if (tracer.tracedS < SET_DOWN_S) this.decks.steady(world, kind, kind);
      world.step();
      tracer.add(world.read(kind), world.asleep(kind), () => world.glances?.(kind));
    }
  }

  /** The world, with no body in it unless that is of `kind`. */
  #house(kind: string): World {
    const world = this.#open()!;
    if (this.#resident && this.#resident.kind !== kind) {
      world.remove(this.#resident.kind);
      this.#resident = undefined;
    }
    return world;
  }

  #open(): World | undefined {
    return (this.#world ??= this.physics?.createWorld());
  }
}

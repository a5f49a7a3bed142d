import { callable, check, fields, optional } from "../../../core/check.ts";
import { listen } from "../../../core/colyseus/sdk.ts";
import { Teardown } from "../../../core/events.ts";
import { LagroomError, oneOf, quote } from "../../../core/error.ts";
import type { Physics } from "../../../netcode/physics.ts";
import { decodeTrack } from "../../../schema/track-ids.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { flatDistance } from "../../../schema/vector.ts";
import { completeInput, type GivenInput } from "../input.ts";
import { checkFrame, checkSession } from "../misuse.ts";
import type { SeenPlatform } from "../platforms.ts";
import type { Session } from "../session.ts";
import type { BodyView, Input } from "../view.ts";
import { Acts } from "./acts.ts";
import { Bats } from "./bats.ts";
import { SeenBody, streams } from "./body.ts";
import { Decks } from "./decks.ts";
import { Grasp } from "./grip.ts";
import { Paths } from "./paths.ts";
import { Ploughs } from "./ploughs.ts";
import { Shield } from "./shield.ts";
import { Simulation } from "./simulation.ts";
import { nearSocket } from "./sockets.ts";
import { Strikes } from "./strikes.ts";
import { Supports } from "./supports.ts";
import { bodiesIn } from "./tangible.ts";
import { Watches } from "./watches.ts";

/** A grab, or a claim on a socket, waits for a sample from each rival who is about this near, so they must not send fewer. */
const AWAKE_M = 2;

/** Whether this client's player could grab the body, or else holds it and could put it in a socket. */
function isRival(body: SeenBody, { head }: Input): boolean {
  const { current, pose, session } = body;
  return current.mode === "held" && current.by === session.seat && current.epoch >= 0
    ? nearSocket(body, head.position, AWAKE_M)
    : flatDistance(pose.position, head.position) < AWAKE_M;
}

/** A client's end of `AuthorityPlugin`: grabs and throws, and where to draw each body. */
export class Bodies {
  readonly #teardown = new Teardown();
  #bodies: SeenBody[] = [];
  readonly #byIndex = new Map<number, SeenBody>();
  /** Whether the physics has a shape for each kind that has appeared. */
  readonly #shaped = new Map<string, boolean>();
  /** The last frame's input, if this client plays. */
  #input: Input | undefined;
  readonly #acts: Acts;
  readonly #watches: Watches;
  readonly #grips: Grasp[];
  readonly #simulation: Simulation;
  readonly #bats: Bats;
  readonly #strikes: Strikes;
  readonly #shield: Shield;
  readonly #supports: Supports;
  readonly #ploughs: Ploughs;

  constructor(
    readonly session: Session,
    readonly physics?: Physics,
  ) {
    checkSession("Bodies", session);
    check("physics for Bodies", optional(fields({ createWorld: callable })), physics);
    const shaped = ({ id, state }: SeenPlatform): boolean => !!this.#physicsFor(id, state.kind);
    const decks = (): Decks => new Decks(session.platforms, shaped);
    this.#acts = new Acts(session, new Paths(physics, decks()));
    this.#watches = new Watches(session);
    this.#grips = HANDS.map((hand) => new Grasp(hand, this.#acts));
    this.#simulation = new Simulation(this.#acts, physics, decks());
    this.#bats = new Bats(session, physics?.solids);
    this.#strikes = new Strikes(this.#acts);
    this.#shield = new Shield(session);
    this.#supports = new Supports(this.#acts, (kind) => this.#physicsFor(kind, kind) !== undefined);
    this.#ploughs = new Ploughs(this.#acts, shaped);
    bodiesIn.set(session, this);
    this.#teardown.add(
      () => void (bodiesIn.get(session) === this && bodiesIn.delete(session)),
      session.on("patch", () => this.#sync(false)),
      session.on("resumed", () => this.#sync(true)),
      session.on("bodySample", (sample) => {
        const id = decodeTrack(sample.track)!;
        if (id.kind !== "carried") this.#byIndex.get(id.index)?.receive(sample);
      }),
      session.on("refused", (refusal) => {
        const body = this.#bodies.find(({ id }) => id === refusal.body);
        if (body) this.#acts.refused(body, refusal.act);
      }),
      session.on("rewound", () => {
        for (const part of [...this.#bodies, ...this.#grips, this.#bats, this.#strikes, this.#shield]) part.rewind();
      }),
      listen(session.room.onLeave, () => this.#free()),
      session.on("disposed", () => this.dispose()),
    );
    this.#sync(false);
  }

  /** Stops following the bodies, and frees the physics. Disposing of the session does this too. */
  dispose(): void {
    this.#teardown.run();
    this.#free();
    this.#bodies = [];
    this.#byIndex.clear();
  }

  /** Call it between the session's `begin` and `end`. */
  update(input?: GivenInput): BodyView[] {
    checkFrame("Bodies", this.session);
    const bodies = this.#bodies;
    this.#input = undefined;
    const { session } = this;
    for (const body of bodies) body.advance(bodies);
    if (session.seat !== 0) for (const body of bodies) if (body.flight) this.#watches.report(body);
    const bats = this.#bats.update(bodies);
    if (input && session.seat !== 0) {
      const hands = (this.#input = input === session.input ? session.input : completeInput(input));
      for (const grip of this.#grips) grip.update(hands, bodies);
      this.#supports.update(bodies);
      this.#ploughs.update(bodies);
      // A body is swept once its pose for this frame is known, and before the simulation can shove it.
      const simulated = bodies.filter(streams);
      this.#strikes.update(bats, simulated.length > 0 ? bodies.filter((body) => !streams(body)) : bodies);
      this.#simulation.update(bodies);
      this.#strikes.update(bats, simulated);
      for (const body of bodies) {
        if (!isRival(body, hands)) continue;
        session.stayAwake();
        break;
      }
      for (const body of bodies) if (body.flight) this.#acts.fly(body);
    }
    this.#shield.update(bats, bodies);
    return bodies.map((body) => body.view());
  }

  /** The id of the body that a hand would take if it closed where the last `update` had it. A full hand takes none. */
  wouldGrab(hand: Hand): string | undefined {
    const grip = this.#grips[HANDS.indexOf(oneOf("hand", hand, HANDS))]!;
    return this.#input && grip.wouldGrab(this.#input[hand], this.#bodies)?.id;
  }

  /** @internal Scripted players read a body's episode and the path ahead of it. */
  seen(id: string): SeenBody | undefined {
    return this.#bodies.find((body) => body.id === id);
  }

  #free(): void {
    this.#simulation.free();
    this.#acts.paths.free();
  }

  /** Tries each kind once. A fault is logged, since throwing it would stop the patch or the frame for every body. */
  #physicsFor(id: string, kind: string): Physics | undefined {
    if (this.physics && !this.#shaped.has(kind)) {
      try {
        this.#acts.paths.tryKind(kind);
        this.physics.solids?.of(kind);
        this.#shaped.set(kind, true);
      } catch (cause) {
        this.#shaped.set(kind, false);
        const why = cause instanceof Error ? cause.message : String(cause);
        console.error(new LagroomError(`Body ${quote(id)} has no shape, so it will not fall or collide. ${why}`));
      }
    }
    return this.#shaped.get(kind) ? this.physics : undefined;
  }

  #sync(resumed: boolean): void {
    const states = this.session.shared.bodies;
    for (const { id, state } of this.session.platforms.all) this.#physicsFor(id, state.kind);
    for (const body of this.#bodies) {
      if (states.get(body.id) === body.state) body.sync(resumed);
      else {
        this.#simulation.forget(body);
        this.#byIndex.delete(body.state.index);
      }
    }
    if (states.size === this.#byIndex.size && states.size === this.#bodies.length) return;
    states.forEach((state, id) => {
      if (!this.#byIndex.has(state.index))
        this.#byIndex.set(
          state.index,
          new SeenBody(this.session, this.#physicsFor(id, state.kind), id, state, this.#bats.heldBy),
        );
    });
    this.#bodies = [...this.#byIndex.values()];
  }
}

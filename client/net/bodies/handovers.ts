import { STEP_S, type World } from "../../../netcode/physics.ts";
import type { Solids } from "../../../netcode/strike/solid.ts";
import type { Motion } from "../../../schema/pose.ts";
import { length } from "../../../schema/vector.ts";
import type { Acts } from "./acts.ts";
import { type SeenBody, streams } from "./body.ts";
import {
  ahead,
  Broadphase,
  drawnMotion,
  firstCollision,
  type Passage,
  SLOWEST_HIT_MPS,
  tooFast,
  touched,
} from "./collisions.ts";
import type { Impacts } from "./impacts.ts";

/** Another player's body that has been knocked about for this long, and is slow, is settling. */
const SETTLING_MS = 1500;

/**
 * Hands bodies that collide over to this client's engine. It can move neither a published flight nor another player's
 * body, so each of those becomes a flight that this client streams.
 */
export class Handovers {
  constructor(
    readonly acts: Acts,
    readonly impacts: Impacts,
    /** A body's motion in the engine if this client simulates it, and otherwise as it is drawn. */
    readonly motionOf: (body: SeenBody) => Motion,
  ) {}

  /**
   * Each owner sees another's moving body late, so two engines would never agree on how the two meet. A client whose own
   * body is about to hit another player's therefore takes that one over, and simulates both.
   */
  takeOverMet(solids: Solids, bodies: readonly SeenBody[], frameS: number): void {
    const { acts } = this;
    let flights = 0;
    for (const body of bodies) if (body.current.mode === "flight") flights++;
    if (flights < 2) return;
    const free = bodies.filter(({ current, anchored, behind }) => current.mode === "flight" && !anchored && !behind);
    const passageOf = (body: SeenBody): Passage => ahead(solids, body, this.motionOf(body), frameS + 2 * STEP_S);
    const theirs = free.filter(({ owned }) => !owned);
    const own = theirs.length > 0 ? free.filter((body) => streams(body) || acts.owesRest(body)) : [];
    const others = own.length > 0 ? theirs.map(passageOf) : [];
    for (const body of own) {
      const met = firstCollision(solids, passageOf(body), others);
      if (!met) continue;
      this.#simulate(met.mover, met.share);
      acts.intercept(met.other, met.share, body);
      this.impacts.note(met.other.body, met.other.from.velocity);
      others.splice(others.indexOf(met.other), 1);
    }
  }

  /** Two owners' bodies that lie against each other would keep each other awake for ever, so the lower seat takes both. */
  mergeHeaps(solids: Solids, world: World, bodies: readonly SeenBody[], inWorld: ReadonlyMap<SeenBody, unknown>): void {
    const { seat, nowMs } = this.acts.session;
    for (const body of bodies) {
      const { mode, streamed, owner, atMs } = body.current;
      if (mode !== "flight" || !streamed || owner <= seat || nowMs - atMs < SETTLING_MS || body.behind) continue;
      const motion = drawnMotion(body);
      if (length(motion.velocity) >= SLOWEST_HIT_MPS || !inWorld.has(body)) continue;
      const near = touched(world, body, bodies);
      // What lies on a held body stays with its holder.
      const mover = near.some(({ current }) => current.mode === "held") ? undefined : near.find(streams);
      if (mover) this.acts.intercept(ahead(solids, body, motion, 0), 0, mover);
    }
  }

  /**
   * A fast flight could get past a body between two steps, so it leaves its path just before it hits one. Those that are
   * `fresh` began in this frame, and are looked at from their launch before the engine has them.
   */
  leavePaths(solids: Solids, bodies: readonly SeenBody[], fresh: boolean): void {
    const { nowMs, stepMs } = this.acts.session;
    const began = ({ current }: SeenBody): boolean => current.epoch < 0 && current.atMs >= nowMs - stepMs;
    const flying: SeenBody[] = [];
    for (const body of bodies)
      if (body.flight && this.acts.owesRest(body) && !body.behind && (!fresh || began(body))) flying.push(body);
    const movers = tooFast(flying, drawnMotion);
    if (movers.length === 0) return;
    const free = bodies.filter(({ current: { mode }, owned }) => mode === "rest" || (owned && mode !== "held"));
    const broadphase = new Broadphase(free, this.motionOf);
    for (const body of movers) {
      if (broadphase.spent) break;
      // One that a faster body has hit has left its path already.
      if (!body.flight) continue;
      const { shownS, path } = body.flight;
      // A flight that waits for a catcher goes no further than it did in this frame.
      const spanS = STEP_S + (fresh ? shownS : began(body) ? stepMs / 1000 : shownS - body.flightSAt(0));
      const passageOf = (one: SeenBody): Passage => ahead(solids, one, this.motionOf(one), spanS);
      const mover = fresh ? ahead(solids, body, path.launch, spanS, shownS) : passageOf(body);
      const met = firstCollision(solids, mover, broadphase.near(mover).map(passageOf));
      if (met) for (const party of [met.mover, met.other]) this.#simulate(party, met.share);
    }
  }

  /** Has the engine move a body from now on, if it is on a path of this client's. */
  #simulate(passage: Passage, share: number): void {
    if (!this.acts.owesRest(passage.body)) return;
    this.acts.intercept(passage, share);
    this.impacts.note(passage.body, passage.from.velocity);
  }
}

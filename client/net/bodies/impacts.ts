import type { World } from "../../../netcode/physics.ts";
import { dot, length, normalize, sub, type Vec3, ZERO } from "../../../schema/vector.ts";
import type { Acts } from "./acts.ts";
import type { SeenBody } from "./body.ts";
import { SLOWEST_HIT_MPS } from "./collisions.ts";

/** A client reports at most this many meetings a second, so that a falling tower does not fill its link. */
const MOST_PER_S = 20;
/** Nor does it report any while its link's budget is overdrawn by more than this. */
const OVERDRAWN_BYTES = 1000;

/** Tells a room that listens for `hit` when a free body that this client moves runs into another. */
export class Impacts {
  /** The velocity of each such body after the last step. */
  #velocities = new Map<SeenBody, Vec3>();
  #second = { fromMs: 0, count: 0 };

  constructor(readonly acts: Acts) {}

  /** Gives the velocity with which a body that has just been taken over starts the next step. */
  note(body: SeenBody, velocity: Vec3): void {
    this.#velocities.set(body, velocity);
  }

  /** Call it after each step of the world, and before anything is pushed. */
  update(world: World, bodies: readonly SeenBody[]): void {
    if (!this.acts.session.shared.hearsHits) return;
    const velocityOf = (body: SeenBody): Vec3 =>
      body.owned && body.flight ? body.flight.motion.velocity : (this.#velocities.get(body) ?? ZERO);
    const moving = bodies.filter(({ current }) => current.mode === "flight");
    const after = new Map(moving.map((body) => [body, world.read(body.id).velocity]));
    const met = new Set<SeenBody>();
    for (const body of moving) {
      if (!body.owned || !(body.flight || this.#velocities.has(body))) continue;
      const jolted = length(sub(after.get(body)!, velocityOf(body))) >= SLOWEST_HIT_MPS / 2;
      for (const other of jolted || body.flight ? touched(world, body, bodies) : []) {
        if (other.current.mode === "held" || met.has(other)) continue;
        const speedMps = closingMps(body, other, sub(velocityOf(body), velocityOf(other)));
        if (speedMps >= SLOWEST_HIT_MPS && this.#mayReport()) this.acts.meet(body, other, speedMps);
        met.add(body);
      }
    }
    this.#velocities = after;
  }

  #mayReport(): boolean {
    const { nowMs, outbox } = this.acts.session;
    if (outbox.budget.spareBytes(nowMs) < -OVERDRAWN_BYTES) return false;
    if (Math.abs(nowMs - this.#second.fromMs) >= 1000) this.#second = { fromMs: nowMs, count: 0 };
    return this.#second.count++ < MOST_PER_S;
  }
}

function touched(world: World, { id }: SeenBody, bodies: readonly SeenBody[]): SeenBody[] {
  const near = new Set<string>();
  world.touchesBody(id, (other) => !near.add(other));
  if (near.size === 0) return [];
  return bodies.filter((body) => near.has(body.id) && world.touchesBody(id, (other) => other === body.id));
}

/** How much of `relative` lies along the normal of the contact. Without shape queries, that joins the two origins. */
function closingMps(body: SeenBody, other: SeenBody, relative: Vec3): number {
  const solids = body.physics?.solids;
  const contact = solids?.contact(solids.of(body.state.kind), body.pose, solids.of(other.state.kind), other.pose);
  return dot(relative, contact?.normal ?? normalize(sub(other.pose.position, body.pose.position)));
}

import type { World } from "../../../netcode/physics.ts";
import { dot, length, normalize, sub, type Vec3, ZERO } from "../../../schema/vector.ts";
import type { Acts } from "./acts.ts";
import type { SeenBody } from "./body.ts";
import { SLOWEST_HIT_MPS, touched } from "./collisions.ts";

/** This many meetings a second are reported at once. The others wait, so that a falling tower is drawn first. */
const MOST_PER_S = 20;
/** All wait while the link's budget is overdrawn by more than this. */
const OVERDRAWN_BYTES = 1000;
/** Further meetings are not reported while this many wait, as when bodies meet faster than a slow link can tell. */
const MOST_WAITING = 10_000;

/** A meeting that has yet to be reported. */
interface Meeting {
  body: SeenBody;
  other: SeenBody;
  position: Vec3;
  speedMps: number;
  atMs: number;
}

/** Tells a room that listens for `hit` when a free body that this client moves runs into another. */
export class Impacts {
  /** The velocity of each such body after the last step. */
  #velocities = new Map<SeenBody, Vec3>();
  #second = { fromMs: 0, count: 0 };
  #waiting: Meeting[] = [];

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
        if (speedMps >= SLOWEST_HIT_MPS) this.#report(body, other, speedMps);
        met.add(body);
      }
    }
    this.#velocities = after;
  }

  /** Spends what the link has left, after the bodies' motion, on the meetings that have waited longest. */
  send(): void {
    const { acts } = this;
    const { nowMs, outbox } = acts.session;
    while (this.#waiting.length > 0 && !outbox.budget.short && outbox.budget.spareBytes(nowMs) > 0) {
      const { body, other, atMs, ...facts } = this.#waiting.shift()!;
      // A meeting in a flight that has been undone never happened.
      if (!acts.refusedSince(body, atMs)) acts.meet(body, other, { ...facts, agoMs: Math.max(0, nowMs - atMs) });
    }
    outbox.budget.short ||= this.#waiting.length > 0;
  }

  forget(gone: SeenBody): void {
    this.#waiting = this.#waiting.filter(({ body, other }) => body !== gone && other !== gone);
  }

  #report(body: SeenBody, other: SeenBody, speedMps: number): void {
    const facts = { position: body.pose.position, speedMps };
    if (this.#waiting.length === 0 && this.#mayReport()) this.acts.meet(body, other, facts);
    else if (this.#waiting.length < MOST_WAITING)
      this.#waiting.push({ body, other, ...facts, atMs: this.acts.session.nowMs });
  }

  #mayReport(): boolean {
    const { nowMs, outbox } = this.acts.session;
    if (outbox.budget.spareBytes(nowMs) < -OVERDRAWN_BYTES) return false;
    if (Math.abs(nowMs - this.#second.fromMs) >= 1000) this.#second = { fromMs: nowMs, count: 0 };
    return this.#second.count++ < MOST_PER_S;
  }
}

/** How much of `relative` lies along the normal of the contact. Without shape queries, that joins the two origins. */
function closingMps(body: SeenBody, other: SeenBody, relative: Vec3): number {
  const solids = body.physics?.solids;
  const contact = solids?.contact(solids.of(body.state.kind), body.pose, solids.of(other.state.kind), other.pose);
  return dot(relative, contact?.normal ?? normalize(sub(other.pose.position, body.pose.position)));
}

import { KNOCK_M } from "../../../netcode/authority/evidence.ts";
import type { World } from "../../../netcode/physics.ts";
import { distance } from "../../../schema/vector.ts";
import type { SeenBody } from "./body.ts";
import { touched } from "./collisions.ts";
import type { Episode } from "./episode.ts";

/** What a body touches this soon after it is picked up lay on it or against it, and is not shoved by it. */
const PICKED_UP_MS = 100;
/** A body that moves this soon after a held one touched it was shoved, whatever else is near. */
const PRESSED_MS = 200;
/** A gentle shove may take this long to move a body far enough to be noticed. */
const CREEP_MS = 2000;

/** The moving body that has disturbed a resting one. `shoves` says that it is held, and ran into something. */
export interface Disturber {
  mover: SeenBody;
  shoves: boolean;
}

/** Finds what has disturbed a resting body. Several clients may see it move, and only that body's owner takes it over. */
export class Movers {
  /** When each hold was first in the world, and the resting episodes that it touched then. */
  readonly #holds = new WeakMap<Episode["key"], { sinceMs: number; borne: WeakSet<Episode["key"]> }>();
  /** The resting bodies that a held one has lately run into. */
  readonly #presses = new Map<SeenBody, { held: SeenBody; atMs: number }>();

  /** Call it after each step of the world. */
  update(world: World, bodies: readonly SeenBody[], nowMs: number): void {
    for (const [body, { atMs }] of this.#presses) if (Math.abs(nowMs - atMs) > CREEP_MS) this.#presses.delete(body);
    for (const held of bodies) {
      const { mode, key } = held.current;
      if (mode !== "held") continue;
      const hold = this.#holds.get(key) ?? { sinceMs: nowMs, borne: new WeakSet() };
      this.#holds.set(key, hold);
      for (const body of touched(world, held, bodies)) {
        if (body.current.mode !== "rest" || body.anchored) continue;
        if (Math.abs(nowMs - hold.sinceMs) < PICKED_UP_MS) hold.borne.add(body.current.key);
        else if (!hold.borne.has(body.current.key)) this.#presses.set(body, { held, atMs: nowMs });
      }
    }
  }

  /** A held body that has just touched `body`, or else the nearest of `all` that moves. */
  of(body: SeenBody, all: readonly SeenBody[]): Disturber | undefined {
    const press = this.#presses.get(body);
    if (press && body.session.nowMs - press.atMs < PRESSED_MS) return { mover: press.held, shoves: true };
    let [mover, nearestM] = [undefined as SeenBody | undefined, KNOCK_M];
    for (const other of all) {
      const gapM = other.current.mode === "rest" ? Infinity : distance(other.pose.position, body.pose.position);
      if (gapM < nearestM) [mover, nearestM] = [other, gapM];
    }
    if (mover?.current.mode !== "held") return mover && { mover, shoves: false };
    // A shove passes through a row of bodies that touch, as in a rack of balls.
    const shover = (press ?? this.#presses.values().next().value)?.held;
    const near = shover && distance(shover.pose.position, body.pose.position) < KNOCK_M;
    return near ? { mover: shover, shoves: true } : { mover, shoves: false };
  }
}

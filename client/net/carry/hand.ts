import { EnergyTank } from "../../../netcode/carry/tank.ts";
import { History } from "../../../netcode/history.ts";
import { add, lerp, limit, sub, type Vec3, ZERO } from "../../../schema/vector.ts";

/** A stiff spring would turn a tracker's noise into a buzz, so the point is steadied, but never by more than this. */
const STEADYING_M = 0.002;
const STEADYING_MS = 35;

/** One's own hand, as every carried body sees it. */
export class OwnHand {
  readonly trail = new History<Vec3>(lerp);
  readonly tank = new EnergyTank();
  /** The vector from the tracked point to the steadied one. */
  steadying = ZERO;
  point: Vec3 | undefined;

  move(tracked: Vec3, nowMs: number, stepMs: number): Vec3 {
    const smoothed = lerp(this.point ?? tracked, tracked, 1 - Math.exp(-stepMs / STEADYING_MS));
    this.steadying = limit(sub(smoothed, tracked), STEADYING_M);
    this.point = add(tracked, this.steadying);
    this.trail.push(nowMs, this.point);
    return this.point;
  }
}

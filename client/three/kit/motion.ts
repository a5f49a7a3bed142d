import type { Vec3 } from "../../../schema/vector.ts";

/** The share of a gap that closes in one step, at `rate` a second. */
export const easing = (rate: number, stepS: number): number => 1 - Math.exp(-rate * stepS);

/** The turn about y that faces a direction. 0 faces -z. */
export const yawOf = ({ x, z }: Vec3): number => Math.atan2(-x, -z);

/** The same turn, the short way round. */
export const shortest = (turnRad: number): number => Math.atan2(Math.sin(turnRad), Math.cos(turnRad));

import { blendPoses, type Motion, still } from "../../schema/pose.ts";
import { clamp, length, sub } from "../../schema/vector.ts";
import { type Physics, STEP_S } from "../physics.ts";

const LONGEST_S = 15;

/** Whether the body was pushed from below during a step, as a floor does and a wall does not. */
export function lands(before: Motion, after: Motion): boolean {
  const change = sub(after.velocity, before.velocity);
  return change.y > 0.7 * length(change);
}

/** A whole flight among the fixed scenery, from launch to rest, bounces included. */
export class Path {
  /** The body's motion at each physics step. */
  readonly steps: Motion[];
  readonly endS: number;
  /** The last moment before it first lands. */
  readonly landS: number;

  /** Without physics, a body stays where it is let go. It ends early if it falls below `floorM`. */
  constructor(physics: Physics | undefined, { kind, floorM }: { kind: string; floorM: number }, launch: Motion) {
    const steps = (this.steps = [launch]);
    const world = physics?.createWorld();
    try {
      world?.put("", kind, launch, "awake");
      while (world && !world.asleep("") && steps.length * STEP_S < LONGEST_S) {
        if (steps.at(-1)!.position.y < floorM) break;
        world.step();
        steps.push(world.read(""));
      }
    } finally {
      world?.free();
    }
    this.endS = (steps.length - 1) * STEP_S;
    const landing = steps.findIndex((step, i) => i > 0 && lands(steps[i - 1]!, step));
    this.landS = landing < 0 ? this.endS : (landing - 1) * STEP_S;
  }

  at(flightS: number): Motion {
    const place = clamp(flightS / STEP_S, 0, this.steps.length - 1);
    const [a, b] = [this.steps[Math.floor(place)]!, this.steps[Math.floor(place) + 1]];
    if (!b) return still(a);
    const { position, rotation } = blendPoses(a, b, place % 1);
    return { position, rotation, velocity: a.velocity, spin: a.spin };
  }
}

// Measures that compare what was drawn with what truly happened. They are the same for any netcode.
import type { FireView } from "../../rooms/fire/client.ts";
import { type Physics, STEP_S } from "../../netcode/physics.ts";
import type { Motion } from "../../schema/pose.ts";
import { distance, length, type Vec3 } from "../../schema/vector.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { holderIn, landedBefore, touches } from "../../rooms/fire/kit.ts";
import type { Parabola } from "../throws/arc.ts";

/** A throw as its launch state gives it. */
export interface Arc {
  atMs: number;
  steps: Motion[];
  /** The flight until it lands, worked out without the netcode or its physics. */
  parabola: Parabola;
}

const LONGEST_FLIGHT_S = 15;

/** A body's motion at each step of the engine, from its launch until it rests. */
export function trueFlight(physics: Physics, kind: string, launch: Motion): Motion[] {
  const [world, steps] = [physics.createWorld(), [launch]];
  world.put(kind, kind, launch, "awake");
  while (!world.asleep(kind) && steps.length * STEP_S < LONGEST_FLIGHT_S) {
    world.step();
    steps.push(world.read(kind));
  }
  world.free();
  return steps;
}

const positionIn = (frame: FireView): Vec3 => frame.bodies[0]!.pose.position;
/** No viewer is further behind than this. */
const BEHIND_MS = 8000;

/** Whether every viewer drew the same holders in the same order, with the same drops between them. */
export function sameStory(frames: FireView[][]): boolean {
  const story = (view: FireView[]): string =>
    view
      .flatMap((frame, i) =>
        holderIn(frame) && holderIn(frame) !== holderIn(view[i - 1])
          ? [`${landedBefore(view, i) ? "dropped " : ""}${holderIn(frame)}`]
          : [],
      )
      .join();
  return new Set(frames.map(story)).size === 1;
}

/** The most by which a drawn step exceeded the true motion's step at the nearest point of its course. */
export function excessJumpM(frames: FireView[][], arcs: Arc[]): number {
  const truth = [
    ...frames.flatMap((view) =>
      view.flatMap((frame, i) => {
        if (i === 0 || holderIn(frame) !== frame.seat) return [];
        return [
          {
            atMs: frame.nowMs,
            position: positionIn(frame),
            stepM: distance(positionIn(frame), positionIn(view[i - 1]!)),
          },
        ];
      }),
    ),
    ...arcs.flatMap(({ atMs, steps }) =>
      steps.map(({ position, velocity }) => ({ atMs, position, stepM: (length(velocity) * FRAME_MS) / 1000 })),
    ),
  ];
  let worstM = 0;
  for (const view of frames) {
    view.forEach((frame, i) => {
      const position = positionIn(frame);
      const stepM = distance(position, positionIn(view[i - 1] ?? frame));
      if (stepM <= worstM) return;
      let [nearestM, trueM] = [Infinity, 0];
      for (const point of truth) {
        if (Math.abs(frame.nowMs - point.atMs) > BEHIND_MS) continue;
        const gapM = distance(point.position, position);
        if (gapM < nearestM) [nearestM, trueM] = [gapM, point.stepM];
      }
      worstM = Math.max(worstM, stepM - trueM);
    });
  }
  return worstM;
}

/** For each throw that was caught, the seconds for which its thrower saw it in no hand. */
export function throwersFlightsS(frames: FireView[][]): number[] {
  const all = touches(frames);
  return all.flatMap(({ seat, index, grab }, i) => {
    const caught = all[i + 1];
    if (grab || !caught?.grab || caught.seat === seat || landedBefore(frames[caught.seat - 1]!, caught.index))
      return [];
    const view = frames[seat - 1]!;
    const held = view.find((frame, j) => j > index && holderIn(frame) === caught.seat);
    return held ? [(held.nowMs - view[index]!.nowMs) / 1000] : [];
  });
}

/** For each caught throw, the RMS distance from the catcher's drawn flight to the true arc, after the best time shift. */
export function arcErrorsM(frames: FireView[][], arcs: Arc[]): number[] {
  const all = touches(frames);
  return all.flatMap(({ seat, index, grab }, i) => {
    const release = all[i - 1];
    const view = frames[seat - 1]!;
    if (!grab || !release || release.grab || release.seat === seat || landedBefore(view, index)) return [];
    const parabola = arcs.findLast(({ atMs }) => Math.abs(atMs - release.atMs) < 100)?.parabola;
    const from = view.findLastIndex((frame, j) => j < index && holderIn(frame) !== 0) + 1;
    const flight = view.slice(from, index).map((frame) => ({ nowMs: frame.nowMs, position: positionIn(frame) }));
    return parabola && flight.length > 0 ? [parabola.errorM(flight)] : [];
  });
}

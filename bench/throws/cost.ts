// The processor time of the worst frame of a grab, a throw and a strike.
import type { Frame } from "./court.ts";
import { PASS_SCENES, type PlayOptions, playPasses } from "./passes.ts";
import { playSwings, SWING_SCENES } from "./strikes.ts";

/** In the last frames of a trial, nothing more happens. */
const QUIET_FRAMES = 30;

/** The worst frames of one trial, in milliseconds. */
export interface Cost {
  actorMs: number;
  watcherMs: number;
  quietMs: number;
}

export type Act = "grab" | "throw" | "strike";

export const worstMs = (view: Frame[]): number => Math.max(...view.map(({ cpuMs }) => cpuMs));

export async function playCosts(act: Act, options: PlayOptions): Promise<Cost[]> {
  const costs: Cost[] = [];
  const onFrames = (frames: Frame[][]): void => {
    const releaseMs = frames[0]!.find(({ input }) => input.right.velocity)?.nowMs ?? 0;
    const during = (view: Frame[]): Frame[] =>
      view.slice(1).filter(({ nowMs }) => nowMs < releaseMs === (act === "grab"));
    costs.push({
      actorMs: worstMs(during(frames[act === "strike" ? 1 : 0]!)),
      watcherMs: worstMs(during(frames[2]!)),
      quietMs: worstMs(frames[2]!.slice(-QUIET_FRAMES)),
    });
  };
  const play = (given: PlayOptions): Promise<unknown> =>
    act === "strike" ? playSwings(SWING_SCENES["swing-5-5"], given) : playPasses(PASS_SCENES.triangle, given);
  // The compiler warms up in another room, so what the first trial costs is the level's doing.
  await play({ ...options, boxes: 0, ground: undefined, trials: 4 });
  await play({ ...options, onFrames });
  return costs;
}

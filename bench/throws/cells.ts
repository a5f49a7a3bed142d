// Plays the cells of the throws benchmark, one after another in one process.
import type { Profile } from "../../impairment/index.ts";
import { type Act, playCosts } from "./cost.ts";
import type { Build } from "./library.ts";
import { playLively } from "./lively.ts";
import { PASS_SCENES, playPasses, type PlayOptions } from "./passes.ts";
import { playRallies, playSwings, SWING_SCENES } from "./strikes.ts";

/** Each is every player's link, each way. */
export const LINKS = {
  "0ms": {},
  "15ms": { delayMs: 15 },
  "30ms": { delayMs: 30 },
  "60ms": { delayMs: 60 },
  "100ms": { delayMs: 100 },
  "150ms": { delayMs: 150 },
  "500ms": { delayMs: 500 },
  rough: { delayMs: 60, jitterMs: 20, burst: { holdMs: 40, chance: 0.05 } },
} satisfies Record<string, Profile>;

export const GAMES = {
  pass: (scene: string, options: PlayOptions) => playPasses(PASS_SCENES[scene as keyof typeof PASS_SCENES], options),
  swing: (scene: string, options: PlayOptions) => playSwings(SWING_SCENES[scene as keyof typeof SWING_SCENES], options),
  rally: (_scene: string, options: PlayOptions) => playRallies(options),
  lively: (_scene: string, options: PlayOptions) => playLively(options),
  cost(scene: string, options: PlayOptions) {
    const [act, boxes] = scene.split("-");
    return playCosts(act as Act, { ...options, boxes: Number(boxes) });
  },
} as const;

export interface Cell {
  game: keyof typeof GAMES;
  scene: string;
  link: keyof typeof LINKS;
  build: Build;
  trials: number;
}

export default async function run(cells: Cell[]): Promise<unknown[][]> {
  const results: unknown[][] = [];
  for (const { game, scene, link, build, trials } of cells)
    results.push(await GAMES[game](scene, { build, trials, link: LINKS[link] }));
  return results;
}

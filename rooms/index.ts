/** Our games. Each name is also a file in `client/net/games` and `loadtest/games`, and a folder in `client/app/games`. */
export const GAMES = {
  fire: {
    title: "Fire",
    paper: "Milef et al. 2021",
    sentence: "Throw one extinguisher between three players to put out nine fires.",
    presets: ["fire-1", "fire-2", "fire-3", "fire-4", "fire-5"],
  },
  race: {
    title: "Race",
    paper: "Pantel and Wolf 2002",
    sentence: "Race model cars for five laps, from above the track or from the cockpit.",
    presets: ["race-0", "race-50", "race-100", "race-200", "race-500"],
  },
  balloon: {
    title: "Balloon",
    paper: "Sithu et al. 2015",
    sentence: "Burst more balloons with your stylus than the other player, in thirty seconds.",
    presets: ["balloon-0-0", "balloon-150", "balloon-100-0", "balloon-300-0", "balloon-500", "balloon-500-0"],
  },
  cubes: {
    title: "Cubes",
    paper: "Ishibashi and Kaneoka 2005",
    sentence: "Lift your cube with a stylus, and race it to the target.",
    presets: ["cubes-0-0", "cubes-0-20", "cubes-0-40", "cubes-60-60", "cubes-0-100"],
  },
  ring: {
    title: "Ring",
    paper: "Qin et al. 2013",
    sentence: "Press on a ring from both sides, and carry it together from one pole to the other.",
    presets: ["ring-0", "ring-10", "ring-30", "ring-30-200", "ring-30-400"],
  },
  threshold: {
    title: "Threshold",
    paper: "Qin et al. 2013",
    sentence: "Hold a cube still, and say whether you felt the force break.",
    presets: ["clean"],
  },
} satisfies Record<string, GameInfo>;

export interface GameInfo {
  title: string;
  paper: string;
  sentence: string;
  /** A few of the paper's conditions, mildest first, to offer in a menu. */
  presets: string[];
}

export type GameName = keyof typeof GAMES;
export const GAME_NAMES = Object.keys(GAMES) as GameName[];

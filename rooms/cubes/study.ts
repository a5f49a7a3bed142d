import type { GameStudy } from "../../api/server.ts";
import { cubes } from "./paper.ts";

export const study: GameStudy = {
  plans: "rooms/cubes/plans",
  fields: {
    scores: { label: "Score", meaning: "Balloons burst, or targets won" },
    shares: {
      label: "Share of targets",
      meaning: "The seat's part of all the targets won, from 0 to 1",
      scale: [0, 1],
    },
  },
  experiments: {
    cubes: { source: "Ishibashi and Kaneoka (2005)", results: cubes },
  },
};

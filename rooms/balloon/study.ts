import type { GameStudy } from "../../api/server.ts";
import { balloon, balloonFairness } from "./paper.ts";

export const study: GameStudy = {
  plans: "rooms/balloon/plans",
  fields: {
    scores: { label: "Score", meaning: "Balloons burst, or targets won" },
    lagsMs: { label: "Local lag (ms)", meaning: "How long the seat's own input was held, on average" },
    estimatedOperabilityMos: {
      label: "Estimated operability",
      meaning: "From the regression of Sithu et al. 2015. Nobody gave this score",
    },
    estimatedFairnessMos: {
      label: "Estimated fairness",
      meaning: "From the regression of Sithu et al. 2015. Nobody gave this score",
    },
  },
  experiments: {
    balloon: { source: "Sithu et al. (2015)", results: balloon },
    "balloon-fairness": { source: "Sithu et al. (2015)", results: balloonFairness },
  },
};

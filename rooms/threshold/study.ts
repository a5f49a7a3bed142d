import type { GameStudy } from "../../api/server.ts";
import { threshold, thresholdDelay } from "./paper.ts";

export const study: GameStudy = {
  plans: "rooms/threshold/plans",
  fields: {
    thresholdMs: {
      label: "Threshold (ms)",
      meaning: "The mean of the staircases' peaks and valleys, without the first of each",
    },
    levelsMs: { label: "Burst (ms)", meaning: "The burst length that was presented" },
    felt: { label: "Felt", meaning: "1 if the player felt a break, and 0 if not" },
    staircases: { label: "Staircase", meaning: "Which of the interleaved staircases, from 0" },
  },
  experiments: {
    threshold: { source: "Qin et al. (2013)", results: threshold },
    "threshold-delay": { source: "Qin et al. (2013)", results: thresholdDelay },
  },
  staircases: { levels: "levelsMs", noticed: "felt", staircases: "staircases", threshold: "thresholdMs" },
};

import type { GameStudy } from "../../api/server.ts";
import { ring, ringDelay } from "./paper.ts";

export const study: GameStudy = {
  plans: "rooms/ring/plans",
  fields: {
    drops: { label: "Drops", meaning: "How often the shared object was dropped" },
    forceJumpN: { label: "Force jump (N)", meaning: "The RMS change of force from one frame to the next" },
    force1N: { label: "P1's force (N)", meaning: "The force that seat 1 felt, at each 100 ms of the carry" },
    force2N: { label: "P2's force (N)", meaning: "The force that seat 2 felt, at each 100 ms of the carry" },
  },
  experiments: {
    ring: { source: "Qin et al. (2013)", results: ring },
    "ring-delay": { source: "Qin et al. (2013)", results: ringDelay },
  },
};

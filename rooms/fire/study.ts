import type { GameStudy } from "../../api/server.ts";
import { fire } from "./paper.ts";

export const study: GameStudy = {
  plans: "rooms/fire/plans",
  fields: {
    throws: { label: "Throws", meaning: "Passes from one player to another" },
    drops: { label: "Drops", meaning: "How often the shared object was dropped" },
    seatDrops: { label: "Drops", meaning: "Drops by the player who was to catch" },
    trackingDrops: {
      label: "Lost to tracking",
      meaning:
        "Falls that followed a gap in the thrower's or the catcher's tracking. They count as neither throws nor drops",
    },
    ghostDrops: { label: "Ghost drops", meaning: "Catches that someone else saw hit the floor" },
    maxJumpM: {
      label: "Largest jump (m)",
      meaning: "The furthest that the object moved from one frame to the next, in any view",
    },
  },
  experiments: {
    fire: { source: "Milef et al. (2021)", results: fire },
  },
};

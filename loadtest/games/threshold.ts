import type { ThresholdView } from "../../client/net/games/threshold.ts";
import { OBSERVERS_MS, ThresholdBot } from "../bots/threshold.ts";
import type { GameKit } from "./kit.ts";

const kit: GameKit<ThresholdView> = {
  skills: Object.keys(OBSERVERS_MS),
  bot: (random, skill = "usual") => new ThresholdBot(random, OBSERVERS_MS[skill as keyof typeof OBSERVERS_MS]),
  measure: ({ result: { fields } }) => ({
    ...(fields.thresholdMs !== undefined && { thresholdMs: fields.thresholdMs }),
  }),
};

export default kit;

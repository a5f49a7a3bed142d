import type { GameKit } from "../../api/bots.ts";
import type { ThresholdView } from "./client.ts";
import { OBSERVERS_MS, ThresholdBot } from "./bot.ts";

const kit: GameKit<ThresholdView> = {
  skills: Object.keys(OBSERVERS_MS),
  bot: (random, skill = "usual") => new ThresholdBot(random, OBSERVERS_MS[skill as keyof typeof OBSERVERS_MS]),
  measure: ({ result: { fields } }) => ({
    ...(fields.thresholdMs !== undefined && { thresholdMs: fields.thresholdMs }),
  }),
};

export default kit;

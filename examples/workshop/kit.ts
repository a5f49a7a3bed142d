import { Meters } from "colyseus-lagroom/client";
import type { GameKit } from "colyseus-lagroom/loadtest";
import { SKILLS, TennisBot } from "./bot.ts";
import type { WorkshopView } from "./client.ts";
import { ballStep, strokeGap } from "./meters.ts";

const kit: GameKit<WorkshopView> = {
  skills: Object.keys(SKILLS),
  bot: (random, skill = "casual") => new TennisBot(random, SKILLS[skill as keyof typeof SKILLS]),
  measure: ({ result, frames }) => ({
    ...result.fields,
    maxJumpM: Math.max(...frames.map((views) => Meters.measure(ballStep(), views) ?? 0)),
    strokeGapS: Meters.measure(strokeGap(), frames[0]!) ?? 0,
  }),
};

export default kit;

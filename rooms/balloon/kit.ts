import { type GameKit, SKILLS } from "../../api/bots.ts";
import type { BalloonView } from "./client.ts";
import { BalloonBot } from "./bot.ts";

const kit: GameKit<BalloonView> = {
  skills: SKILLS,
  bot: (random, skill) => new BalloonBot(random, skill),
  // The server alone keeps the score, under any netcode.
  measure: ({ result }) => result.fields,
};

export default kit;

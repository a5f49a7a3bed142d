import { type GameKit, SKILLS } from "../../api/bots.ts";
import type { CubesView } from "./client.ts";
import { CubesBot } from "./bot.ts";

const kit: GameKit<CubesView> = {
  skills: SKILLS,
  bot: (random, skill) => new CubesBot(random, skill),
  // The server alone keeps the score, under any netcode.
  measure: ({ result }) => result.fields,
};

export default kit;

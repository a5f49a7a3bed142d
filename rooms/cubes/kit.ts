import type { CubesView } from "./client.ts";
import { CubesBot } from "./bot.ts";
import { SKILLS } from "../../gamekit/bots/strokes.ts";
import type { GameKit } from "../../gamekit/bots/kit.ts";

const kit: GameKit<CubesView> = {
  skills: SKILLS,
  bot: (random, skill) => new CubesBot(random, skill),
  // The server alone keeps the score, under any netcode.
  measure: ({ result }) => result.fields,
};

export default kit;

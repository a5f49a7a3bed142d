import type { CubesView } from "../../client/net/games/cubes.ts";
import { CubesBot } from "../bots/cubes.ts";
import { SKILLS } from "../bots/strokes.ts";
import type { GameKit } from "./kit.ts";

const kit: GameKit<CubesView> = {
  skills: SKILLS,
  bot: (random, skill) => new CubesBot(random, skill),
  // The server alone keeps the score, under any netcode.
  measure: ({ result }) => result.fields,
};

export default kit;

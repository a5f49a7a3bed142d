import type { BalloonView } from "../../client/net/games/balloon.ts";
import { BalloonBot } from "../bots/balloon.ts";
import { SKILLS } from "../bots/strokes.ts";
import type { GameKit } from "./kit.ts";

const kit: GameKit<BalloonView> = {
  skills: SKILLS,
  bot: (random, skill) => new BalloonBot(random, skill),
  // The server alone keeps the score, under any netcode.
  measure: ({ result }) => result.fields,
};

export default kit;

import { oneOf } from "../../core/error.ts";
import { type Game, pickGame } from "../../gamekit/game.ts";
import { GAMES } from "../../rooms/index.ts";
import type { Games } from "../plan/expand.ts";
import { settle } from "../../gamekit/room/settings.ts";

/** Has the games check a plan. The bots' skills are checked only where `skillsOf` knows them. */
export function gameChecks(
  skillsOf?: (game: string) => readonly string[] | undefined,
  known: readonly Game[] = GAMES,
  find: (written: string) => Game = (name) => pickGame(known, name),
): Games {
  const checks: Games["checks"] = (given) => {
    const { name, room } = find(given);
    const { game } = new room();
    return {
      name,
      seats: (seats) => settle(game, { seats, seed: 1 }).seats,
      setting: (setting, seats) => void settle(game, { ...setting, seats, seed: 1 }),
      skill: (skill) => void oneOf("skill", skill, skillsOf?.(name) ?? [skill]),
    };
  };
  return { known, checks };
}

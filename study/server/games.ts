import { oneOf } from "../../core/error.ts";
import { GAME_NAMES, type GameName } from "../../rooms/index.ts";
import type { Games } from "../plan/expand.ts";
import { ROOMS } from "../../rooms/catalogue.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";
import { settle } from "../../gamekit/room/settings.ts";

/** Has our games check a plan. The bots' skills are checked only where `skillsOf` knows them. */
export function gameChecks(skillsOf?: (game: GameName) => readonly string[] | undefined): Games {
  return (given) => {
    const name = oneOf("game", given, GAME_NAMES);
    const { game }: GameRoom = new ROOMS[name]();
    return {
      seats: (seats) => settle(game, { seats, seed: 1 }).seats,
      setting: (setting, seats) => void settle(game, { ...setting, seats, seed: 1 }),
      skill: (skill) => void oneOf("skill", skill, skillsOf?.(name) ?? [skill]),
    };
  };
}

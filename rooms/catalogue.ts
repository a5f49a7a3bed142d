import type { GameName } from "../games/catalogue.ts";
import { FireRoom } from "./fire.ts";
import type { GameRoom } from "./game/room.ts";
import { RaceRoom } from "./race.ts";

export const ROOMS = {
  fire: FireRoom,
  race: RaceRoom,
} satisfies Record<GameName, new () => GameRoom>;

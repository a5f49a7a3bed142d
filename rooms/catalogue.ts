import type { GameName } from "../games/catalogue.ts";
import { FireRoom } from "./fire.ts";
import type { GameRoom } from "./game/room.ts";

export const ROOMS = {
  fire: FireRoom,
} satisfies Record<GameName, new () => GameRoom>;

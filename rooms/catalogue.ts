import type { GameName } from "../games/catalogue.ts";
import { BalloonRoom } from "./balloon.ts";
import { CubesRoom } from "./cubes.ts";
import { FireRoom } from "./fire.ts";
import type { GameRoom } from "./game/room.ts";
import { RaceRoom } from "./race.ts";
import { RingRoom } from "./ring.ts";
import { ThresholdRoom } from "./threshold.ts";

export const ROOMS = {
  fire: FireRoom,
  race: RaceRoom,
  balloon: BalloonRoom,
  cubes: CubesRoom,
  ring: RingRoom,
  threshold: ThresholdRoom,
} satisfies Record<GameName, new () => GameRoom>;

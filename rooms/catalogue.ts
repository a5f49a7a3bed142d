import type { GameName } from "./index.ts";
import { BalloonRoom } from "./balloon/room.ts";
import { CubesRoom } from "./cubes/room.ts";
import { FireRoom } from "./fire/room.ts";
import type { GameRoom } from "../gamekit/room/room.ts";
import { RaceRoom } from "./race/room.ts";
import { RingRoom } from "./ring/room.ts";
import { ThresholdRoom } from "./threshold/room.ts";

export const ROOMS = {
  fire: FireRoom,
  race: RaceRoom,
  balloon: BalloonRoom,
  cubes: CubesRoom,
  ring: RingRoom,
  threshold: ThresholdRoom,
} satisfies Record<GameName, new () => GameRoom>;

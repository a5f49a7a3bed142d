import { logger, matchMaker } from "@colyseus/core";
import { Random } from "../../core/random.ts";
import { gameOfRoom } from "../../gamekit/define.ts";
import type { Game } from "../../gamekit/game.ts";
import type { FillSeat } from "../../gamekit/room/deployment.ts";
import { findGame } from "../../rooms/index.ts";
import { loadKit } from "../games/index.ts";
import { MemoryClient } from "../virtual/client.ts";
import { drive } from "../../gamekit/bots/drive.ts";

/** Plays a seat with a bot in the server's own process, through the same client and link as a person. */
export async function fillSeat(game: string | Game, reservation: Parameters<FillSeat>[1], seed: string): Promise<void> {
  // A room gives only its game's name, so the definition of a user's own game is found by the room's class.
  const room = matchMaker.getLocalRoomById(reservation.roomId);
  const kit = await loadKit(findGame(typeof game === "string" ? (gameOfRoom(room?.constructor) ?? game) : game));
  const client = await kit.open(await new MemoryClient().consumeSeatReservation(reservation));
  const random = new Random(seed);
  drive(client, kit.bot(random), { phase: random.uniform(), onError: (error) => logger.error("A bot failed:", error) });
}

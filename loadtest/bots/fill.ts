import { logger } from "@colyseus/core";
import { Random } from "../../core/random.ts";
import type { FillSeat } from "../../gamekit/room/deployment.ts";
import { loadKit } from "../games/index.ts";
import { MemoryClient } from "../virtual/client.ts";
import { drive } from "../../gamekit/bots/drive.ts";

/** Plays a seat with a bot in the server's own process, through the same client and link as a person. */
export const fillSeat: FillSeat = async (game, reservation, seed) => {
  const kit = await loadKit(game);
  const client = await kit.open(await new MemoryClient().consumeSeatReservation(reservation));
  const random = new Random(seed);
  drive(client, kit.bot(random), { phase: random.uniform(), onError: (error) => logger.error("A bot failed:", error) });
};

// The tapes of one load test: which links each is played on, and its recording.
import { defineRoom } from "@colyseus/core";
import { Random } from "../../../core/random.ts";
import { drive } from "../../../gamekit/bots/drive.ts";
import type { Game } from "../../../gamekit/game.ts";
import type { GameRoom } from "../../../gamekit/room/room.ts";
import { impairRoom, type Link } from "../../../impairment/index.ts";
import { loadKit } from "../../games/index.ts";
import { linkAt, type Plan } from "../options.ts";
import { type Part, recordParts } from "./tape.ts";

/** One room's play. A part fits only the link on which it was played, so the tape has those too. Both are by seat. */
export interface Tape {
  parts: Part[];
  links: (Link | undefined)[];
}

/** A room that has played this much of a longer run is replaced. */
const LONGEST_TAPE_S = 90;
/** The first room plays through the ramp, which may take longer than was planned. */
const SPARE_S = 10;
/** Steps of this size spread any number of draws evenly from 0 to 1, so a few tapes follow the links' weights. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export const tapeCount = ({ rooms, fullRooms, links }: Plan): number =>
  Math.min(rooms - fullRooms, links.length > 1 ? 6 : 2);

/** It takes over the process's timers, so nothing else may run meanwhile. */
export async function recordTape(game: Game, plan: Plan, index: number): Promise<Tape> {
  const kit = await loadKit(game);
  const links: Tape["links"] = [];
  const failures: unknown[] = [];
  const parts = await recordParts({
    room: defineRoom(game.room, { playersChoose: true }),
    options: { bots: false, private: true, seed: plan.seed, ...plan.joinOptions },
    lengthMs: 1000 * Math.min(plan.rampS + plan.durationS + SPARE_S, LONGEST_TAPE_S),
    prepare(room) {
      const seats = plan.clients ?? (room as GameRoom).settings.seats;
      for (let i = 0; i < seats; i++) links.push(linkAt(plan, i + 1, ((index * seats + i + 0.5) * GOLDEN) % 1));
      return seats;
    },
    async play(room, seat) {
      const random = new Random(plan.seed).fork(`tape ${index} seat ${seat}`);
      const link = links[seat - 1];
      if (link !== undefined) impairRoom(room, link, { seed: String(random.uniform()) });
      const onError = (error: unknown): void => void failures.push(error);
      drive(await kit.open(room), kit.bot(random), { phase: random.uniform(), onError });
    },
  });
  if (failures.length > 0) throw failures[0];
  return { parts, links };
}

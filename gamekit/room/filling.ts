import type { Client } from "@colyseus/core";
import { LagroomError } from "../../core/error.ts";
import type { GameState } from "../../schema/game.ts";
import type { FillSeat } from "./deployment.ts";
import type { Seating } from "./seating.ts";

/** As much of `GameRoom` as is needed here. */
interface FilledRoom {
  state: GameState;
  clients: readonly Client[];
  settings: { seed: number };
}

/** Decides when a room's empty seats get bots: when they are wanted, a person is there, and the process has some. */
export class BotFilling {
  #wanted: boolean;

  /** Without `fillSeat` the deployment has no bots. */
  constructor(
    readonly room: FilledRoom,
    readonly seating: Seating,
    readonly fillSeat: FillSeat | undefined,
    wanted: boolean,
  ) {
    this.#wanted = wanted;
    room.state.bots = fillSeat !== undefined;
  }

  /** Notes that a player wants bots, for this and every later `fill`. */
  ask(): void {
    if (!this.fillSeat) throw new LagroomError("This server has no bots.");
    this.#wanted = true;
  }

  /** Puts bots in the empty seats, or waits until another room gives some up. */
  fill(): void {
    const { room, seating, fillSeat } = this;
    const { bots, motion } = seating;
    const seats = bots.unclaimed(seating.emptySeats);
    const hasPeople = [...room.clients, ...motion.players.map(({ client }) => client)].some((it) => !bots.has(it));
    const needed = fillSeat !== undefined && this.#wanted && hasPeople && seats.length > 0;
    room.state.botsBusy = needed && !bots.capacity.hasBots(seats.length);
    if (room.state.botsBusy) bots.capacity.awaitBots(() => this.fill());
    else if (needed) void bots.add(seats, fillSeat, room.settings.seed, () => seating.update());
  }
}

import { type Client, CloseCode, logger, type Room } from "@colyseus/core";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import type { GameState } from "../../schema/game.ts";
import { NAME_LENGTH } from "../../schema/page.ts";
import type { MotionPlugin } from "../plugins/motion.ts";
import type { Bots } from "./bots.ts";

const MOST_SPECTATORS = 16;

const joinOptions = z.object({
  // Control characters and those that reorder text have no place in a name.
  name: z
    .string()
    .max(NAME_LENGTH)
    .transform((name) => name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "").trim())
    .optional(),
  seat: z.int().min(1).optional(),
  spectate: z.boolean().optional(),
  link: z.unknown().optional(),
});

/** What a client may say as it joins. Other keys are left to the deployment's own `onAuth`. */
export type JoinOptions = z.output<typeof joinOptions>;

export function parseJoin(options: unknown): JoinOptions {
  return parse("join options", joinOptions, options === true ? {} : (options ?? {}));
}

/** Who sits where. A bot keeps a seat warm, and gives it up to any person. */
export class Seating {
  #listed = true;

  constructor(
    readonly room: Room<{ state: GameState }>,
    readonly motion: MotionPlugin,
    readonly bots: Bots,
  ) {}

  get emptySeats(): number[] {
    return Array.from({ length: this.room.state.seats }, (_, i) => i + 1).filter((seat) => !this.motion.player(seat));
  }

  /** Keeps matchmaking from sending anyone here. The room's id still works. */
  unlist(): void {
    this.#listed = false;
  }

  seatFor(client: Client, options: unknown): number {
    const { seat: wanted, spectate } = parseJoin(options);
    const { seats, spectators } = this.room.state;
    if (spectate && spectators >= MOST_SPECTATORS)
      throw new LagroomError(`This room has ${MOST_SPECTATORS} spectators already.`);
    if (spectate) return 0;
    if (wanted !== undefined && wanted > seats)
      throw new LagroomError(`There is no seat ${wanted}. Choose from 1 to ${seats}.`);
    const yielding = this.bots.has(client) ? [] : this.motion.players.filter((player) => this.bots.has(player.client));
    const seat = [...this.emptySeats, ...yielding.map((player) => player.seat)].find(
      (free) => free === (wanted ?? free),
    );
    if (seat === undefined)
      throw new LagroomError(wanted ? `Seat ${wanted} is taken.` : "This room is full. You can still watch.");
    const bot = this.motion.player(seat)?.client;
    if (bot) this.dismiss(bot);
    return seat;
  }

  dismiss(client: Client): void {
    this.motion.unseat(client);
    client.leave(CloseCode.CONSENTED);
  }

  /**
   * Matchmaking fills the seats that no person has. A room with none is hidden instead of locked, since a locked room
   * would turn spectators away too. Bots do not stay on alone.
   */
  async update(): Promise<void> {
    const { room, motion } = this;
    const people = motion.players.filter(({ client }) => !this.bots.has(client)).length;
    const spectators = room.clients.filter((client) => !motion.playerOf(client) && !this.bots.has(client)).length;
    room.state.spectators = spectators;
    if (people + spectators === 0)
      for (const bot of room.clients.filter((client) => this.bots.has(client))) this.dismiss(bot);
    const hidden = !this.#listed || people >= room.state.seats;
    const maxClients = room.state.seats + this.bots.size + (hidden ? MOST_SPECTATORS + 1 : spectators);
    // Most callers do not wait, and a driver that is down must not end the process.
    await room.setMatchmaking({ private: hidden, maxClients }).catch((error: unknown) => logger.error(error));
  }
}

import { type Client, CloseCode, logger, matchMaker, type Room } from "@colyseus/core";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import type { GameState } from "../../schema/game.ts";
import { NAME_LENGTH } from "../../schema/page.ts";
import type { MotionPlugin } from "../plugins/motion.ts";
import type { FillSeat } from "./settings.ts";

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
  /** Each bot's seat, by session id, from its reservation on. */
  readonly #bots = new Map<string, number>();
  #listed = true;

  constructor(
    readonly room: Room<{ state: GameState }>,
    readonly motion: MotionPlugin,
  ) {}

  isBot({ sessionId }: Client): boolean {
    return this.#bots.has(sessionId);
  }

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
    const yielding = this.isBot(client) ? [] : this.motion.players.filter((player) => this.isBot(player.client));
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

  async fill(fillSeat: FillSeat, seed: number): Promise<void> {
    const { room } = this;
    const seats = this.emptySeats.filter((seat) => ![...this.#bots.values()].includes(seat));
    for (const seat of seats) this.#bots.set(`reserving ${seat}`, seat);
    await this.update();
    for (const seat of seats) {
      let sessionId = `reserving ${seat}`;
      try {
        const reservation = await matchMaker.reserveSeatFor(await matchMaker.getRoomById(room.roomId), {
          seat,
          name: `Bot ${seat}`,
        });
        this.#bots.delete(sessionId);
        this.#bots.set((sessionId = reservation.sessionId), seat);
        fillSeat(room.state.game as Parameters<FillSeat>[0], reservation, `${seed}/${seat}`).catch((error: unknown) =>
          this.#fail(sessionId, error),
        );
      } catch (error) {
        this.#fail(sessionId, error);
      }
    }
  }

  left({ sessionId }: Client): void {
    this.#bots.delete(sessionId);
  }

  /**
   * Matchmaking fills the seats that no person has. A room with none is hidden instead of locked, since a locked room
   * would turn spectators away too. Bots do not stay on alone.
   */
  async update(): Promise<void> {
    const { room, motion } = this;
    const people = motion.players.filter(({ client }) => !this.isBot(client)).length;
    const spectators = room.clients.filter((client) => !motion.playerOf(client) && !this.isBot(client)).length;
    room.state.spectators = spectators;
    if (people + spectators === 0)
      for (const bot of room.clients.filter((client) => this.isBot(client))) this.dismiss(bot);
    const hidden = !this.#listed || people >= room.state.seats;
    const maxClients = room.state.seats + this.#bots.size + (hidden ? MOST_SPECTATORS + 1 : spectators);
    await room.setMatchmaking({ private: hidden, maxClients });
  }

  #fail(sessionId: string, error: unknown): void {
    // A person may have taken the seat meanwhile, or the room may have closed.
    if (this.#bots.delete(sessionId) && this.emptySeats.length > 0 && this.room.clients.length > 0)
      logger.warn("A bot could not join:", error);
  }
}

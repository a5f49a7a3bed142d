import { type Client, CloseCode, Deferred, logger, type Room } from "@colyseus/core";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import type { GameState } from "../../schema/game.ts";
import { NAME_LENGTH } from "../../schema/page.ts";
import type { MotionPlugin } from "../../plugins/motion/plugin.ts";
import type { Player } from "../../plugins/motion/player.ts";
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
  /** A secret of the client's own making. Joining with it again takes back a seat that is being kept. */
  seatKey: z.string().min(16).max(64).optional(),
  spectate: z.boolean().optional(),
  link: z.unknown().optional(),
});

/** What a client may say as it joins. Other keys are left to the deployment's own `onAuth`. */
export type JoinOptions = z.output<typeof joinOptions>;

export function parseJoin(options: unknown): JoinOptions {
  return parse("join options", joinOptions, options === true ? {} : (options ?? {}));
}

/** Who sits where. A bot gives its seat up to any person. */
export class Seating {
  #listed = true;
  /** The seat keys, and the reconnections that are awaited, both by session id. */
  readonly #keys = new Map<string, string>();
  readonly #kept = new Map<string, Deferred<Client>>();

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
    const { seat: wanted, seatKey, spectate } = parseJoin(options);
    const { seats, spectators } = this.room.state;
    if (spectate && spectators >= MOST_SPECTATORS)
      throw new LagroomError(`This room has ${MOST_SPECTATORS} spectators already.`);
    if (spectate) return 0;
    if (wanted !== undefined && wanted > seats)
      throw new LagroomError(`There is no seat ${wanted}. Choose from 1 to ${seats}.`);
    if (seatKey) this.#keys.set(client.sessionId, seatKey);
    const own = this.motion.players.find(
      ({ seat, connected, client: { sessionId } }) =>
        seatKey && !connected && this.#keys.get(sessionId) === seatKey && seat === (wanted ?? seat),
    );
    if (own) return this.#giveBack(own, client);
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

  /** Waits for a dropped client, and tells the others for how long. */
  keep(client: Client, keptS: number): void {
    const { room, motion } = this;
    const seat = motion.playerOf(client)?.seat;
    if (seat) room.state.keptUntilMs.set(String(seat), motion.nowMs + keptS * 1000);
    motion.patchSoon();
    const waiting = room.allowReconnection(client, keptS);
    // A client that never finished joining is not waited for, and gets a plain promise that is already rejected.
    if (waiting instanceof Deferred) this.#kept.set(client.sessionId, waiting);
    waiting.then(
      () => this.#kept.delete(client.sessionId),
      () => undefined,
    );
  }

  /** Frees the seat of a client who is gone for good. Returns whether the room had waited for them in vain. */
  release(client: Client): boolean {
    this.motion.unseat(client);
    this.#keys.delete(client.sessionId);
    return this.#kept.delete(client.sessionId);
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

  /** The player is back under a new session, so their old one ends without emptying the seat. */
  #giveBack({ seat, client: old }: Player, client: Client): number {
    this.motion.unseat(old);
    this.#kept.get(old.sessionId)?.reject(false);
    for (const played of this.room.state.played)
      if (played.sessionId === old.sessionId) played.sessionId = client.sessionId;
    return seat;
  }
}

import type { Client } from "@colyseus/core";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { SMALL_ROOM } from "../../netcode/ranks.ts";
import { PlayerState, type SharedState } from "../../schema/shared.ts";
import { type MotionOptions, seatSchema } from "./options.ts";
import { Player } from "./player.ts";

/** Someone in a crowd always has a new round trip, and each would be a patch for everyone. So they go together, this often. */
const CROWD_RTTS_MS = 2000;

/** Who sits where, and who is away. A client without a seat is a spectator. */
export class Seats {
  /** In seat order. It is a new array after each change. */
  players: Player[] = [];
  readonly #bySession = new Map<string, Player>();
  #rttsShownMs = -Infinity;

  constructor(readonly options: { seats: number } & Pick<MotionOptions, "seatFor">) {}

  player(seat: number): Player | undefined {
    return this.players.find((player) => player.seat === seat);
  }

  playerOf(client: Client): Player | undefined {
    return this.#bySession.get(client.sessionId);
  }

  /** Seats a client, if there is a seat for it. `former` is what it had before a development server restarted. */
  take(shared: SharedState, client: Client, options: unknown, former?: Pick<PlayerState, "seat" | "name">): void {
    const { seats, seatFor } = this.options;
    let seat =
      former && !this.player(former.seat)
        ? former.seat
        : (parse("seat from seatFor", seatSchema, seatFor?.(client, options)) ?? 1);
    if (!seatFor) while (this.player(seat)) seat++;
    if (seat < 1 || seat > seats) return;
    if (this.player(seat)) throw new LagroomError(`Seat ${seat} is taken.`);
    const state = new PlayerState({ seat, name: former?.name ?? "" });
    shared.players.set(client.sessionId, state);
    this.#bySession.set(client.sessionId, new Player(client, state));
    this.#sort();
  }

  free(shared: SharedState, { sessionId }: Client): void {
    const player = this.#bySession.get(sessionId);
    if (player) player.connected = false;
    this.#bySession.delete(sessionId);
    shared.players.delete(sessionId);
    this.#sort();
  }

  drop(client: Client): void {
    const player = this.playerOf(client);
    if (player?.client === client) player.connected = player.state.connected = false;
  }

  reconnect(client: Client): void {
    const player = this.playerOf(client);
    if (!player) return;
    player.client = client;
    player.connected = player.state.connected = true;
  }

  /** Marks the players who are disconnected or silent as away, and shows a crowd's round trips when they are due. */
  markAway(nowMs: number): void {
    const due = nowMs - this.#rttsShownMs >= CROWD_RTTS_MS;
    if (due) this.#rttsShownMs = nowMs;
    for (const player of this.players) {
      if (due && player.inCrowd) player.showRtt();
      const away = !player.connected || player.link.silent(nowMs);
      if (away !== player.away) player.away = player.state.away = away;
    }
  }

  #sort(): void {
    this.players = [...this.#bySession.values()].sort((a, b) => a.seat - b.seat);
    for (const player of this.players) player.inCrowd = this.players.length > SMALL_ROOM + 1;
  }
}

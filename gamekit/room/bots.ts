import { type Client, logger, matchMaker, type Room } from "@colyseus/core";
import type { GameState } from "../../schema/game.ts";
import type { Capacity } from "./capacity.ts";
import type { FillSeat } from "./deployment.ts";

/** A room's bots, each from the moment that it is asked for. */
export class Bots {
  /** Each bot's seat, by session id. */
  readonly #seats = new Map<string, number>();

  constructor(
    readonly room: Room<{ state: GameState }>,
    readonly capacity: Capacity,
  ) {}

  get size(): number {
    return this.#seats.size;
  }

  has({ sessionId }: Client): boolean {
    return this.#seats.has(sessionId);
  }

  /** Those of `seats` to which no bot is on its way. */
  unclaimed(seats: number[]): number[] {
    const claimed = [...this.#seats.values()];
    return seats.filter((seat) => !claimed.includes(seat));
  }

  /** The bots are counted at once, and join after `prepare` has raised the room's limit of clients. */
  async add(seats: number[], fillSeat: FillSeat, seed: number, prepare: () => Promise<void>): Promise<void> {
    const { room } = this;
    for (const seat of seats) this.#seats.set(`reserving ${seat}`, seat);
    this.capacity.useBots(this.size);
    await prepare();
    for (const seat of seats) {
      let sessionId = `reserving ${seat}`;
      try {
        const reservation = await matchMaker.reserveSeatFor(await matchMaker.getRoomById(room.roomId), {
          seat,
          name: `Bot ${seat}`,
        });
        this.#seats.delete(sessionId);
        this.#seats.set((sessionId = reservation.sessionId), seat);
        fillSeat(room.state.game, reservation, `${seed}/${seat}`).catch((error: unknown) =>
          this.#fail(sessionId, error),
        );
      } catch (error) {
        this.#fail(sessionId, error);
      }
    }
  }

  /** Lets the bots past the room's `onAuth`, which guards against people. A bot has no credentials to show it. */
  exemptFromAuth(): void {
    const { room } = this;
    const { onAuth } = room;
    room.onAuth = (client, options: unknown, context) =>
      this.has(client) || onAuth.call(room, client, options, context);
  }

  remove(sessionId: string): void {
    if (this.#seats.delete(sessionId)) this.capacity.useBots(this.size);
  }

  #fail(sessionId: string, error: unknown): void {
    // A bot whose seat a person took meanwhile has been removed already, and a room may have closed.
    if (this.#seats.has(sessionId) && this.room.clients.length > 0) logger.warn("A bot could not join:", error);
    this.remove(sessionId);
  }
}

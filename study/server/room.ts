import { randomUUID } from "node:crypto";
import { type Client, CloseCode, defineRoom, matchMaker, type RegisteredHandler } from "@colyseus/core";
import { LagroomError } from "../../core/error.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import type { Game } from "../../gamekit/game.ts";
import { findGame } from "../../rooms/index.ts";
import { STUDY_ROOM } from "../../schema/study.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";

/** What the study's own process shows to create a room. No client has one. */
const tickets = new Set<unknown>();

/** A game's room that only a study can create. */
export function defineStudyRoom(game: string | Game, datagrams = false): RegisteredHandler {
  const Base = findGame(game).room as new () => { onCreate(options: object): Promise<void> };
  const room = class extends Base {
    override async onCreate({ ticket }: { ticket?: unknown }): Promise<void> {
      if (!tickets.delete(ticket)) throw new LagroomError("Only a study can create this room.");
      await super.onCreate({ private: true, bots: false });
    }
  };
  return defineRoom(room as unknown as new () => GameRoom, { datagrams });
}

/** Creates a study's room in this process, where its data folder is. */
export async function createStudyRoom(): Promise<GameRoom> {
  const ticket = randomUUID();
  tickets.add(ticket);
  const { roomId } = await matchMaker.handleCreateRoom(STUDY_ROOM, { ticket });
  const room = matchMaker.getLocalRoomById(roomId) as GameRoom;
  room.autoDispose = false;
  room.trials.automatic = false;
  room.trials.blind = true;
  return room;
}

export interface Door {
  /** The seat that a key opens: 0 to watch, undefined for none. */
  seatOf(key: unknown): number | undefined;
  interrupted(kind: "reconnect" | "left", seat: number): void;
}

/** Lets each participant into their own seat, without a name, and nobody else into the room. */
export class AdmissionPlugin extends LagroomPlugin {
  override readonly pluginName = "admission";
  readonly #seats = new Map<string, number>();

  constructor(readonly door: Door) {
    super();
  }

  protected override joined(client: Client, given: unknown): void {
    const options = (typeof given === "object" && given !== null ? given : {}) as Record<string, unknown>;
    const seat = this.door.seatOf(options.key);
    if (seat === undefined) throw new LagroomError("This room belongs to a study. Open the link that you were given.");
    for (const key of Object.keys(options)) delete options[key];
    Object.assign(options, seat === 0 ? { spectate: true } : { seat });
    if (seat === 0) return;
    // A page that was reloaded cannot reconnect, and would find its seat kept for its former self.
    const { motion } = this.room as GameRoom;
    const former = motion.player(seat)?.client;
    if (former) {
      this.left(former);
      motion.unseat(former);
      former.leave(CloseCode.CONSENTED);
    }
    this.#seats.set(client.sessionId, seat);
  }

  protected override reconnected({ sessionId }: Client): void {
    const seat = this.#seats.get(sessionId);
    if (seat) this.door.interrupted("reconnect", seat);
  }

  protected override left({ sessionId }: Client): void {
    const seat = this.#seats.get(sessionId);
    this.#seats.delete(sessionId);
    if (seat) this.door.interrupted("left", seat);
  }
}

import type { Room } from "@colyseus/core";
import type { GameRoom } from "../../gamekit/room/room.ts";
import { load, type Version } from "../versions.ts";
import { loadBlocksRoom, PLAYERS } from "./blocks.ts";
import type { Play } from "./play.ts";

/** One of our rooms, as it is measured. */
export interface Subject {
  /** A game's name, or `blocks`. */
  game: string;
}

interface LoadedSubject {
  Room: new () => Room;
  /** Sets a new room up in the same way for a recording and its replays. Returns how many play. */
  prepare(room: Room, seed: number): number;
  /** Apart, so that a server never loads bots or their physics. */
  loadBot(): Promise<Play>;
}

/** Of the release, only the fire room and `blocks` can be loaded. */
export async function loadSubject({ game }: Subject, version: Version = "lagroom"): Promise<LoadedSubject> {
  if (game === "blocks") {
    return {
      Room: await loadBlocksRoom(version),
      prepare: () => PLAYERS,
      loadBot: async () => (await import("./thrower.ts")).loadThrower(version),
    };
  }
  const exported = (await load(version, ".")) as Record<string, unknown>;
  return {
    Room: exported[`${game[0]!.toUpperCase()}${game.slice(1)}Room`] as new () => Room,
    prepare(created, seed) {
      const room = created as GameRoom;
      room.configure({ seed });
      room.trials.rules.countdownS = 0;
      return room.settings.seats;
    },
    async loadBot() {
      const { loadKit, drive } = await load(version, "./loadtest");
      const kit = await loadKit(game);
      return async (room, random, onFrame) =>
        drive(await kit.open(room), kit.bot(random), { phase: random.uniform(), onFrame });
    },
  };
}

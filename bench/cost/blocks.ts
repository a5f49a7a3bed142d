// A crowded room: a plain `Room` with `AuthorityPlugin`, and a patch of blocks for each
// player. The example itself imports the built package, whose classes are not those that the benchmark drives.
import type { Room } from "@colyseus/core";
import { add, vec, type Vec3 } from "../../schema/vector.ts";
import { load, type Version } from "../versions.ts";

export const PLAYERS = 16;
export const BODIES = 200;
const RING_M = 7;
const ROW = 4;
const APART_M = 0.4;

/** The patches lie in a ring. */
export function patchOf(seat: number): Vec3 {
  const angle = (2 * Math.PI * seat) / PLAYERS;
  return vec(RING_M * Math.cos(angle), 0, RING_M * Math.sin(angle));
}

export async function loadBlocksRoom(version: Version): Promise<new () => Room> {
  const { definePlugins, Room } = await load(version, "@colyseus/core");
  const { Encoder, schema, t } = await load(version, "@colyseus/schema");
  const { AuthorityPlugin, SharedState } = await load(version, ".");
  // The release's guide asks for this, or Colyseus warns at each join.
  if (version === "release") Encoder.BUFFER_SIZE = 64 * 1024;
  const BlocksState = schema({ shared: t.ref(SharedState) }, "BlocksState");
  return class BlocksRoom extends Room {
    override state = new BlocksState();
    readonly #authority = new AuthorityPlugin();
    override plugins = definePlugins([this.#authority]);

    override onCreate(): void {
      for (let i = 0; i < BODIES; i++) {
        const place = Math.floor(i / PLAYERS);
        const offset = vec(((place % ROW) - 1.5) * APART_M, 0.1, (Math.floor(place / ROW) - 1.5) * APART_M);
        this.#authority.add(`block ${i}`, { kind: "block", position: add(patchOf(i % PLAYERS), offset) });
      }
    }
  };
}

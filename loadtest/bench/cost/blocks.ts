// The room of examples/blocks at a larger size: a plain `Room` with `AuthorityPlugin`, and a stack for each player.
import { definePlugins, Room } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { AuthorityPlugin } from "../../../rooms/plugins/authority.ts";
import { SharedState } from "../../../schema/shared.ts";
import { add, vec, type Vec3 } from "../../../schema/vector.ts";

export const PLAYERS = 16;
export const BODIES = 200;
const RING_M = 7;
const STACK_WIDTH = 4;

/** The stacks stand in a ring. */
export function stackOf(seat: number): Vec3 {
  const angle = (2 * Math.PI * seat) / PLAYERS;
  return vec(RING_M * Math.cos(angle), 0, RING_M * Math.sin(angle));
}

/** This many bodies outgrow Colyseus's buffer for a full state, which then warns at each join. */
export function enlargeBuffers(): void {
  Encoder.BUFFER_SIZE = 32 * 1024;
}

const BlocksState = schema({ shared: t.ref(SharedState) }, "BlocksState");

export class BlocksRoom extends Room {
  override state = new BlocksState();
  readonly #authority = new AuthorityPlugin();
  override plugins = definePlugins([this.#authority]);

  override onCreate(): void {
    for (let i = 0; i < BODIES; i++) {
      const place = Math.floor(i / PLAYERS);
      const offset = vec(((place % STACK_WIDTH) - 1.5) * 0.22, 0.1 + Math.floor(place / STACK_WIDTH) * 0.2, 0);
      this.#authority.add(`block ${i}`, { kind: "block", position: add(stackOf(i % PLAYERS), offset) });
    }
  }
}

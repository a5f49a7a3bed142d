import type { Writable } from "node:stream";
import { type Client, Protocol } from "@colyseus/core";
import { COPIED, copyOfPatch } from "./patch-copy.ts";
import { Shadow, shadow } from "./shadow.ts";

/** Only the sockets of `ws` can join writes. */
const socketOf = (ref: Client["ref"]): Writable | null | undefined => (ref as { _socket?: Writable | null })._socket;

/** Runs `send`, so that all that it sends over each of these connections leaves in one write. */
export function inOneWrite(refs: readonly Client["ref"][], send: () => void): void {
  for (const ref of refs) socketOf(ref)?.cork();
  try {
    send();
  } finally {
    for (const ref of refs) socketOf(ref)?.uncork();
  }
}

/** Keeps one client's patches back, and later sends them in one write. A server's CPU goes by the write. */
export class Batch {
  /** Whether patches wait. Any other message sends those that are waiting first, so the order never changes. */
  holding = false;
  readonly #patches: Uint8Array[] = [];
  readonly #raw: Shadow<Client, "raw">;
  /** A reconnect points the old client at the new socket, which must not get the old one's patches. */
  readonly #ref: Client["ref"];

  constructor(readonly client: Client) {
    this.#ref = client.ref;
    const raw = (this.#raw = new Shadow(client, "raw"));
    raw.cover((data, options, sent) => {
      if (this.holding && data[0] === Protocol.ROOM_STATE_PATCH) return void this.#patches.push(copyOfPatch(data));
      this.#release();
      raw.original.call(client, data, options, sent);
    });
    const { original: leave } = shadow(client, "leave", (code, reason): void => {
      this.#release();
      leave(code, reason);
    });
  }

  /** Sends the patches that wait, and then whatever `more` sends. */
  send(more?: () => void): void {
    inOneWrite([this.#ref], () => {
      this.#release();
      more?.();
    });
  }

  #release(): void {
    if (this.#patches.length === 0) return;
    const { client } = this;
    for (const patch of this.#patches.splice(0))
      if (client.ref === this.#ref) this.#raw.original.call(client, patch, COPIED);
  }
}

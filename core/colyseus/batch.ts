import type { Writable } from "node:stream";
import { type Client, Protocol } from "@colyseus/core";
import { shadow } from "./shadow.ts";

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

let last: { patch: Uint8Array; copy: Uint8Array } | undefined;

/** Patches share one buffer, so one that waits is copied. Each client is given the same view of it, and one copy serves all. */
function copyOf(patch: Uint8Array): Uint8Array {
  if (last?.patch !== patch) last = { patch, copy: Buffer.from(patch) };
  return last.copy;
}

/** Keeps one client's patches back, and later sends them in one write. A server's CPU goes by the write. */
export class Batch {
  /** Whether patches wait. Any other message sends those that are waiting first, so the order never changes. */
  holding = false;
  readonly #patches: Uint8Array[] = [];
  readonly #raw: Client["raw"];
  /** A reconnect points the old client at the new socket, which must not get the old one's patches. */
  readonly #ref: Client["ref"];

  constructor(readonly client: Client) {
    this.#ref = client.ref;
    this.#raw = shadow(client, "raw", (data, options, sent): void => {
      if (this.holding && data[0] === Protocol.ROOM_STATE_PATCH) return void this.#patches.push(copyOf(data));
      this.#release();
      this.#raw(data, options, sent);
    }).original;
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
    for (const patch of this.#patches.splice(0)) if (this.client.ref === this.#ref) this.#raw(patch);
  }
}

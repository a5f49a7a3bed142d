import type { Client } from "@colyseus/core";
import { quote } from "../../core/error.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import { refuse } from "./refusals.ts";

/** The close code of a client that broke a limit. It is not invited back. */
export const OVER_LIMIT = 4100;

const MESSAGES_PER_S = 400;
/** A stalled link releases its messages all at once. */
const BURST = 4000;
const UNREAD_BYTES = 1_000_000;

/** Keeps one client from taking the process's time or memory. */
export class GuardPlugin extends LagroomPlugin {
  override readonly pluginName = "guard";

  protected override attached(): void {
    // Without this handler, Colyseus ends the process when an unknown type has a long name.
    this.room.onMessage("*", (client, type) =>
      refuse(client, { reason: "unknown-message", message: `This room has no message ${quote(type)}.` }),
    );
  }

  protected override joined(client: Client): void {
    const socket = client.ref as Client["ref"] & { bufferedAmount?: number; terminate?(): void };
    let allowance = BURST;
    let countedMs = performance.now();
    socket.on("message", () => {
      if (--allowance > 0) return;
      const nowMs = performance.now();
      allowance = Math.min(BURST, allowance + ((nowMs - countedMs) * MESSAGES_PER_S) / 1000);
      countedMs = nowMs;
      if (allowance < 0)
        this.room.kickClient(client.sessionId, OVER_LIMIT, `Over ${MESSAGES_PER_S} messages a second.`);
    });

    const raw = client.raw.bind(client);
    client.raw = (data, options, sent) => {
      // Patches share one buffer, which is overwritten while a slow reader's copy still waits to be sent.
      if ((socket.bufferedAmount ?? 0) <= UNREAD_BYTES) return raw(Buffer.from(data), options, sent);
      // A closing handshake would wait behind everything that is unread.
      socket.terminate?.();
    };
  }

  protected override reconnected(client: Client): void {
    this.joined(client);
  }
}

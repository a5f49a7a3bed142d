import type { Client } from "@colyseus/core";
import { LagroomPlugin } from "../../core/plugin.ts";

/** The close code of a client that broke a limit. It is not invited back. */
export const OVER_LIMIT = 4100;

const MESSAGES_PER_S = 400;
/** A stalled link releases its messages all at once. */
const BURST = 4000;
const UNREAD_BYTES = 1_000_000;

/** Keeps one client from ending the process, or taking its time or memory. `MotionPlugin` adds it to a room. */
export class GuardPlugin extends LagroomPlugin {
  override readonly pluginName = "guard";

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

    // A close reason holds 123 bytes. Colyseus puts an unknown message's type in one, and a longer one ends the process.
    const leave = client.leave.bind(client);
    client.leave = (code, reason) => leave(code, reason && Buffer.from(reason).toString("utf8", 0, 120));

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

import type { EventEmitter } from "node:events";
import { type Client, ClientState } from "@colyseus/core";
import { LagroomPlugin } from "../../core/plugin.ts";
import { shadow } from "../../impairment/shadow.ts";
import { isReadable } from "./frames.ts";
import { refuse } from "./refusals.ts";

type Socket = EventEmitter & { bufferedAmount?: number };

/** The close code of a client that broke a limit. It is not invited back. */
export const OVER_LIMIT = 4100;

/** Unless the room sets a higher `maxMessagesPerSecond`. */
const MESSAGES_PER_S = 400;
/** A larger message counts as several. */
const MESSAGE_BYTES = 250;
/** A stalled link releases its messages all at once, so a client may save up this long. */
const BURST_S = 10;
const UNREAD_BYTES = 1_000_000;
const JOIN_LIMIT_S = 60;
const REASON_BYTES = 120;

/** Keeps one client from ending the process, or taking its time or memory. `MotionPlugin` adds it to a room. */
export class GuardPlugin extends LagroomPlugin {
  override readonly pluginName = "guard";

  protected override joined(client: Client): void {
    const socket: Socket = client.ref;
    let expelled = false;
    const expel = (reason: string): void => {
      if (expelled) return;
      expelled = true;
      // The room may be in the middle of a loop over its clients.
      queueMicrotask(() => {
        if (this.room.clients.includes(client)) this.room.kickClient(client.sessionId, OVER_LIMIT, reason);
      });
    };

    const spend = this.#allowance(expel);
    const { original: emit } = shadow(socket, "emit", (event, ...args: unknown[]): boolean => {
      if (event !== "message") return emit(event, ...args);
      const frame = Buffer.isBuffer(args[0]) ? args[0] : Buffer.from(args[0] as ArrayBuffer);
      spend(frame.length);
      if (expelled) return false;
      if (isReadable(frame)) return emit(event, ...args);
      refuse(client, { reason: "malformed", message: "A message could not be decoded." });
      return false;
    });

    const { original: raw } = shadow(client, "raw", (data, options, sent): void => {
      // Patches share one buffer, which is overwritten while a slow reader's copy still waits to be sent.
      if ((socket.bufferedAmount ?? 0) <= UNREAD_BYTES) raw(Buffer.from(data), options, sent);
      else expel(`Over ${UNREAD_BYTES} bytes were left unread.`);
    });

    // A close reason holds 123 bytes. Colyseus puts an unknown message's type in one, and a longer one ends the process.
    const { original: leave } = shadow(client, "leave", (code, reason): void =>
      leave(code, reason && Buffer.from(reason).toString("utf8", 0, REASON_BYTES)),
    );

    // Until a client acknowledges its join, it holds a seat and Colyseus keeps every message for it.
    this.room.clock.setTimeout(() => {
      if (client.state === ClientState.JOINING) expel(`The join was not acknowledged within ${JOIN_LIMIT_S} s.`);
    }, JOIN_LIMIT_S * 1000);
  }

  protected override reconnected(client: Client): void {
    this.joined(client);
  }

  /** Returns a function that charges for a message of so many bytes. */
  #allowance(overspent: (reason: string) => void): (bytes: number) => void {
    const { maxMessagesPerSecond } = this.room;
    const perS = maxMessagesPerSecond === Infinity ? MESSAGES_PER_S : Math.max(MESSAGES_PER_S, maxMessagesPerSecond);
    let left = perS * BURST_S;
    let countedMs = performance.now();
    return (bytes) => {
      left -= Math.max(1, bytes / MESSAGE_BYTES);
      if (left >= 0) return;
      // The clock is read only when the allowance has run out.
      const nowMs = performance.now();
      left += perS * Math.min(BURST_S, (nowMs - countedMs) / 1000);
      countedMs = nowMs;
      if (left < 0) overspent(`Over ${perS} messages or ${perS * MESSAGE_BYTES} bytes a second.`);
    };
  }
}

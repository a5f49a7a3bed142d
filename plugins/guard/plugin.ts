import type { EventEmitter } from "node:events";
import { type Client, ClientState, Protocol } from "@colyseus/core";
import { LagroomPlugin } from "../../core/plugin.ts";
import { scheduler } from "../../core/scheduler.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { Backlog } from "./backlog.ts";
import { isReadable } from "../../core/colyseus/frames.ts";
import { refuse } from "./refusals.ts";

/** The close code of a client that broke a limit. It is not invited back. */
export const OVER_LIMIT = 4100;

/** A client may send this many messages a second, unless the room sets a higher `maxMessagesPerSecond`. */
const MESSAGES_PER_S = 400;
/** A larger message counts as several. */
const MESSAGE_BYTES = 250;
/** A stalled link releases its messages all at once, so a client may save up this long. */
const BURST_S = 10;
const JOIN_LIMIT_S = 60;
const REASON_BYTES = 120;

/** Keeps one client from ending the process, or taking its time or memory. `MotionPlugin` adds it to a room. */
export class GuardPlugin extends LagroomPlugin {
  override readonly pluginName = "guard";

  protected override joined(client: Client): void {
    const socket: EventEmitter = client.ref;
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

    const backlog = new Backlog(client, expel);
    const { original: raw } = shadow(client, "raw", (data, options, sent): void => {
      backlog.measure();
      // Patches share one buffer, which is overwritten while a slow reader's copy still waits to be sent.
      // Colyseus has already copied a message of bytes.
      raw(data[0] === Protocol.ROOM_DATA_BYTES ? data : Buffer.from(data), options, sent);
      backlog.measure();
    });

    // A close reason holds 123 bytes. Colyseus puts an unknown message's type in one, and a longer one ends the process.
    const { original: leave } = shadow(client, "leave", (code, reason): void =>
      leave(code, reason && Buffer.from(reason).toString("utf8", 0, REASON_BYTES)),
    );

    // Until a client acknowledges its join, it holds a seat and Colyseus keeps every message for it.
    // The timer's turns are counted, so that a stall of the server is not held against the client.
    let waitedS = 0;
    const stopWaiting = scheduler.every(1000, () => {
      if (client.state !== ClientState.JOINING || expelled) stopWaiting();
      else if (++waitedS >= JOIN_LIMIT_S) expel(`The join was not acknowledged within ${JOIN_LIMIT_S} s.`);
    });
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

import { type Client, ClientState } from "@colyseus/core";
import { LagroomPlugin } from "../../core/plugin.ts";
import { scheduler } from "../../core/scheduler.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { Inspector } from "./inspector.ts";

/** The close code of a client that broke a limit. It is not invited back. */
export const OVER_LIMIT = 4100;

const JOIN_LIMIT_S = 60;
const REASON_BYTES = 120;

/** Keeps one client from ending the process, or taking its time or memory. `MotionPlugin` adds it to a room. */
export class GuardPlugin extends LagroomPlugin {
  override readonly pluginName = "guard";

  protected override joined(client: Client): void {
    const inspector = new Inspector(client, this.room.maxMessagesPerSecond, (reason) =>
      // The room may be in the middle of a loop over its clients.
      queueMicrotask(() => {
        if (this.room.clients.includes(client)) this.room.kickClient(client.sessionId, OVER_LIMIT, reason);
      }),
    );

    // A close reason holds 123 bytes. Colyseus puts an unknown message's type in one, and a longer one ends the process.
    const { original: leave } = shadow(client, "leave", (code, reason): void =>
      leave(code, reason && Buffer.from(reason).toString("utf8", 0, REASON_BYTES)),
    );

    // Until a client acknowledges its join, it holds a seat and Colyseus keeps every message for it.
    // The timer's turns are counted, so that a stall of the server is not held against the client.
    let waitedS = 0;
    const stopWaiting = scheduler.every(1000, () => {
      if (client.state !== ClientState.JOINING || inspector.expelled) stopWaiting();
      else if (++waitedS >= JOIN_LIMIT_S) inspector.expel(`The join was not acknowledged within ${JOIN_LIMIT_S} s.`);
    });
  }

  protected override reconnected(client: Client): void {
    this.joined(client);
  }
}

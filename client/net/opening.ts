// The wait for a room to answer a new session, and the reasons for which it may not.
import type { Room } from "@colyseus/sdk";
import { listen } from "../../core/colyseus/sdk.ts";
import { Teardown } from "../../core/events.ts";
import { check, rule } from "../../core/check.ts";
import { LagroomError, quote } from "../../core/error.ts";
import { scheduler } from "../../core/scheduler.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { PROTOCOL, ProtocolError, protocolMismatch, UNSTATED_PROTOCOL, WRONG_PROTOCOL } from "../../schema/protocol.ts";
import type { SharedState } from "../../schema/shared.ts";

const SYNC_LIMIT_MS = 20_000;
/** The state comes as one message, ahead of the first pong. That of 2000 bodies takes over a minute on the slowest preset. */
const DOWNLOAD_LIMIT_MS = 120_000;
const NEEDS_PLUGIN =
  "It needs MotionPlugin, AuthorityPlugin or SyncPlugin, and `shared: t.ref(SharedState)` in its state.";

const isRoom = rule(
  (value) => typeof (value as Partial<Room> | undefined)?.onStateChange === "function",
  "give the room that the SDK has joined",
);

/** Whether the room has a state that has yet to come. Until then it is empty, or has the defaults of the client's own class. */
function awaitsState(room: Room): boolean {
  const state = room.state as { shared?: SharedState } | null | undefined;
  return state?.shared ? !state.shared.protocol : !!state && Object.values(state).every((value) => value === undefined);
}

/** `start` makes the session, and calls `synced` once its clock is set, with whether the room has this client's protocol. */
export function opening<Opened>(
  room: Room,
  start: (synced: (session: Opened, understood: boolean) => void) => void,
): Promise<Opened> {
  return new Promise((resolve, reject) => {
    check("room", isRoom, room);
    const name = quote(room.name);
    const startMs = performance.now();
    let awaitedMs = startMs;
    const cancel = scheduler.every(1000, (dueMs) => {
      if (awaitsState(room) && dueMs - startMs < DOWNLOAD_LIMIT_MS) awaitedMs = dueMs;
      if (dueMs - awaitedMs < SYNC_LIMIT_MS) return;
      fail(`Room ${name} does not answer. ${NEEDS_PLUGIN}`);
      void room.leave();
    });
    const fail = (why: string, Kind = LagroomError): void => {
      cancel();
      reject(new Kind(why));
    };
    // Colyseus names a message that has no handler as it closes the connection, or in an error in development mode.
    const noticeMissingPlugin = (_code: number, reason?: string): void => {
      if (reason?.includes(`"${MESSAGE.clock}"`)) fail(`Room ${name} has none of Lagroom's plugins. ${NEEDS_PLUGIN}`);
    };
    const teardown = new Teardown();
    teardown.add(
      cancel,
      listen(room.onError, noticeMissingPlugin),
      listen(room.onLeave, (code, reason) => {
        noticeMissingPlugin(code, reason);
        if (code === WRONG_PROTOCOL && reason) fail(reason, ProtocolError);
        else fail(`The room closed the connection (${reason || code}).`);
      }),
    );
    start((session, understood) => {
      teardown.run();
      if (understood) return resolve(session);
      // A later server would have closed the connection. One that answers has not checked the protocol.
      fail(protocolMismatch(PROTOCOL, UNSTATED_PROTOCOL), ProtocolError);
      void room.leave();
    });
  });
}

import type { Room } from "@colyseus/sdk";
import type { Undo } from "../events.ts";
import { requirePart } from "./missing.ts";

type Connection = Room["connection"];

/**
 * Listens to one of an SDK room's signals, such as `onLeave`. The SDK's own `remove` skips a listener when it is called
 * during the signal, and removes somebody else's when it is called twice.
 */
export function listen<Listener>(
  signal: (listener: Listener) => { handlers: Listener[] },
  listener: NoInfer<Listener>,
): Undo {
  const emitter = signal(listener);
  requirePart(Array.isArray(emitter?.handlers), "the handlers of a room's signal");
  return () => void (emitter.handlers = emitter.handlers.filter((other) => other !== listener));
}

/** The functions by which a socket gives the room its frames and its close. The object lasts through reconnects. */
export function socketEvents({ events }: Connection): Connection["events"] {
  requirePart(events, "connection.events");
  return events;
}

/** The present socket of a connection over WebSocket. */
export function socketOf({ transport }: Connection): WebSocket {
  const { ws } = transport as { ws?: WebSocket };
  requirePart(ws, "connection.transport.ws");
  return ws;
}

/** Gives a connection that has not yet connected a transport of our own. */
export function replaceTransport(
  connection: Connection,
  create: (events: Connection["events"]) => Connection["transport"],
): void {
  requirePart("transport" in connection, "connection.transport");
  connection.transport = create(socketEvents(connection));
}

import type { Room } from "@colyseus/sdk";
import type { Undo } from "../events.ts";
import { requirePart } from "./missing.ts";
import { shadow } from "./shadow.ts";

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

/** The present socket of a connection, if its transport has one. */
export const socketOf = ({ transport }: Connection): object | undefined => (transport as { ws?: object }).ws;

/** Gives a connection that has not yet connected a transport of our own. */
export function replaceTransport(
  connection: Connection,
  create: (events: Connection["events"]) => Connection["transport"],
): void {
  requirePart("transport" in connection, "connection.transport");
  connection.transport = create(socketEvents(connection));
}

/** Returns the message that `write` has the SDK encode, and keeps it from being sent. */
export function captureSend(connection: Connection, write: () => void): Uint8Array {
  let message = new Uint8Array();
  const { lift } = shadow(connection, "send", (data) => void (message = new Uint8Array(data)));
  try {
    write();
  } finally {
    lift();
  }
  return message;
}

/** Has a room read a message, which passes nothing that has been laid over its connection. */
export function dispatch(room: Room, data: Uint8Array): void {
  const reader = room as unknown as { onMessageCallback?(event: { data: Uint8Array }): void };
  requirePart(reader.onMessageCallback, "Room.onMessageCallback");
  reader.onMessageCallback({ data });
}

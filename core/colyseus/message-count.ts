// A room enforces `maxMessagesPerSecond` with a count that it keeps on each client.
import { type Client, type ClientPrivate, Room } from "@colyseus/core";
import { requireUse } from "./missing.ts";

requireUse(Room, "_numMessagesLastSecond");
requireUse(Room, "_messageCountResetsAt");

/** Holds the count above or below any limit. Once it is above, it stays there, and the room throws the client out. */
export function pinMessageCount(client: Client, overLimit: boolean): void {
  const counted = client as Client & ClientPrivate;
  counted._messageCountResetsAt = Infinity;
  if (counted._numMessagesLastSecond !== Infinity) counted._numMessagesLastSecond = overLimit ? Infinity : -Infinity;
}

/** Lets the room count again, unless it is about to throw the client out. */
export function unpinMessageCount(client: Client): void {
  const counted = client as Client & ClientPrivate;
  if (counted._numMessagesLastSecond === -Infinity) counted._messageCountResetsAt = counted._numMessagesLastSecond = 0;
}

/** Takes back the count of the message that is being read, since it only wraps others. */
export function uncountMessage(client: Client): void {
  const counted = client as Client & ClientPrivate;
  counted._numMessagesLastSecond = (counted._numMessagesLastSecond ?? 0) - 1;
}

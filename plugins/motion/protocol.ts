import type { Client, Room } from "@colyseus/core";
import { protocolOf } from "../../schema/clock.ts";
import { PROTOCOL, protocolMismatch, WRONG_PROTOCOL } from "../../schema/protocol.ts";

const accepted = new WeakSet<Client>();

/**
 * Checks the protocol in a connection's first ping, and closes the connection if it is not the server's. Join options
 * cannot carry it, since a developer's own code joins the room. Returns whether the client may stay.
 */
export function checkProtocol(room: Room, client: Client, ping: Uint8Array): boolean {
  if (accepted.has(client)) return true;
  const protocol = protocolOf(ping);
  if (protocol === PROTOCOL) accepted.add(client);
  else room.kickClient(client.sessionId, WRONG_PROTOCOL, protocolMismatch(protocol, PROTOCOL));
  return protocol === PROTOCOL;
}

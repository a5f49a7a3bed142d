// Both ends must have one protocol, which matters where a page is cached or bundled apart from its server. The server
// checks a client's first ping. A 0.1.0 server checks nothing, so the client notices that `state.shared.protocol` is
// missing, and leaves. Later protocols must keep the ping's last byte, that field and the close code.
import { LagroomError } from "../core/error.ts";

/** The version of the wire protocol. Raise it in a release that changes the messages, the frames or the shared state. */
export const PROTOCOL = 2;
/** Lagroom 0.1.0 states no version, and counts as this one. */
export const UNSTATED_PROTOCOL = 1;
/** The close code of a client whose protocol is not the server's. */
export const WRONG_PROTOCOL = 4101;

/** The two ends have different protocols, so trying again will not help. */
export class ProtocolError extends LagroomError {}

/** Says which side to update. It must fit in the 123 bytes of a WebSocket's close reason. */
export function protocolMismatch(client: number, server: number): string {
  return client < server
    ? `This client is out of date (protocol ${client}, server ${server}). Reload the page, or update colyseus-lagroom in the client.`
    : `The server is out of date (protocol ${server}, client ${client}). Its operator must update colyseus-lagroom there.`;
}

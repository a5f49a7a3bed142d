// The datagram channel beside a room's socket, as everything above it sees it. docs/motion.md describes it.

/** An open path that may lose, repeat and reorder what it is given. WebRTC's is one, and WebTransport's could be. */
export interface Channel {
  /** It must copy the bytes, and drop them if they cannot leave now. */
  send(datagram: Uint8Array): void;
  close(): void;
}

export type Receive = (datagram: Uint8Array) => void;

/** A socket that brings a channel of its own, and so needs no WebRTC. The in-memory ones do. */
export interface ChannelSocket {
  openChannel?(receive: Receive): Channel;
}

/** Colyseus's code for a message of bytes, repeated here so that this file loads nothing of Colyseus. */
export const BYTES_CODE = 17;
/** Each datagram is a Colyseus message of this type, so a connection's guard and link can take it as any other. */
export const DATAGRAM_TYPE = 124;
export const LARGEST_DATAGRAM_BYTES = 1150;

export const isDatagram = (frame: Uint8Array): boolean => frame[0] === BYTES_CODE && frame[1] === DATAGRAM_TYPE;

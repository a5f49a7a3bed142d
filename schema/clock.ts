// The clock's messages are the most frequent after samples, so they are bare 64-bit floats and need no parser.
// They are big-endian. A client pings each second, and a ping of `sentMs` alone opens a session and starts the stream
// afresh.
import { PROTOCOL, UNSTATED_PROTOCOL } from "./protocol.ts";

/** The client's clock, then the last pong's room time and age, from which the server too can time the round trip. */
export type Ping = [sentMs: number] | [sentMs: number, echoMs: number, heldMs: number];
export type Pong = [sentMs: number, roomMs: number];

const TIME_BYTES = 8;

export function packTimes(times: Ping | Pong): Uint8Array {
  const bytes = new Uint8Array(TIME_BYTES * times.length);
  const view = new DataView(bytes.buffer);
  times.forEach((timeMs, i) => view.setFloat64(TIME_BYTES * i, timeMs));
  return bytes;
}

/** A ping ends in one byte, the client's protocol. Every later protocol must keep that, so that any two can tell. */
export const packPing = (ping: Ping, protocol = PROTOCOL): Uint8Array => Uint8Array.of(...packTimes(ping), protocol);

export const protocolOf = (ping: Uint8Array): number =>
  ping.length % TIME_BYTES === 1 ? ping.at(-1)! : UNSTATED_PROTOCOL;

/** NaN where the message is too short to hold that time. */
export function timeAt({ buffer, byteOffset, length }: Uint8Array, index: number): number {
  const at = TIME_BYTES * index;
  return at + TIME_BYTES <= length ? new DataView(buffer, byteOffset).getFloat64(at) : NaN;
}

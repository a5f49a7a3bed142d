// The clock's messages are the most frequent after samples, so they are bare 64-bit floats and need no parser.
// They are big-endian. A client pings each second, and a ping of `sentMs` alone opens a session and starts the stream
// afresh.
import { PROTOCOL, UNSTATED_PROTOCOL } from "./protocol.ts";

/** The client's clock, then the last pong's room time and age, from which the server too can time the round trip. */
export type Ping = [sentMs: number] | [sentMs: number, echoMs: number, heldMs: number];
export type Pong = [sentMs: number, roomMs: number];

const TIME_BYTES = 8;

/** Times pass through here, since a view of a small array's own memory is slow to make. */
const scratch = new Uint8Array(TIME_BYTES);
const view = new DataView(scratch.buffer);

export function packTimes(times: Ping | Pong): Uint8Array {
  const bytes = new Uint8Array(TIME_BYTES * times.length);
  for (let at = 0; at < bytes.length; at += TIME_BYTES) {
    view.setFloat64(0, times[at / TIME_BYTES]!);
    for (let i = 0; i < TIME_BYTES; i++) bytes[at + i] = scratch[i]!;
  }
  return bytes;
}

/** A ping ends in one byte, the client's protocol. Every later protocol must keep that, so that any two can tell. */
export const packPing = (ping: Ping, protocol = PROTOCOL): Uint8Array => Uint8Array.of(...packTimes(ping), protocol);

export const protocolOf = (ping: Uint8Array): number =>
  ping.length % TIME_BYTES === 1 ? ping.at(-1)! : UNSTATED_PROTOCOL;

/** NaN where the message is too short to hold that time. */
export function timeAt(bytes: Uint8Array, index: number): number {
  const at = TIME_BYTES * index;
  if (at + TIME_BYTES > bytes.length) return NaN;
  for (let i = 0; i < TIME_BYTES; i++) scratch[i] = bytes[at + i]!;
  return view.getFloat64(0);
}

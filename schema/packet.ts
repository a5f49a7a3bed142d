// The packets of a connection that has a datagram channel. An end that has received a datagram sends its messages in
// two new ways, until the connection ends:
// - Frames, pings and pongs are loose. Each goes in a packet, on the channel, on the WebSocket, or on both, and is
//   ignored unless its serial is the newest.
// - Any other is numbered: the whole Colyseus message is the payload of a type 122 on the WebSocket, and both ends
//   count these from 0, which is empty. Packets may bring copies, and each is read once, in order, from whichever comes
//   first. So are the frames that go with an act, which thus keeps its time and pose. Colyseus's own pings, and a
//   client's requests and inputs, stay as they were.
//
// A packet's numbers are big-endian. It has `count` (1 byte); `quietMs` in steps of 20, up to 127, plus 128 if `lossy`
// (1); `read` (2); and the count of copies (1). Each copy follows, as its number (4), length (2) and message. A loose
// message comes last, after its `serial` (2), which rises from 1, and its `after` (2).
import { BYTES_CODE, LARGEST_DATAGRAM_BYTES } from "../core/channel.ts";
import { MalformedError } from "./bits.ts";

/** A message that the socket carries too, with its place among the socket's numbered messages. */
export interface Copy {
  number: number;
  message: Uint8Array;
}

/** A message that is worth having only while it is the newest: a frame of samples, a ping or a pong. */
export interface Loose {
  serial: number;
  /** It must not be read until this many numbered messages have been. */
  after: number;
  message: Uint8Array;
}

/** `count` travels as its low 8 bits, and `read`, `serial` and `after` as their low 16. */
export interface Packet {
  /** Rises with each datagram, so that the other end can see losses. */
  count: number;
  /** How long the sender has heard no datagram. */
  quietMs: number;
  /** Whether the sender has lately missed datagrams. */
  lossy: boolean;
  /** How many numbered messages the sender has read. */
  read: number;
  copies: Copy[];
  loose: Loose | undefined;
}

const TYPE_BYTES = 2;
const HEADER_BYTES = 5;
export const COPY_HEADER_BYTES = 6;
const LOOSE_HEADER_BYTES = 4;
/** What a datagram can hold of copies, with their headers, and of a loose message. */
export const ROOM_BYTES = LARGEST_DATAGRAM_BYTES - TYPE_BYTES - HEADER_BYTES - LOOSE_HEADER_BYTES;
const QUIET_STEP_MS = 20;
const LOSSY = 0x80;

/** Every packet is written here. It has space for a loose message that is too large for a datagram. */
const buffer = new Uint8Array(4096);
const view = new DataView(buffer.buffer);

/** How far one 16-bit counter is ahead of another. */
export const ahead = (a: number, b: number): number => ((a - b) << 16) >> 16;

/** Returns a Colyseus message of this type, which the next call overwrites. */
export function writePacket(type: number, { count, quietMs, lossy, read, copies, loose }: Packet): Uint8Array {
  buffer[0] = BYTES_CODE;
  buffer[1] = type;
  buffer[2] = count;
  buffer[3] = Math.min(LOSSY - 1, quietMs / QUIET_STEP_MS) | (lossy ? LOSSY : 0);
  view.setUint16(4, read);
  buffer[6] = copies.length;
  let at = TYPE_BYTES + HEADER_BYTES;
  for (const { number, message } of copies) {
    view.setUint32(at, number);
    view.setUint16(at + 4, message.length);
    buffer.set(message, at + COPY_HEADER_BYTES);
    at += COPY_HEADER_BYTES + message.length;
  }
  if (!loose) return buffer.subarray(0, at);
  view.setUint16(at, loose.serial);
  view.setUint16(at + 2, loose.after);
  buffer.set(loose.message, at + LOOSE_HEADER_BYTES);
  return buffer.subarray(0, at + LOOSE_HEADER_BYTES + loose.message.length);
}

/** Reads a message's payload. The packet's messages are views of it. Throws `MalformedError`. */
export function readPacket(bytes: Uint8Array): Packet {
  const short = (at: number): number => (bytes[at]! << 8) | bytes[at + 1]!;
  const copies: Copy[] = [];
  let at = HEADER_BYTES;
  while (copies.length < bytes[4]! && at <= bytes.length) {
    const from = at + COPY_HEADER_BYTES;
    const to = from + short(at + 4);
    copies.push({ number: short(at) * 2 ** 16 + short(at + 2), message: bytes.subarray(from, to) });
    at = to;
  }
  const rest = bytes.length - at;
  if (rest !== 0 && rest <= LOOSE_HEADER_BYTES) throw new MalformedError("a packet is cut short");
  return {
    count: bytes[0]!,
    quietMs: (bytes[1]! & ~LOSSY) * QUIET_STEP_MS,
    lossy: bytes[1]! >= LOSSY,
    read: short(2),
    copies,
    loose:
      rest === 0
        ? undefined
        : { serial: short(at), after: short(at + 2), message: bytes.subarray(at + LOOSE_HEADER_BYTES) },
  };
}

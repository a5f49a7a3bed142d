// The clock's messages are the most frequent after samples, so they are bare 64-bit floats and need no parser.

/** The client's clock; then the last pong's room time and how long ago it came, so that the server can time it too. */
export type Ping = [sentMs: number] | [sentMs: number, echoMs: number, heldMs: number];
export type Pong = [sentMs: number, roomMs: number];

const TIME_BYTES = 8;

export function packTimes(times: Ping | Pong): Uint8Array {
  const bytes = new Uint8Array(TIME_BYTES * times.length);
  const view = new DataView(bytes.buffer);
  times.forEach((timeMs, i) => view.setFloat64(TIME_BYTES * i, timeMs));
  return bytes;
}

/** NaN where the message is too short to hold that time. */
export function timeAt({ buffer, byteOffset, length }: Uint8Array, index: number): number {
  const at = TIME_BYTES * index;
  return at + TIME_BYTES <= length ? new DataView(buffer, byteOffset).getFloat64(at) : NaN;
}

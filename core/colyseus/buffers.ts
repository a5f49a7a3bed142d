// A room encodes its state into two buffers of `Encoder.BUFFER_SIZE`. When the whole state outgrows its one, Colyseus
// warns and encodes it twice, at every join. That size belongs to the host, and is every room's, so it is left alone.
import type { Room } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";

interface Serializer {
  fullEncodeBuffer?: Uint8Array;
  encoder?: { sharedBuffer: Uint8Array };
}

/** Makes room for `bytes` of state in this room's own buffers, beside what the host has allowed for. */
export function reserveState(room: Room, bytes: number): void {
  const serializer = (room as unknown as { _serializer: Serializer })._serializer;
  const { fullEncodeBuffer, encoder } = serializer;
  // A few bodies fit in what any room has to spare.
  if (!fullEncodeBuffer || !encoder || bytes < Encoder.BUFFER_SIZE / 8) return;
  const grown = (buffer: Uint8Array): Uint8Array => {
    if (buffer.length >= Encoder.BUFFER_SIZE + bytes) return buffer;
    const larger = new Uint8Array(Encoder.BUFFER_SIZE + Math.ceil(1.5 * bytes));
    larger.set(buffer);
    return larger;
  };
  serializer.fullEncodeBuffer = grown(fullEncodeBuffer);
  encoder.sharedBuffer = grown(encoder.sharedBuffer);
}

import { channelOf, type Sample, zeros } from "./sample.ts";

/** A frame starts with its number and its length in bytes. A sample starts with its time, channel and count of values. */
const FRAME_HEAD = 8;
const [TIME, CHANNEL, COUNT, VALUES] = [0, 8, 12, 16];
const FIRST_SLOT_BYTES = 256;

/**
 * The samples of the last frames that one end has read, against which later ones may be coded. They lie in one block of
 * memory: as objects they would live just long enough for the garbage collector to copy each of them twice.
 */
export class Bases {
  /** Each frame has a slot, at its number modulo `frames`. The slots grow to fit the largest frame. */
  #slotBytes = FIRST_SLOT_BYTES;
  #slots: DataView;

  /** `frames` is a power of two. */
  constructor(readonly frames: number) {
    this.#slots = new DataView(new ArrayBuffer(frames * FIRST_SLOT_BYTES));
  }

  keep(frame: number, samples: readonly Sample[]): void {
    let bytes = FRAME_HEAD;
    for (const { values } of samples) bytes += VALUES + 4 * values.length;
    while (bytes > this.#slotBytes) this.#grow();
    const slots = this.#slots;
    let at = (frame & (this.frames - 1)) * this.#slotBytes;
    slots.setInt32(at, frame, true);
    slots.setInt32(at + 4, bytes, true);
    at += FRAME_HEAD;
    for (const { seat, track, timeMs, values } of samples) {
      slots.setFloat64(at + TIME, timeMs, true);
      slots.setInt32(at + CHANNEL, channelOf(seat, track), true);
      slots.setInt32(at + COUNT, values.length, true);
      at += VALUES;
      for (let i = 0; i < values.length; i++, at += 4) slots.setInt32(at, values[i]!, true);
    }
  }

  /** A copy of the last sample of a seat's track in a frame, if that frame is still kept. */
  find(frame: number, seat: number, track: number): Sample | undefined {
    const slots = this.#slots;
    const start = (frame & (this.frames - 1)) * this.#slotBytes;
    if (slots.getInt32(start, true) !== frame) return undefined;
    const [channel, end] = [channelOf(seat, track), start + slots.getInt32(start + 4, true)];
    let found = 0;
    for (let at = start + FRAME_HEAD; at < end; at += VALUES + 4 * slots.getInt32(at + COUNT, true))
      if (slots.getInt32(at + CHANNEL, true) === channel) found = at;
    if (found === 0) return undefined;
    const values = zeros(slots.getInt32(found + COUNT, true));
    for (let i = 0; i < values.length; i++) values[i] = slots.getInt32(found + VALUES + 4 * i, true);
    return { seat, track, timeMs: slots.getFloat64(found + TIME, true), values };
  }

  clear(): void {
    new Uint8Array(this.#slots.buffer).fill(0);
  }

  #grow(): void {
    const [old, size] = [new Uint8Array(this.#slots.buffer), this.#slotBytes];
    const grown = new Uint8Array(2 * old.length);
    for (let at = 0; at < old.length; at += size) grown.set(old.subarray(at, at + size), 2 * at);
    this.#slots = new DataView(grown.buffer);
    this.#slotBytes = 2 * size;
  }
}

// Frames of samples, both ways, over a link that may lose, repeat or reorder them. Each frame acknowledges the other
// end's, and a sample is coded only against one that has been acknowledged. docs/protocol.md has the format.
import { Bases } from "./bases.ts";
import { BitReader, BitWriter, MalformedError } from "./bits.ts";
import { Channels } from "./channels.ts";
import { canFollow, readSample, readTrack, type Sample, type TieredSample, writeSample } from "./sample.ts";

export { roundTime, type Sample } from "./sample.ts";

/** A frame takes no more samples past either limit, so it fits in a datagram. */
const FULL_BYTES = 900;
export const SAMPLES_PER_FRAME = 64;
/** How many frames each end remembers. */
const WINDOW = 32;
/** A sample says how many frames back its base is, or this if it has none. */
const KEY = WINDOW - 1;
/** The most frames that one acknowledgement covers. */
const LONGEST_RUN = 15;
/** The sender's budget waits for answers, so this much is not left without one. */
const UNANSWERED_BYTES = 3000;
const NUMBER_MASK = 0xffff;
const ACK_MASK = 0xfff;
const SEAT_FOLLOWS = 0x80;

/** Every frame is written here, and is handed on before the next is begun. */
const buffer = new Uint8Array(2 * FULL_BYTES);
const bits = new BitWriter(8, buffer);
let serials = 0;
/** The latest codings, in a ring. Giving each an array of its own cost more than making it. */
const codings = new Uint8Array(2 ** 16);
const CODINGS_MASK = codings.length - 1;
let codedBytes = 0;

/** A sample that is ready to be sent. It keeps its last coding, which receivers that have the same base share. */
export class Outgoing implements TieredSample {
  /** Rises with each one that is made. */
  readonly serial = ++serials;
  readonly seat: number;
  readonly track: number;
  readonly timeMs: number;
  readonly values: number[];
  /** The serial of that coding's base, or 0 for a key. It is -1 until there is a coding. */
  #codedAgainst = -1;
  #codedAt = 0;
  #codedLength = 0;

  constructor(
    { seat, track, timeMs, values }: Sample,
    readonly tier = 0,
  ) {
    this.seat = seat;
    this.track = track;
    this.timeMs = timeMs;
    this.values = values;
  }

  /** Whether it can be coded against `base`. @internal */
  follows(base: Outgoing): boolean {
    return base.serial === this.#codedAgainst || canFollow(this, base);
  }

  /** @internal */
  append(base: Outgoing | undefined): void {
    const start = bits.length;
    const against = base?.serial ?? 0;
    if (this.#codedAgainst === against && codedBytes - this.#codedAt <= codings.length) {
      const from = this.#codedAt & CODINGS_MASK;
      for (let i = 0; i < this.#codedLength; i++) buffer[start + i] = codings[(from + i) & CODINGS_MASK]!;
      bits.length += this.#codedLength;
      return;
    }
    writeSample(bits, this, base);
    this.#codedAgainst = against;
    this.#codedAt = codedBytes;
    this.#codedLength = bits.length - start;
    for (let i = 0; i < this.#codedLength; i++) codings[(codedBytes + i) & CODINGS_MASK] = buffer[start + i]!;
    codedBytes += this.#codedLength;
  }
}

/** One end of a connection's stream. */
export class Stream {
  readonly #channels = new Channels<Outgoing>();
  readonly #bases = new Bases(WINDOW);
  #next = 0;
  /** The newest frame read, and how many in a row end with it. The run is 0 until there is one. */
  #newest = 0;
  #run = 0;
  #unanswered = 0;
  #unansweredBytes = 0;
  #acknowledged = -1;

  /** The number of the last frame written, counted from 0. @internal */
  get written(): number {
    return this.#next - 1;
  }

  /** The number of the newest frame that the other end has acknowledged. @internal */
  get acknowledged(): number {
    return this.#acknowledged;
  }

  /** Whether so many frames have come without an answer that one should be written, even with no samples. */
  get owesAnswer(): boolean {
    return this.#unanswered >= LONGEST_RUN - 3 || this.#unansweredBytes >= UNANSWERED_BYTES;
  }

  /** Forgets what the other end has and what it sent, since it may be a new one. */
  restart(): void {
    this.#channels.clear();
    this.#bases.clear();
    this.#run = this.#unanswered = 0;
  }

  /**
   * Writes at least one frame. `send` must copy the bytes, which the next frame of any stream overwrites. A `reliable`
   * frame is sure to arrive before later ones, so it serves as a base without waiting to be acknowledged.
   */
  write(samples: readonly Outgoing[], send: (frame: Uint8Array) => void, reliable = false): void {
    let from = 0;
    do {
      const number = this.#next++;
      bits.length = 0;
      bits.bits(number & NUMBER_MASK, 16);
      bits.bits(((this.#newest & ACK_MASK) << 4) | this.#run, 16);
      const end = Math.min(samples.length, from + SAMPLES_PER_FRAME);
      let to = from;
      for (let seat = 0; to < end && bits.length < FULL_BYTES; seat = samples[to++]!.seat)
        this.#append(samples, to, number, seat);
      if (reliable) this.#channels.confirm(number, number);
      // A frame that has left the window can be no base, and an end that never answers must not fill memory.
      else if (number - this.#acknowledged > WINDOW) this.#channels.confirm(number, number - WINDOW);
      if (number % WINDOW === 0) this.#channels.prune(number - WINDOW);
      this.#unanswered = this.#unansweredBytes = 0;
      from = to;
      send(buffer.subarray(0, bits.length));
    } while (from < samples.length);
  }

  /**
   * Returns a frame's samples. A frame that is repeated or has been overtaken gives
   * none, so samples are never out of order. Throws `MalformedError`, which costs no other frame.
   */
  read(bytes: Uint8Array): TieredSample[] {
    const reader = new BitReader(bytes, 8);
    const number = reader.bits(16);
    const ack = reader.bits(16);
    const samples: TieredSample[] = [];
    for (let seat = 0; !reader.done;) {
      if (samples.length === SAMPLES_PER_FRAME)
        throw new MalformedError(`a frame has over ${SAMPLES_PER_FRAME} samples`);
      const head = reader.bits(8);
      if (head & SEAT_FOLLOWS) seat = reader.bits(8);
      const back = head & KEY;
      const track = readTrack(reader);
      let base: Sample | undefined;
      if (back === 0) base = copyOf(lastOf(samples, seat, track));
      else if (back !== KEY) base = this.#bases.find((number - back) & NUMBER_MASK, seat, track);
      // This end has restarted, or the frame is very late. It is not acknowledged, so nothing comes to depend on it.
      if (!base && back !== KEY) return [];
      samples.push(readSample(reader, seat, track, (head >> 5) & 3, base));
    }
    if (!this.#accept(number, ack, bytes.length)) return [];
    this.#bases.keep(number, samples);
    return samples;
  }

  /** Acknowledges a frame without decoding it, for a client that draws nothing. */
  skim(bytes: Uint8Array): void {
    const reader = new BitReader(bytes, 8);
    this.#accept(reader.bits(16), reader.bits(16), bytes.length);
  }

  #append(samples: readonly Outgoing[], at: number, frame: number, seatBefore: number): void {
    const channels = this.#channels;
    const sample = samples[at]!;
    const channel = channels.of(sample);
    const back = channels.back(channel, frame);
    const known = back === 0 ? lastOf(samples, sample.seat, sample.track, at) : channels.base(channel);
    const base = known && back < KEY && sample.follows(known) ? known : undefined;
    const head = (sample.tier << 5) | (base ? back : KEY);
    if (sample.seat === seatBefore) bits.bits(head, 8);
    else bits.bits(((SEAT_FOLLOWS | head) << 8) | sample.seat, 16);
    sample.append(base);
    channels.send(channel, sample, frame);
  }

  /** Takes in a frame's header, and returns whether the frame is the newest so far. */
  #accept(number: number, ack: number, bytes: number): boolean {
    const ahead = (number - this.#newest) & NUMBER_MASK;
    if (this.#run > 0 && (ahead === 0 || ahead > NUMBER_MASK / 2)) return false;
    this.#run = ahead === 1 ? Math.min(LONGEST_RUN, this.#run + 1) : 1;
    this.#newest = number;
    this.#unanswered++;
    this.#unansweredBytes += bytes;
    const run = ack & LONGEST_RUN;
    if (run === 0) return true;
    this.#acknowledged = this.written - ((this.written - (ack >> 4)) & ACK_MASK);
    this.#channels.confirm(this.#acknowledged - run + 1, this.#acknowledged);
    return true;
  }
}

const copyOf = (sample: Sample | undefined): Sample | undefined => sample && { ...sample, values: [...sample.values] };

/** The last sample of a seat's track among those before `end`. */
function lastOf<T extends Sample>(
  samples: readonly T[],
  seat: number,
  track: number,
  end = samples.length,
): T | undefined {
  for (let i = end - 1; i >= 0; i--) {
    const sample = samples[i]!;
    if (sample.seat === seat && sample.track === track) return sample;
  }
  return undefined;
}

import type { Frame } from "../frame.ts";
import { Timeouts } from "./timeouts.ts";

/** What one packet holds on Ethernet. A larger frame still counts as one packet. */
const SEGMENT_BYTES = 1448;
/** The least window, in packets, once a retransmission has been acknowledged. */
const LEAST_WINDOW = 4;

/** A frame, as TCP keeps it until it has been acknowledged. */
export interface Piece {
  /** Once it has arrived, it may be in use for another message. */
  frame: Frame;
  /** Its place in the stream. */
  index: number;
  bytes: number;
  /** The number of the first packet that brought it through, or `Infinity`. */
  packet: number;
}

/** Neighbouring frames that travel in one packet. */
interface Segment {
  pieces: Piece[];
  /** The number and time of the packet in which it was last sent. */
  packet: number;
  sentMs: number;
  repeated: boolean;
  /** Whether the sender takes it for lost, and has yet to send it again. */
  lost: boolean;
}

const bytesOf = ({ pieces }: Segment): number => pieces.reduce((sum, { bytes }) => sum + bytes, 0);

/**
 * When Linux sends and repeats the frames of one direction. It has selective acknowledgements, RACK and tail loss probes
 * (RFC 8985), and time-outs. As under BBR, a loss narrows the window only until it has been mended.
 */
export class Sender {
  readonly #timeouts: Timeouts;
  readonly #unsent: Piece[] = [];
  /** What has been sent and not acknowledged, in the stream's order. */
  readonly #segments: Segment[] = [];
  /** How many of those are marked as lost. */
  #lost = 0;
  #packets = 0;
  #sentPieces = 0;
  /** The newest packet that is known to have arrived. */
  #acknowledged = 0;
  /** How many packets may be in flight. */
  #window = Infinity;
  /** A recovery lasts until the pieces before `endIndex` are acknowledged. `packet` was the last before it began. */
  #recovery: { endIndex: number; packet: number } | undefined;
  /** Only one probe is sent for the pieces before this. */
  #probedIndex = 0;
  #reorderAtMs = Infinity;
  #probeAtMs = Infinity;
  #timeoutAtMs = Infinity;

  /** `transmit` puts a packet on the link. Packets are numbered from 1. */
  constructor(
    roundTripMs: number,
    readonly transmit: (packet: number, pieces: Piece[], nowMs: number, repeated: boolean) => void,
  ) {
    this.#timeouts = new Timeouts(roundTripMs);
  }

  /** When `wake` must be called. */
  get nextMs(): number {
    return Math.min(this.#reorderAtMs, this.#probeAtMs, this.#timeoutAtMs);
  }

  write(piece: Piece, nowMs: number): void {
    this.#unsent.push(piece);
    this.#fillWindow(nowMs);
  }

  /** The link keeps packets in order, so the newest to have arrived stands for a whole selective acknowledgement. */
  acknowledge(packet: number, nowMs: number): void {
    if (packet <= this.#acknowledged) return;
    this.#acknowledged = packet;
    const firstIndex = this.#firstIndex;
    const arrivals = this.#concerned.filter(({ pieces }) => pieces.every((piece) => piece.packet <= packet));
    for (const segment of arrivals) this.#remove(this.#segments.indexOf(segment));
    const [oldest] = arrivals;
    if (oldest) this.#timeouts.measure(oldest.repeated ? this.#timeouts.roundTripMs : nowMs - oldest.sentMs);
    if (this.#recovery && this.#firstIndex >= this.#recovery.endIndex)
      [this.#recovery, this.#window] = [undefined, Infinity];
    if (this.#firstIndex > firstIndex) {
      this.#restartTimeout(nowMs);
      this.#planProbe(nowMs);
    }
    const arrived = arrivals.length;
    this.#markLost(nowMs);
    // In a recovery's first round trip a packet leaves only for one that has arrived, so a lost repeat can block them all.
    if (this.#recovery && arrived > 0)
      this.#window =
        packet > this.#recovery.packet ? Math.max(LEAST_WINDOW, this.#window + arrived) : this.#inFlight + arrived;
    this.#fillWindow(nowMs);
  }

  wake(nowMs: number): void {
    if (this.#reorderAtMs <= nowMs) this.#markLost(nowMs);
    else if (this.#probeAtMs <= nowMs) this.#probe(nowMs);
    else this.#timeOut(nowMs);
    this.#fillWindow(nowMs);
  }

  get #firstIndex(): number {
    return this.#segments[0]?.pieces[0]!.index ?? this.#sentPieces;
  }

  get #inFlight(): number {
    return this.#segments.length - this.#lost;
  }

  /** The segments that the acknowledgements so far can concern. A long link may have thousands more behind them. */
  get #concerned(): Segment[] {
    const end = this.#segments.findIndex(({ repeated, packet }) => !repeated && packet > this.#acknowledged);
    return this.#segments.slice(0, end < 0 ? Infinity : end);
  }

  #setLost(segment: Segment, lost: boolean): void {
    this.#lost += Number(lost) - Number(segment.lost);
    segment.lost = lost;
  }

  #remove(at: number): Segment {
    const segment = this.#segments.splice(at, 1)[0]!;
    this.#setLost(segment, false);
    return segment;
  }

  /** A packet that a later one has overtaken is lost, once it has had a quarter of a round trip more to turn up. */
  #markLost(nowMs: number): void {
    const { roundTripMs } = this.#timeouts;
    const waitMs = this.#recovery ? 0 : 1.25 * roundTripMs;
    this.#reorderAtMs = Infinity;
    for (const segment of this.#concerned) {
      if (segment.lost || segment.packet > this.#acknowledged) continue;
      this.#probeAtMs = Infinity;
      if (segment.sentMs + waitMs > nowMs) this.#reorderAtMs = Math.min(this.#reorderAtMs, segment.sentMs + waitMs);
      else {
        this.#setLost(segment, true);
        this.#recovery ??= { endIndex: this.#sentPieces, packet: this.#packets };
      }
    }
  }

  #probe(nowMs: number): void {
    this.#probeAtMs = Infinity;
    this.#probedIndex = this.#sentPieces;
    this.#repeat(this.#segments.length - 1, nowMs);
    this.#restartTimeout(nowMs);
  }

  /** After a time-out one packet is in flight, and new frames wait until it has been acknowledged. */
  #timeOut(nowMs: number): void {
    for (const segment of this.#segments) this.#setLost(segment, true);
    this.#recovery = { endIndex: this.#sentPieces, packet: this.#packets };
    this.#window = 1;
    this.#timeouts.backoffs++;
    this.#restartTimeout(nowMs);
  }

  #restartTimeout(nowMs: number): void {
    this.#timeoutAtMs = this.#segments.length > 0 ? nowMs + this.#timeouts.retransmitMs : Infinity;
  }

  #planProbe(nowMs: number): void {
    const { length } = this.#segments;
    const may =
      length > 0 && !this.#recovery && this.#reorderAtMs === Infinity && this.#firstIndex >= this.#probedIndex;
    this.#probeAtMs = may ? Math.min(nowMs + this.#timeouts.probeMs(length), this.#timeoutAtMs) : Infinity;
  }

  #fillWindow(nowMs: number): void {
    for (let room = this.#recovery ? this.#window - this.#inFlight : Infinity; room > 0; room--) {
      const lost = this.#recovery && this.#lost > 0 ? this.#segments.findIndex(({ lost }) => lost) : -1;
      if (lost >= 0) this.#repeat(lost, nowMs);
      else if (this.#unsent.length > 0) this.#sendNew(nowMs);
      else return;
    }
  }

  #sendNew(nowMs: number): void {
    let bytes = 0;
    const over = this.#unsent.findIndex((piece, i) => (bytes += piece.bytes) > SEGMENT_BYTES && i > 0);
    const pieces = this.#unsent.splice(0, over < 0 ? Infinity : over);
    this.#sentPieces += pieces.length;
    const packet = ++this.#packets;
    if (this.#segments.push({ pieces, packet, sentMs: nowMs, repeated: false, lost: false }) === 1)
      this.#restartTimeout(nowMs);
    this.#planProbe(nowMs);
    this.transmit(packet, pieces, nowMs, false);
  }

  /** A repeat takes with it as many of the segments that directly follow as fit in its packet. */
  #repeat(at: number, nowMs: number): void {
    const segment = this.#segments[at]!;
    const { pieces } = segment;
    const joins = (next: Segment | undefined): boolean =>
      next?.pieces[0]!.index === pieces.at(-1)!.index + 1 && bytesOf(segment) + bytesOf(next) <= SEGMENT_BYTES;
    while (joins(this.#segments[at + 1])) pieces.push(...this.#remove(at + 1).pieces);
    this.#setLost(segment, false);
    Object.assign(segment, { packet: ++this.#packets, sentMs: nowMs, repeated: true });
    if (at === 0) this.#restartTimeout(nowMs);
    this.transmit(segment.packet, pieces, nowMs, true);
  }
}

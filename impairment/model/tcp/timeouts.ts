/** Linux adds at least this to the round trip before it takes silence for loss. */
const LEAST_MARGIN_MS = 200;
const LONGEST_TIMEOUT_MS = 120_000;
const PROBE_MARGIN_MS = 2;

/** How long a TCP sender waits for an acknowledgement, by RFC 6298 and RFC 8985 with Linux's constants. */
export class Timeouts {
  /** The time-outs in a row, each of which doubles the next. */
  backoffs = 0;
  #smoothedMs: number;
  #deviationMs = 0;

  constructor(readonly roundTripMs: number) {
    this.#smoothedMs = roundTripMs;
  }

  get retransmitMs(): number {
    const firstMs = this.#smoothedMs + Math.max(LEAST_MARGIN_MS, 4 * this.#deviationMs);
    return Math.min(firstMs * 2 ** this.backoffs, LONGEST_TIMEOUT_MS);
  }

  /** A lone packet is given longer, since its acknowledgement may have been delayed. */
  probeMs(packets: number): number {
    return 2 * this.#smoothedMs + (packets === 1 ? LEAST_MARGIN_MS : PROBE_MARGIN_MS);
  }

  /** A packet whose own acknowledgement was lost seems to have taken longer, so loss lengthens the time-outs. */
  measure(sampleMs: number): void {
    const errorMs = sampleMs - this.#smoothedMs;
    const excessMs = Math.abs(errorMs) - this.#deviationMs;
    this.#smoothedMs += errorMs / 8;
    this.#deviationMs += excessMs / (errorMs < 0 && excessMs > 0 ? 32 : 4);
    this.backoffs = 0;
  }
}

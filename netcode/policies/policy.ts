/** The three numbers that every sync scheme comes down to. */
export interface Timing {
  /** How long one's own input is held before it takes effect. It must not depend on the source. */
  holdMs: number;
  /** How long remote motion is buffered, beyond its quickest transit. 0 draws each sample as it arrives. */
  bufferMs: number;
  /** How far remote motion is predicted. */
  predictMs: number;
}

/** How one source's samples reach this client. Both are ages, in room time. */
export interface Arrivals {
  /** The quickest recent sample's age as it came. */
  transitMs: number;
  /** Drawing this far in the past, the next sample has nearly always come in time. */
  safeMs: number;
}

/** One-way delays between a player and the server. */
export interface Delays {
  upMs: number;
  downMs: number;
}

/** What a policy may know. Under `reference` the delays are the configured ones; otherwise they are measured. */
export interface Links {
  own: Delays;
  others: Delays[];
}

export type SyncPolicy = (source: Arrivals, links: Links) => Timing;

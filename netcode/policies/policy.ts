/** The three numbers that every sync scheme comes down to. */
export interface Timing {
  /** The input delay: how long one's own input waits before it takes effect. It must not depend on the source. */
  holdMs: number;
  /** The interpolation buffer, beyond the quickest transit. 0 draws each sample as it arrives. */
  bufferMs: number;
  /** How far remote motion is predicted. */
  predictMs: number;
}

/** How one source's samples reach this client. Both are ages, in room time. */
export interface Arrivals {
  /** The least age that a recent sample had when it arrived. */
  transitMs: number;
  /** A client that draws this far in the past nearly always has the next sample to interpolate towards. */
  safeMs: number;
}

/** One-way delays between a player and the server. */
export interface Delays {
  upMs: number;
  downMs: number;
}

/** What a policy may know. The delays are measured, unless the netcode has `configuredDelays`. */
export interface Links {
  own: Delays;
  others: Delays[];
}

export type SyncPolicy = (source: Arrivals, links: Links) => Timing;

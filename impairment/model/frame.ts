/** One direction of a link, as a frame on it needs it. */
export interface Carrier {
  readonly queued: number;
  capPassedBy(frame: Frame): "frames" | "bytes" | undefined;
  send(frame: Frame, nowMs: number): void;
  arrived(frame: Frame, nowMs: number): void;
}

/** What the models know of a message on its way. An empty one stands for a close, which must wait its turn too. */
export interface Frame {
  pipe: Carrier;
  bytes: number;
  /** Whether the frame may be dropped, reordered and duplicated. */
  datagram: boolean;
  sentMs: number;
  /** When it reached its present stage, and in the last stage when it arrives. */
  atMs: number;
  /** The epoch of the link's statistics. The frame's delay counts only if the link is not set again before it arrives. */
  era: number;
  held: boolean;
  lost: boolean;
}

/** Hands a frame to the next stage. */
export type Pass = (frame: Frame, nowMs: number) => void;

import type { Path } from "./path.ts";

/** What the models know of a message on its way. An empty one stands for a close, which must wait its turn too. */
export interface Frame {
  path: Path;
  bytes: number;
  /** It may be dropped, reordered and duplicated. */
  datagram: boolean;
  sentMs: number;
  /** When it reached its present stage, and in the last stage when it arrives. */
  atMs: number;
  /** The tally's mark: its delay counts only if the link is not set again before it arrives. */
  era: number;
  held: boolean;
  lost: boolean;
}

/** Hands a frame to the next stage. */
export type Pass = (frame: Frame, nowMs: number) => void;

import type { Path } from "./path.ts";

export type Deliver = (data: Uint8Array) => void;

/** A message on its way. An empty one stands for a close, which must wait its turn too. */
export interface Frame {
  readonly path: Path;
  readonly data: Uint8Array;
  readonly bytes: number;
  readonly deliver: Deliver;
  /** It may be dropped, reordered and duplicated. */
  readonly datagram: boolean;
  readonly sentMs: number;
  /** When it reached its present stage, and in the last stage when it arrives. */
  atMs: number;
  held: boolean;
  lost: boolean;
}

/** Hands a frame to the next stage. */
export type Pass = (frame: Frame, nowMs: number) => void;

import type { SyncPolicy } from "./policy.ts";

/** The newest sample is drawn as it arrives. */
export const skipping: SyncPolicy = () => ({ holdMs: 0, bufferMs: 0, predictMs: 0 });

/** Remote motion is buffered for as long as its measured jitter needs. */
export const playout: SyncPolicy = ({ transitMs, safeMs }) => ({
  holdMs: 0,
  bufferMs: Math.max(1, safeMs - transitMs),
  predictMs: 0,
});

// Rooms that tick together wake the process once, and run while their code is in the processor's caches. Too many at
// once would keep the last of them waiting, so each hundred gets another quarter of the tick.
const ROOMS_PER_PHASE = 100;
/** As shares of a tick, in the order in which they fill. */
const phases = [0, 0.5, 0.25, 0.75].map((share) => ({ share, rooms: 0 }));

export interface Phase {
  /** The latest moment of this phase, on the clock of `performance.now()`. Room time starts from it. */
  epochMs: number;
  /** The room counts itself here while it ticks. */
  tally: { rooms: number };
}

/** The phase in which a new room should tick. */
export function choosePhase(tickMs: number): Phase {
  const tally =
    phases.find(({ rooms }) => rooms < ROOMS_PER_PHASE) ?? phases.reduce((a, b) => (b.rooms < a.rooms ? b : a));
  const nowMs = performance.now();
  return { epochMs: Math.min(nowMs, (Math.floor(nowMs / tickMs - tally.share) + tally.share) * tickMs), tally };
}

import type { GameView } from "../view.ts";
import type { Meter } from "./meter.ts";

/** What was measured under one condition. */
export interface Stretch {
  condition: string;
  lines: string[];
}

/** A condition that was only passed through, on the way to another, is not worth a report. */
const SHORTEST_MS = 2000;

/** Counts what the netcode did to one viewer in the latest trial. Each change of condition starts a new count. */
export class Effects<View extends GameView = GameView> {
  #counts: { condition: string; fromMs: number; toMs: number; meters: Meter<View, string>[] }[] = [];
  #before: View | undefined;

  /** `meters` makes a new set each time that it is called. */
  constructor(readonly meters: () => Meter<View, string>[]) {}

  /** Takes every frame, with the name of the condition that it was drawn under. */
  see(view: View, condition: string): void {
    const before = this.#before;
    this.#before = view;
    if (view.trial !== before?.trial) this.#counts = [];
    else if (view.phase === "playing" && before.phase === "playing") {
      if (this.#counts.at(-1)?.condition !== condition)
        this.#counts.push({ condition, fromMs: view.nowMs, toMs: view.nowMs, meters: this.meters() });
      const current = this.#counts.at(-1)!;
      current.toMs = view.nowMs;
      for (const meter of current.meters) meter.see(view, before);
    }
  }

  /** Oldest first. There are none for a viewer who saw nothing of the trial. */
  get stretches(): Stretch[] {
    return this.#counts
      .filter(({ fromMs, toMs }, _, all) => all.length === 1 || toMs - fromMs >= SHORTEST_MS)
      .map(({ condition, meters }) => ({ condition, lines: meters.flatMap((meter) => meter.read() ?? []) }));
  }
}

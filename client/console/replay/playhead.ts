/** Where a replay is, in room time, and how it moves. */
export class Playhead {
  /** 1 forwards, -1 backwards, 0 paused. */
  direction: -1 | 0 | 1 = 0;
  speed = 1;
  timeMs: number;

  constructor(
    readonly fromMs: number,
    readonly toMs: number,
  ) {
    this.timeMs = fromMs;
  }

  seek(timeMs: number): void {
    this.timeMs = Math.min(this.toMs, Math.max(this.fromMs, timeMs));
  }

  /** At the end that it runs towards, it starts again from the other. */
  play(direction: -1 | 1): void {
    this.direction = direction;
    if (this.#ended) this.timeMs = direction > 0 ? this.fromMs : this.toMs;
  }

  /** Moves on by some real time, and pauses at the end. */
  advance(realMs: number): void {
    this.seek(this.timeMs + realMs * this.speed * this.direction);
    if (this.#ended) this.direction = 0;
  }

  get #ended(): boolean {
    return this.timeMs === (this.direction > 0 ? this.toMs : this.fromMs);
  }
}

import { rivalOf } from "./layout.ts";

/** Why a rally ended. Each is said of whoever lost it. */
export type Fault = "missed" | "out" | "short" | "twice" | "caught";

export interface Point {
  winner: number;
  fault: Fault;
}

/**
 * The rules of one rally, from its serve on. They are gentler than the real ones: a serve may go straight over the net,
 * and a volley is good. Each method returns the point if its event ends the rally.
 */
export class Rally {
  strokes = 1;
  /** The seat of each return that landed on the far half, or was played on. */
  readonly returns: number[] = [];
  /** Whether the last stroke has bounced on the far half, and on the striker's own. */
  #over = false;
  #short = false;

  constructor(public striker: number) {}

  strike(seat: number): Point | undefined {
    if (seat === this.striker) return this.#end("twice");
    if (!this.#over) this.#credit();
    [this.striker, this.#over, this.#short] = [seat, false, false];
    this.strokes++;
    return undefined;
  }

  /** `half` is the seat on whose half of the table the ball bounced. */
  bounce(half: number): Point | undefined {
    if (this.#over) return this.#end("missed");
    if (half !== this.striker) this.#credit();
    else if (this.strokes > 1 || this.#short) return this.#end("short");
    else this.#short = true;
    return undefined;
  }

  /** The ball has fallen or stopped. */
  dead(): Point {
    return this.#end(this.#short ? "short" : "out");
  }

  caught(seat: number): Point {
    return { winner: rivalOf(seat), fault: "caught" };
  }

  #credit(): void {
    this.#over = true;
    if (this.strokes > 1) this.returns.push(this.striker);
  }

  /** Once a stroke has landed, only its receiver can be at fault. */
  #end(fault: Fault): Point {
    return this.#over ? { winner: this.striker, fault: "missed" } : { winner: rivalOf(this.striker), fault };
  }
}

/** The seat that has won a game to `points`, by two clear points, or 0. */
export function winnerOf([one = 0, two = 0]: readonly number[], points: number): number {
  return Math.max(one, two) < points || Math.abs(one - two) < Math.min(2, points) ? 0 : one > two ? 1 : 2;
}

/** The serve changes after every two points, and after each one from deuce on. */
export function serverOf([one = 0, two = 0]: readonly number[], first: number, points = Infinity): number {
  const [played, deuce] = [one + two, 2 * (points - 1)];
  const turns = played < deuce ? Math.floor(played / 2) : played - deuce / 2;
  return turns % 2 === 0 ? first : rivalOf(first);
}

// The throw that the landing page shows. `scripts/throw/record.ts` makes it from the real netcodes in every build.
import type { Netcode } from "../../../schema/game.ts";

/** As seen from the side, in metres: from the thrower's place towards the catcher's, and up from the floor. */
export type Point = [alongM: number, heightM: number];

export interface ThrowFrame {
  /** From the moment at which the watcher saw it leave the thrower's hand. */
  atS: number;
  body: Point;
  holder: "thrower" | "catcher" | "nobody";
  /** The thrower, and then the catcher. */
  people: { head: Point; hand: Point }[];
}

/** One caught throw, as the third player was shown it under one netcode. */
export interface SeenThrow {
  frames: ThrowFrame[];
  /** When it was first drawn on the floor. Missing if it never was. */
  floorS?: number;
  /** When it was first drawn in the catcher's hand. */
  caughtS: number;
  /** The furthest that it moved between two frames, and the index of the second of them. */
  step: { lengthM: number; frame: number };
}

export interface RecordedThrow {
  game: string;
  /** Every player's link, and its delay each way. */
  preset: string;
  delayMs: number;
  /** How long the flight truly took: at full speed, on the catcher's screen. */
  flightS: number;
  seen: Record<Netcode, SeenThrow>;
}

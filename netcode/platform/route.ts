// Where a platform is, as a function of room time. The server and every client compute it from the same moves.
import { fromTurn, type Motion, multiply, type Pose, still } from "../../schema/pose.ts";
import { addScaled, clamp, length, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** A platform travels and turns independently. A turn is a vector along its axis, as long as its angle. */
export type MoveKind = "travel" | "turn";

/** A change of rate from `startRate` to `cruiseRate`, a cruise, and a change to `endRate`, which then lasts. */
export interface Move {
  /** Counts the platform's moves, from 1. */
  serial: number;
  kind: MoveKind;
  atMs: number;
  durationS: number;
  /** How long each of the two changes of rate takes. */
  rampS: number;
  from: Vec3;
  startRate: Vec3;
  cruiseRate: Vec3;
  endRate: Vec3;
}

/** What is asked of a move: to end still at `to`, or else to reach `rate` and keep it. */
export type Goal = { to: Vec3; durationS: number; rampS: number } | { rate: Vec3; rampS: number };

function along(move: Move, timeMs: number): { value: Vec3; rate: Vec3 } {
  const { from, startRate, cruiseRate, endRate, durationS, rampS } = move;
  const timeS = Math.max(0, (timeMs - move.atMs) / 1000);
  let [value, rate] = [addScaled(from, startRate, timeS), startRate];
  const ramp = (change: Vec3, sinceS: number): void => {
    const share = clamp(sinceS / rampS, 0, 1);
    value = addScaled(value, change, share * (sinceS - (share * rampS) / 2));
    rate = addScaled(rate, change, share);
  };
  ramp(sub(cruiseRate, startRate), timeS);
  ramp(sub(endRate, cruiseRate), timeS - durationS + rampS);
  return { value, rate };
}

/** A platform's moves, in the order of their starts. Each replaces the one of its kind before it. */
export class Route {
  /** When the last move ends, if the platform then stands still. */
  readonly #parksMs: number;
  #parked: Motion | undefined;

  constructor(
    readonly home: Pose,
    readonly moves: readonly Move[] = [],
  ) {
    const goesOn = (kind: MoveKind): boolean =>
      length(moves.findLast((move) => move.kind === kind)?.endRate ?? ZERO) > 0;
    const endsMs = moves.map(({ atMs, durationS }) => atMs + 1000 * durationS);
    this.#parksMs = goesOn("travel") || goesOn("turn") ? Infinity : Math.max(-Infinity, ...endsMs);
  }

  get serial(): number {
    return this.moves.at(-1)?.serial ?? 0;
  }

  /** `serial` gives the answer of someone who has heard of no later move. */
  at(timeMs: number, serial?: number): Motion {
    if (timeMs > this.#parksMs && serial === undefined)
      return (this.#parked ??= still(this.#at(this.#parksMs, this.serial)));
    return this.#at(timeMs, serial ?? this.serial);
  }

  /** The route with one more move, which starts with the place and the rate that the platform then has. */
  with(kind: MoveKind, atMs: number, goal: Goal): Route {
    const { value: from, rate: startRate } = this.#along(kind, atMs, this.serial);
    const start = { serial: this.serial + 1, kind, atMs, from, startRate };
    const add = (move: Move): Route => new Route(this.home, [...this.moves, move]);
    if ("rate" in goal)
      return add({ ...start, durationS: goal.rampS, rampS: goal.rampS, cruiseRate: goal.rate, endRate: goal.rate });
    const { to, durationS } = goal;
    const rampS = Math.min(goal.rampS, durationS / 2);
    const cruiseRate = scale(addScaled(sub(to, from), startRate, -rampS / 2), 1 / (durationS - rampS));
    return add({ ...start, durationS, rampS, cruiseRate, endRate: ZERO });
  }

  /** The route without the moves that had been replaced by `timeMs`. */
  since(timeMs: number): Route {
    const replaced = ({ kind, serial }: Move): boolean =>
      this.moves.some((later) => later.kind === kind && later.serial > serial && later.atMs <= timeMs);
    return new Route(
      this.home,
      this.moves.filter((move) => !replaced(move)),
    );
  }

  #at(timeMs: number, serial: number): Motion {
    const travel = this.#along("travel", timeMs, serial);
    const turn = this.#along("turn", timeMs, serial);
    return {
      position: travel.value,
      rotation: multiply(fromTurn(turn.value), this.home.rotation),
      velocity: travel.rate,
      spin: turn.rate,
    };
  }

  #along(kind: MoveKind, timeMs: number, serial: number): { value: Vec3; rate: Vec3 } {
    const move = this.moves.findLast((move) => move.kind === kind && move.serial <= serial && move.atMs <= timeMs);
    if (move) return along(move, timeMs);
    const first = this.moves.find((move) => move.kind === kind);
    return { value: first?.from ?? (kind === "travel" ? this.home.position : ZERO), rate: ZERO };
  }
}

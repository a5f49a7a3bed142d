import { linearRegression } from "simple-statistics";
import type { GameView } from "../../client/net/view.ts";
import type { Random } from "../../core/random.ts";
import { facing } from "../../schema/pose.ts";
import type { Hand } from "../../schema/tracks.ts";
import {
  add,
  addScaled,
  distance,
  flat,
  flatDistance,
  GRAVITY_MPS2,
  normalize,
  sub,
  vec,
  type Vec3,
} from "../../schema/vector.ts";
import type { Figure, Intent } from "./figure.ts";

/** A bot judges where a body will fly from this much of its latest motion. */
export const WATCH_MS = 350;
const LEAST_FRAMES = 8;
/** The SDs of where the hand goes, on each axis, and of when it closes. */
const PLACE_ERROR_M = 0.035;
const TIMING_ERROR_MS = 22;
/** It means to close its hand this long before the body arrives. */
const LEAD_MS = 30;
const GIVE_UP_MS = 250;
const LOWEST_M = 0.6;
const REACH_M = 1;
const COMFORT_M = 0.5;

/** A falling body's position at any time, fitted by least squares to where it was seen. */
export function estimate(
  sightings: { timeMs: number; position: Vec3 }[],
  gravityMps2 = GRAVITY_MPS2,
): (timeMs: number) => Vec3 {
  const gravity = vec(0, -gravityMps2, 0);
  const fromMs = sightings[0]!.timeMs;
  const along = (axis: keyof Vec3): ((timeMs: number) => number) => {
    const fallM = (timeMs: number): number => (gravity[axis] * ((timeMs - fromMs) / 1000) ** 2) / 2;
    const { m, b } = linearRegression(
      sightings.map(({ timeMs, position }) => [timeMs - fromMs, position[axis] - fallM(timeMs)]),
    );
    return (timeMs) => b + m * (timeMs - fromMs) + fallM(timeMs);
  };
  const [x, y, z] = [along("x"), along("y"), along("z")];
  return (timeMs) => vec(x(timeMs), y(timeMs), z(timeMs));
}

export interface CatchOptions {
  /** Default 9.81. */
  gravityMps2?: number;
  /** Waits for a body that is too low to catch for as long as it rises. Default false: it gives that body up. */
  fromBelow?: boolean;
  /** If the figure's floor moves: a place in the world, as it is seen from that floor at a time. */
  fromFloor?(position: Vec3, timeMs: number): Vec3;
}

/** One try at catching the first body, from what has been seen of its flight. */
export class Catch {
  readonly #placeError: Vec3;
  readonly #timingErrorMs: number;
  readonly #options: Required<CatchOptions>;
  #closedMs: number | undefined;
  #meeting: { timeMs: number; position: Vec3 } | undefined;

  constructor(
    random: Random,
    readonly hand: Hand = "right",
    { gravityMps2 = GRAVITY_MPS2, fromBelow = false, fromFloor = (position) => position }: CatchOptions = {},
  ) {
    this.#options = { gravityMps2, fromBelow, fromFloor };
    this.#placeError = vec(random.normal(PLACE_ERROR_M), random.normal(PLACE_ERROR_M), random.normal(PLACE_ERROR_M));
    this.#timingErrorMs = random.normal(TIMING_ERROR_MS);
  }

  over(nowMs: number): boolean {
    return nowMs - (this.#closedMs ?? Infinity) > GIVE_UP_MS;
  }

  /** Undefined while it cannot tell where the body goes, or if that is further than `withinM`. */
  step(
    figure: Figure,
    seen: Pick<GameView, "nowMs" | "bodies">[],
    nowMs: number,
    withinM: number,
  ): (Intent & { grip: boolean }) | undefined {
    const feet = figure.stance.position;
    const flying = seen.slice(seen.findLastIndex(({ bodies }) => bodies[0]?.mode !== "flight") + 1);
    const sightings = flying.map(({ nowMs: timeMs, bodies }) => ({ timeMs, position: bodies[0]!.pose.position }));
    if (sightings.length < LEAST_FRAMES) return undefined;
    const { gravityMps2, fromBelow, fromFloor } = this.#options;
    const latest = sightings.at(-1)!;
    const last = fromFloor(latest.position, latest.timeMs);
    const flight = estimate(sightings, gravityMps2);
    const at = (timeMs: number): Vec3 => fromFloor(flight(timeMs), timeMs);
    const isLost = ({ y }: Vec3, timeMs: number): boolean =>
      y < feet.y + LOWEST_M && !(fromBelow && at(timeMs + 1).y > at(timeMs).y);
    if (this.#closedMs === undefined) this.#meeting = meet(at, isLost, feet, last, nowMs);
    const { timeMs, position } = this.#meeting!;
    const gapM = flatDistance(feet, position);
    const due = gapM < REACH_M && nowMs >= timeMs - LEAD_MS + this.#timingErrorMs;
    if (due || isLost(last, latest.timeMs)) this.#closedMs ??= nowMs;
    if (gapM > withinM) return undefined;
    return {
      walkTo: gapM > COMFORT_M ? addScaled(position, normalize(flat(sub(feet, position))), COMFORT_M) : undefined,
      lookAt: last,
      [this.hand]: { position: add(position, this.#placeError), rotation: facing(flat(sub(last, feet))) },
      grip: this.#closedMs !== undefined,
    };
  }
}

/** Where, and when, the flight comes nearest to a comfortable place in front of the chest. */
function meet(
  at: (timeMs: number) => Vec3,
  isLost: (position: Vec3, timeMs: number) => boolean,
  feet: Vec3,
  from: Vec3,
  nowMs: number,
): { timeMs: number; position: Vec3 } {
  const chest = addScaled(vec(feet.x, feet.y + 1.35, feet.z), normalize(flat(sub(from, feet))), 0.3);
  let best = { timeMs: nowMs, position: at(nowMs) };
  for (let timeMs = nowMs; timeMs < nowMs + 2000; timeMs += 7) {
    const position = at(timeMs);
    if (isLost(position, timeMs)) break;
    if (distance(position, chest) < distance(best.position, chest)) best = { timeMs, position };
  }
  return best;
}

// Who goes for a flight. Each client judges its own player, from their own view and hands, and reports the result.
// Until a player's first report comes, the others judge them from their avatar.
import { Interest, type Watch } from "../../schema/tracks.ts";
import { addScaled, distance, flat, flatDistance, length, normalize, UP, vec, type Vec3 } from "../../schema/vector.ts";
import { STEP_S } from "../physics.ts";
import type { Course, Waypoint } from "./course.ts";

/** How far to the side of the head, and above it, a hand can take hold of something. */
const ARM_M = 1.05;
const OVERHEAD_M = 0.9;
const SPRINT_MPS = 5;
const REACTION_S = 0.2;
/** A player who has been shown a flight for this long, and has not stirred, is idle. */
const IDLE_S = 0.45;
/** People catch this far below their eyes, and this far in front of them. */
const CHEST_M = 0.3;
/** A flight is meant for the player to whose chest it comes nearest, if it comes this near. */
const MEANT_M = 1.7;
/** A player whose chest it passes within this far may think that it is meant for them. */
export const HOPEFUL_M = 1.8;
/** One that comes this near is theirs to catch without a move until the last moment. */
const STRAIGHT_AT_M = 0.6;
/** A player has stirred once a hand has come this much nearer to the path, by a move of the arm or by a step. */
const STIR_M = 0.1;
const STEP_M = 0.15;
/** Shares of a taker's reach: it is in the flight's way, it is near it, and where it takes the body. */
const IN_THE_WAY = 0.6;
const NEAR = 1.6;
const TAKES_AT = 0.4;
/** A player still goes for a flight for this long after it has passed their hand. */
const LATE_S = 0.1;
/** A body that is let go this gently, this near a hand, is being passed to it. */
const OFFER_MPS = 1.5;
const OFFER_M = 0.35;
/** A flight comes towards a player if it gets this much nearer to them. */
const APPROACH_M = 0.25;
/** Others may draw a player this far from where they are, or with a hand this much farther out. */
const MISPLACED_M = 1.5;

/** Something with which a player can intercept a body that comes within `reachM` of it, such as a hand. */
export interface Taker {
  position: Vec3;
  reachM: number;
  /** How much farther from the player than an ordinary hand it can take the body, as a ray or a long bat can. */
  beyondM: number;
}

export interface Stance extends Pick<Watch, "interest" | "meetS" | "clearS"> {
  /** The flight may be meant for this player, so they must see it at its true speed. */
  hopeful: boolean;
}

interface Pass {
  point: Waypoint;
  gapM: number;
}

function closest(points: readonly Waypoint[], { x, y, z }: Vec3): Pass | undefined {
  // Every frame searches every flight several times, so the squares of the gaps are compared, and nothing is made.
  let best = -1;
  let least = Infinity;
  for (let i = 0; i < points.length; i++) {
    const { position } = points[i]!;
    const dx = position.x - x;
    const dy = position.y - y;
    const dz = position.z - z;
    const square = dx * dx + dy * dy + dz * dz;
    if (!(square < least)) continue;
    best = i;
    least = square;
  }
  return best < 0 ? undefined : { point: points[best]!, gapM: Math.sqrt(least) };
}

/** The flight time at which the body is `shortM` short of a point. */
const shortOf = ({ timeS, velocity }: Waypoint, shortM: number): number =>
  Math.max(0, timeS - shortM / Math.max(1, length(velocity)));

/** How far out from the head and how high a taker is. Turning to watch a flight does not change that. */
const postureOf = (head: Vec3, taker: Vec3): Vec3 => vec(flatDistance(head, taker), taker.y, 0);

/** How long a player needs to get to a place. They are known not to take a body there that much sooner. */
export const sprintS = (head: Vec3, place: Vec3): number => Math.max(0, flatDistance(head, place) - ARM_M) / SPRINT_MPS;

/** One player's bearing towards one flight. */
export class Bearing {
  /** The flight time from which the body is theirs to take. */
  readonly #openS: number;
  readonly #offered: boolean;
  /** The flight starts beside them and goes away, so they are not expected to run after it. */
  readonly #leaves: boolean;
  /** The farthest that each taker has been from the path. */
  readonly #farthestM: number[] = [];
  /** Where the head and each taker were when the flight appeared. */
  readonly #stood: Vec3;
  readonly #postures: Vec3[] = [];
  #stirred = false;

  /**
   * A body that starts within a player's reach is theirs to take only if it is offered to their hand or comes towards
   * them. Otherwise, as for its thrower, they have no claim while it is on its way out or up.
   */
  constructor(
    readonly course: Course,
    head: Vec3,
    takers: readonly Taker[],
    thrower: boolean,
  ) {
    this.#stood = head;
    const { launch, startS } = course.path;
    const points = course.ahead(startS);
    const inHand = takers.some(({ position }) => distance(position, launch.position) < OFFER_M);
    this.#offered = !thrower && inHand && length(launch.velocity) < OFFER_MPS;
    const startM = flatDistance(launch.position, head);
    const approaches = !thrower && points.some(({ position }) => flatDistance(position, head) < startM - APPROACH_M);
    const gone = ({ timeS, position, velocity }: Waypoint): boolean =>
      flatDistance(position, head) > ARM_M ||
      (thrower && timeS > REACTION_S && velocity.y < 0 && launch.velocity.y > 0);
    this.#openS = approaches || this.#offered ? 0 : (points.find(gone)?.timeS ?? points.at(-1)?.timeS ?? 0);
    this.#leaves = !approaches && !this.#offered && startM <= ARM_M;
  }

  /** Where the flight comes nearest to the place in which this player would catch it, before it lands. */
  meeting(head: Vec3, shownS: number): Pass | undefined {
    const chest = addScaled(head, UP, -CHEST_M);
    const points = this.course.airborne(Math.max(this.#openS, shownS - LATE_S - REACTION_S));
    const passing = closest(points, chest);
    if (!passing || (this.#leaves && passing.gapM > ARM_M)) return undefined;
    const front = addScaled(chest, normalize(flat(passing.point.velocity)), -CHEST_M);
    return { point: closest(points, front)!.point, gapM: passing.gapM };
  }

  /**
   * `shownS` is how much the player has been shown. `nearest` says that it comes nearer to nobody else. Up to `stakeS`
   * the flight crosses goals, so any chance counts: an idle player's snatch, and one after the landing.
   */
  judge(head: Vec3, takers: readonly Taker[], shownS: number, nearest: boolean, stakeS: number): Stance {
    const aim = this.#aim(head, takers, shownS);
    const meeting = this.meeting(head, shownS);
    const beyondM = Math.max(...takers.map((taker) => taker.beyondM));
    // A turn of the wrist is enough to aim from afar, so such a player never seems to stir.
    const idle = !this.#stirred && shownS > IDLE_S && beyondM < ARM_M;
    const chanceS = this.#chanceS(head, beyondM, idle && shownS >= stakeS ? shownS + REACTION_S : shownS, stakeS);
    const clearS = Math.max(shownS, chanceS ?? 0);
    const coming = meeting && meeting.point.timeS > shownS - LATE_S ? meeting : undefined;
    const hopeful = !!coming && coming.gapM < (idle ? STRAIGHT_AT_M : HOPEFUL_M);
    const going = (interest: Interest, meetS: number): Stance => {
      const soonestS = idle ? this.#chanceS(head, beyondM, shownS, stakeS) : chanceS;
      return { interest, meetS, clearS: Math.max(shownS, Math.min(meetS, soonestS ?? 0)), hopeful };
    };
    if (this.#offered && shownS <= Math.min(IDLE_S, this.course.path.landS)) return going(Interest.reaching, 0);
    if (aim && aim.share < IN_THE_WAY) return going(Interest.reaching, aim.meetS);
    const near = aim !== undefined && aim.share < NEAR;
    if (coming && nearest) {
      const { point, gapM } = coming;
      // A hand that need only close may take the body well before it comes nearest to the chest, as after a rebound.
      const handS = aim && aim.share < 1 ? aim.meetS : Infinity;
      const meetS = Math.min(handS, shortOf(point, TAKES_AT * (takers[0]?.reachM ?? 0)));
      if (this.#stirred && (near || chanceS !== undefined))
        return going(near ? Interest.reaching : Interest.expected, meetS);
      if (gapM < MEANT_M && (near || point.timeS - shownS > REACTION_S)) return going(Interest.expected, meetS);
    }
    if (near && this.#stirred) return going(Interest.reaching, aim.meetS);
    const interest = chanceS === undefined ? Interest.none : Interest.able;
    return { interest, meetS: coming?.point.timeS ?? 0, clearS, hopeful };
  }

  /** Whether the player is so far from the known path that nobody could suppose that they might take the body. */
  remote(head: Vec3, takers: readonly Taker[], rangeM: number): boolean {
    const { startS, landS } = this.course.path;
    const armM = Math.max(
      ARM_M + Math.max(rangeM, ...takers.map(({ beyondM }) => beyondM)),
      ...takers.map(({ position, reachM }) => flatDistance(head, position) + NEAR * reachM),
    );
    const runM = (timeS: number): number => (timeS > landS + STEP_S ? 0 : SPRINT_MPS * Math.max(0, timeS - REACTION_S));
    return this.course
      .ahead(startS)
      .every(({ timeS, position }) => flatDistance(position, head) > armM + runM(timeS) + MISPLACED_M);
  }

  /** The taker that is nearest to the path ahead, as a share of its reach, and when it would take the body. */
  #aim(head: Vec3, takers: readonly Taker[], shownS: number): { share: number; meetS: number } | undefined {
    const points = this.course.ahead(Math.max(this.#openS, shownS - LATE_S));
    let aim: { share: number; meetS: number } | undefined;
    takers.forEach(({ position, reachM }, i) => {
      const pass = closest(points, position);
      // If the first point is the nearest, the body has gone by.
      if (!pass || (pass.point === points[0] && pass.point.timeS > 0)) return;
      const farthestM = (this.#farthestM[i] = Math.max(this.#farthestM[i] ?? 0, pass.gapM));
      const posture = postureOf(head, position);
      const moved =
        distance(posture, (this.#postures[i] ??= posture)) > STIR_M || flatDistance(head, this.#stood) > STEP_M;
      this.#stirred ||= moved && farthestM - pass.gapM > STIR_M;
      const share = pass.gapM / reachM;
      if (share < (aim?.share ?? Infinity)) aim = { share, meetS: shortOf(pass.point, TAKES_AT * reachM) };
    });
    return aim;
  }

  /** The earliest flight time, from `fromS` until the landing or `stakeS`, at which the player could get to the body. */
  #chanceS(head: Vec3, beyondM: number, fromS: number, stakeS: number): number | undefined {
    const runMps = this.#leaves && !this.#stirred ? 0 : SPRINT_MPS;
    const reachable = ({ timeS, position }: Waypoint): boolean =>
      position.y <= head.y + OVERHEAD_M + beyondM &&
      flatDistance(position, head) <= ARM_M + beyondM + runMps * Math.max(0, timeS - Math.max(fromS, REACTION_S));
    return this.course.airborne(Math.max(fromS, this.#openS), stakeS).find(reachable)?.timeS;
  }
}

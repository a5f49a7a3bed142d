import type { Solids } from "../../../netcode/strike/solid.ts";
import type { Mover } from "../../../netcode/strike/sweep.ts";
import { blendPoses, compose, ORIGIN, type Pose, relative, rotate } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { add, distance, type Vec3, ZERO } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { SeenBody } from "./body.ts";
import type { HeldBy } from "./takers.ts";

/** A bare hand strikes as a ball of this radius. */
export const HAND_RADIUS_M = 0.05;
/** A hand that has let something go does not strike for this long, or it would hit what it threw. */
const FOLLOW_THROUGH_MS = 250;
/** No arm is this fast, so a hand that is drawn moving faster has jumped. */
export const JUMP_MPS = 60;

/** Something that can strike, as it moves through this frame: a held body, or a bare hand. */
export interface Bat extends Mover {
  seat: number;
  hand: Hand;
  /** Undefined for a bare hand. */
  held: SeenBody | undefined;
  /** Where the frame ends with it. */
  pose: Pose;
  /** Throughout the frame, all of it is within this distance of `pose`. */
  sweptM: number;
}

interface Drawn {
  grip: Pose;
  held: SeenBody | undefined;
  /** The held body's pose in the hand's frame. */
  offset: Pose;
  /** Of the held body, or else of the hand. */
  position: Vec3;
  /** When the hand last held something. */
  heldMs: number;
}

const slotOf = (seat: number, hand: Hand): number => 2 * seat + (hand === "left" ? 0 : 1);

/** Follows every player's hands from frame to frame. */
export class Bats {
  /** By `slotOf` the seat and hand. */
  #drawn: (Drawn | undefined)[] = [];

  constructor(
    readonly session: Session,
    readonly solids: Solids | undefined,
  ) {}

  /** Room time has gone back, so the times of the hands' past would lie in the future. */
  rewind(): void {
    this.#drawn = [];
  }

  readonly heldBy: HeldBy = (seat) => {
    const middles: Vec3[] = [];
    for (const hand of HANDS) {
      const held = this.#drawn[slotOf(seat, hand)]?.held;
      if (held) middles.push(add(held.pose.position, rotate(held.pose.rotation, held.solid?.centre ?? ZERO)));
    }
    return middles;
  };

  /** This frame's bats. A hand that has jumped, is lost, or has just taken hold of something is none. */
  update(bodies: readonly SeenBody[]): Bat[] {
    const { session, solids } = this;
    const before = this.#drawn;
    const bats: Bat[] = [];
    const timed = session.stepMs > 0 && session.stepMs < Infinity;
    const holdings: (SeenBody | undefined)[] = [];
    let bare = false;
    for (const body of bodies) {
      const { mode, by, hand } = body.current;
      if (mode === "held") holdings[slotOf(by, hand)] ??= body;
      bare ||= body.bareHands;
    }
    this.#drawn = [];
    for (const { seat } of session.players) {
      for (const hand of HANDS) {
        const slot = slotOf(seat, hand);
        const held = holdings[slot];
        const grip = held || bare ? session.avatar(seat)?.[hand] : undefined;
        const own = seat === session.seat;
        if (!grip || held?.playback.snapsTo || (own && (!session.input || session.input[hand].lost))) continue;
        const last = before[slot];
        const offset = held ? relative(grip, held.pose) : ORIGIN;
        const heldMs = held ? session.nowMs : (last?.heldMs ?? -Infinity);
        this.#drawn[slot] = { grip, held, offset, position: (held?.pose ?? grip).position, heldMs };
        if (!solids || !timed || !last || last.held !== held || (own && session.jumpOf(hand))) continue;
        if (distance(last.grip.position, grip.position) > (JUMP_MPS * session.stepMs) / 1000) continue;
        if (held ? !held.physics : session.nowMs - heldMs < FOLLOW_THROUGH_MS) continue;
        const solid = held?.solid ?? solids.of(HAND_RADIUS_M);
        // The hand is interpolated, and not the body, so that a turn of the wrist sweeps an arc.
        const at = (share: number): Pose =>
          compose(blendPoses(last.grip, grip, share), blendPoses(last.offset, offset, share));
        const pose = held?.pose ?? grip;
        bats.push({
          seat,
          hand,
          held,
          solid,
          at,
          pose,
          sweptM: solid.radiusM + distance(last.position, pose.position),
        });
      }
    }
    return bats;
  }
}

import type { Solids } from "../../../netcode/strike/solid.ts";
import type { Mover } from "../../../netcode/strike/sweep.ts";
import { blendPoses, compose, ORIGIN, type Pose, relative, rotate } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { add, distance, ZERO } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { SeenBody } from "./body.ts";
import type { HeldBy } from "./takers.ts";

/** A bare hand strikes as a ball of this radius. */
export const HAND_RADIUS_M = 0.05;
/** A hand that has let something go does not strike for this long, or it would hit what it threw. */
const FOLLOW_THROUGH_MS = 250;
/** No arm is this fast, so a hand that is drawn moving faster has jumped. */
const JUMP_MPS = 60;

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
  /** When the hand last held something. */
  heldMs: number;
}

/** Follows every player's hands from frame to frame. */
export class Bats {
  #drawn = new Map<string, Drawn>();

  constructor(
    readonly session: Session,
    readonly solids: Solids | undefined,
  ) {}

  /** Room time has gone back, so the times of the hands' past would lie in the future. */
  rewind(): void {
    this.#drawn.clear();
  }

  readonly heldBy: HeldBy = (seat) =>
    HANDS.flatMap((hand) => {
      const held = this.#drawn.get(hand + seat)?.held;
      if (!held) return [];
      const centre = held.physics?.solids?.of(held.state.kind).centre ?? ZERO;
      return [add(held.pose.position, rotate(held.pose.rotation, centre))];
    });

  /** This frame's bats. A hand that has jumped, is lost, or has just taken hold of something is none. */
  update(bodies: readonly SeenBody[]): Bat[] {
    const { session, solids } = this;
    const [before, bats] = [this.#drawn, [] as Bat[]];
    const timed = session.stepMs > 0 && session.stepMs < Infinity;
    const holdings = bodies.filter(({ current }) => current.mode === "held");
    const bare = bodies.some(({ state }) => state.bareHands);
    this.#drawn = new Map();
    for (const { seat } of session.players) {
      for (const hand of HANDS) {
        const held = holdings.find(({ current }) => current.by === seat && current.hand === hand);
        const grip = held || bare ? session.avatar(seat)?.[hand] : undefined;
        const own = seat === session.seat;
        if (!grip || (own && (!session.input || session.input[hand].lost))) continue;
        const last = before.get(hand + seat);
        const offset = held ? relative(grip, held.pose) : ORIGIN;
        const heldMs = held ? session.nowMs : (last?.heldMs ?? -Infinity);
        this.#drawn.set(hand + seat, { grip, held, offset, heldMs });
        if (!solids || !timed || !last || last.held !== held || (own && session.jumpOf(hand))) continue;
        if (distance(last.grip.position, grip.position) > (JUMP_MPS * session.stepMs) / 1000) continue;
        if (held ? !held.physics : session.nowMs - heldMs < FOLLOW_THROUGH_MS) continue;
        const solid = solids.of(held?.state.kind ?? HAND_RADIUS_M);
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
          sweptM: solid.radiusM + distance(at(0).position, pose.position),
        });
      }
    }
    return bats;
  }
}

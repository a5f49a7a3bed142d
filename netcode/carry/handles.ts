import { CARRY_STEP_S, type Feel, type Grip, type Load, type Touch } from "../../schema/carry.ts";
import { fromTurn, multiply, type Pose, type Quat, rotate } from "../../schema/pose.ts";
import {
  cross,
  distance,
  dot,
  GRAVITY_MPS2,
  length,
  normalize,
  scale,
  sub,
  type Vec3,
  ZERO,
} from "../../schema/vector.ts";
import { between, type Holding } from "./coupling.ts";

export interface HandleOptions {
  /** How near the body's centre a hand must be to take hold. */
  reachM: number;
  /** How much the distance between the hands may change before they lose it. */
  stretchM: number;
  stiffnessNpm: number;
}

/** Two hands on a body that turns with the line between them: the turn, and the hands with their anchors turned. */
export function aligned(a: Holding, b: Holding): { turn: Quat; hands: [Holding, Holding] } {
  const [from, to] = [sub(a.anchor, b.anchor), sub(a.point, b.point)];
  const axis = cross(from, to);
  const turn = fromTurn(scale(normalize(axis), Math.atan2(length(axis), dot(from, to))));
  const turned = ({ point, anchor }: Holding): Holding => ({ point, anchor: rotate(turn, anchor) });
  return { turn, hands: [turned(a), turned(b)] };
}

/**
 * The `Load` of a game that gives none. Two players take hold with the grip button, and it moves and turns with their
 * hands. Let go, it falls straight down to the height at which it was last placed, and hits nothing else.
 */
export class Handles implements Load {
  readonly feel: Feel;
  grips: Grip[] = [];
  #floorM: number;
  #fallMps = 0;
  /** Seats that it was torn from. They must open their hands before they take it again. */
  #torn: number[] = [];

  constructor(
    public pose: Pose,
    readonly options: HandleOptions,
  ) {
    this.feel = { stiffnessNpm: options.stiffnessNpm, sagM: 0, pressed: false };
    this.#floorM = pose.position.y;
  }

  get carried(): boolean {
    return this.grips.length === 2;
  }

  get resting(): boolean {
    return this.grips.length === 0 && this.pose.position.y <= this.#floorM;
  }

  place(pose: Pose): void {
    this.#torn = this.grips.map(({ seat }) => seat);
    [this.pose, this.grips, this.#floorM, this.#fallMps] = [pose, [], pose.position.y, 0];
  }

  step(touches: readonly Touch[]): void {
    this.#torn = this.#torn.filter((seat) => touches.some((touch) => touch.seat === seat && touch.gripping));
    const closed = touches.filter(({ seat, gripping }) => gripping && !this.#torn.includes(seat));
    const kept = this.grips.flatMap((grip) => {
      const point = closed.find(({ seat }) => seat === grip.seat)?.point;
      return point ? [{ ...grip, point }] : [];
    });
    if (kept.length === 2) return this.#carry(kept[0]!, kept[1]!);
    const { position, rotation } = this.pose;
    this.grips = closed
      .filter(({ point }) => distance(point, position) <= this.options.reachM)
      .slice(0, this.carried ? 1 : 2)
      .map(({ seat, point }) => ({ seat, anchor: sub(point, position), force: ZERO }));
    if (this.carried) return;
    this.#fallMps = position.y > this.#floorM ? this.#fallMps + GRAVITY_MPS2 * CARRY_STEP_S : 0;
    const y = Math.max(this.#floorM, position.y - this.#fallMps * CARRY_STEP_S);
    this.pose = { position: { ...position, y }, rotation };
  }

  #carry(a: Grip & Holding, b: Grip & Holding): void {
    if (Math.abs(distance(a.point, b.point) - distance(a.anchor, b.anchor)) > this.options.stretchM) {
      [this.#torn, this.grips] = [[a.seat, b.seat], []];
      return;
    }
    const { turn, hands } = aligned(a, b);
    const centre = between(...hands);
    const position: Vec3 = { ...centre, y: Math.max(this.#floorM, centre.y) };
    this.pose = { position, rotation: multiply(turn, this.pose.rotation) };
    this.#fallMps = 0;
    this.grips = hands.map(({ point, anchor }, i) => ({
      seat: [a, b][i]!.seat,
      anchor,
      force: scale(sub(anchor, sub(point, position)), this.feel.stiffnessNpm),
    }));
  }
}

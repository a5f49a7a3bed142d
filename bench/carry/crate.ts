import { CARRY_STEP_S, type Grip, type Load, type Touch } from "../../schema/carry.ts";
import { IDENTITY, type Pose } from "../../schema/pose.ts";
import { add, addScaled, GRAVITY_MPS2, length, limit, scale, sub, vec, type Vec3, ZERO } from "../../schema/vector.ts";

export const CRATE = { massKg: 3, halfM: 0.3, stiffnessNpm: 800, friction: 1.2, dampingNspm: 30 };
const WEIGHT_N = CRATE.massKg * GRAVITY_MPS2;
/** A palm that slides this far from the middle of its face comes off. */
const FACE_M = 0.06;

/** A user's own `Load`: a crate that two people squeeze between their palms, on the two faces across z. */
export class Crate implements Load {
  readonly feel = { stiffnessNpm: CRATE.stiffnessNpm, sagM: WEIGHT_N / 2 / CRATE.stiffnessNpm, pressed: true };
  pose: Pose = { position: ZERO, rotation: IDENTITY };
  grips: (Grip & { point: Vec3 })[] = [];
  #floorM = 0;
  #velocity = ZERO;

  get carried(): boolean {
    return this.grips.length === 2;
  }

  get resting(): boolean {
    return this.grips.length === 0 && this.pose.position.y <= this.#floorM;
  }

  place(pose: Pose): void {
    [this.pose, this.grips, this.#floorM, this.#velocity] = [pose, [], pose.position.y, ZERO];
  }

  step(touches: readonly Touch[]): void {
    const { position, rotation } = this.pose;
    let push = vec(0, -WEIGHT_N, 0);
    this.grips = touches.flatMap(({ seat, point }) => {
      const last = this.grips.find((grip) => grip.seat === seat);
      const from = sub(point, position);
      const depthM = CRATE.halfM - Math.abs(from.z);
      const slid = limit({ ...sub(last?.anchor ?? from, from), z: 0 }, CRATE.friction * Math.max(0, depthM));
      const anchor = { ...add(from, slid), z: Math.sign(from.z) * CRATE.halfM };
      if (depthM <= 0 || length({ ...anchor, z: 0 }) > FACE_M) return [];
      const force = scale(sub(anchor, from), CRATE.stiffnessNpm);
      const handVelocity = scale(sub(point, last?.point ?? point), 1 / CARRY_STEP_S);
      push = addScaled(sub(push, force), sub(handVelocity, this.#velocity), CRATE.dampingNspm);
      return [{ seat, point, anchor, force }];
    });
    if (position.y <= this.#floorM && push.y <= 0) return void (this.#velocity = ZERO);
    this.#velocity = addScaled(this.#velocity, push, CARRY_STEP_S / CRATE.massKg);
    const next = addScaled(position, this.#velocity, CARRY_STEP_S);
    this.pose = { position: { ...next, y: Math.max(this.#floorM, next.y) }, rotation };
  }
}

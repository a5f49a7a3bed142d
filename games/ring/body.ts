import type RAPIER from "@dimforge/rapier3d-compat";
import type { Rapier } from "../../core/rapier.ts";
import { CARRY_STEP_S, type Grip, type Load, type Touch } from "../../schema/carry.ts";
import { fromTurn, multiply, type Pose, rotate } from "../../schema/pose.ts";
import { add, cross, dot, length, limit, scale, sub, vec, type Vec3, ZERO } from "../../schema/vector.ts";
import { GOAL, GRAVITY_MPS2, HOME, POLE, RING, START, TABLE } from "./layout.ts";
import { FEEL, LEAST_PRESS_N, pressOf, RIM, touchRim, WEIGHT_N } from "./rim.ts";

const SEGMENTS = 12;
/** Between a tip and the ring, in N per m/s. It stops the ring bouncing on the springs. */
const DAMPING = 3;
/** Between two points a ring would swing, so a carried one is levelled at this rate, as a flat-faced grip would. */
const LEVELLING_PER_S = 15;
const STILL = { mps: 0.004, rps: 0.05, steps: 12 };
const UP = vec(0, 1, 0);

/** The ring in a Rapier world of its own, with the table, the poles and the floor. The tips act on it as forces. */
export class RingBody implements Load {
  readonly feel = FEEL;
  pose = HOME;
  grips: (Grip & { point: Vec3 })[] = [];
  carried = false;
  #stillSteps = Infinity;
  readonly #world: RAPIER.World;
  readonly #body: RAPIER.RigidBody;

  constructor({ World, ColliderDesc, RigidBodyDesc }: Rapier) {
    const world = (this.#world = new World(vec(0, -GRAVITY_MPS2, 0)));
    world.timestep = CARRY_STEP_S;
    const { halfLengthM, halfWidthM, topM } = TABLE;
    world.createCollider(ColliderDesc.cuboid(5, 1, 5).setTranslation(0, -1, 0));
    world.createCollider(
      ColliderDesc.cuboid(halfLengthM, topM / 2, halfWidthM)
        .setTranslation(0, topM / 2, 0)
        .setFriction(0.7),
    );
    for (const { x, z } of [START, GOAL]) {
      const pole = ColliderDesc.capsule(POLE.heightM - POLE.radiusM, POLE.radiusM);
      world.createCollider(pole.setTranslation(x, topM, z).setFriction(0));
    }
    const description = RigidBodyDesc.dynamic().setAngularDamping(2).setCanSleep(false).setSoftCcdPrediction(0.08);
    this.#body = world.createRigidBody(description);
    for (let i = 0; i < SEGMENTS; i++) {
      const heading = fromTurn(vec(0, (2 * Math.PI * i) / SEGMENTS, 0));
      const { x, z } = rotate(heading, vec(RING.radiusM, 0, 0));
      const segment = ColliderDesc.capsule(RING.radiusM * Math.tan(Math.PI / SEGMENTS), RING.tubeM)
        .setTranslation(x, 0, z)
        .setRotation(multiply(heading, fromTurn(vec(Math.PI / 2, 0, 0))));
      world.createCollider(segment.setMass(RING.massKg / SEGMENTS).setFriction(0.4), this.#body);
    }
    this.place(HOME);
  }

  get resting(): boolean {
    return this.#stillSteps >= STILL.steps;
  }

  place(pose: Pose): void {
    const body = this.#body;
    body.setTranslation(pose.position, true);
    body.setRotation(pose.rotation, true);
    body.setLinvel(ZERO, true);
    body.setAngvel(ZERO, true);
    [this.pose, this.grips, this.carried, this.#stillSteps] = [pose, [], false, Infinity];
  }

  step(touches: readonly Touch[]): void {
    const { pose, grips: before } = this;
    const lastOf = (seat: number): RingBody["grips"][number] | undefined => before.find((grip) => grip.seat === seat);
    this.grips = touches.flatMap(({ seat, point }) => {
      const anchor = touchRim(point, pose, lastOf(seat)?.anchor);
      if (!anchor) return [];
      return [{ seat, point, anchor, force: scale(sub(add(pose.position, anchor), point), RIM.stiffnessNpm) }];
    });
    const [a, b] = this.grips;
    const firm = this.grips.every(({ force, anchor }) => pressOf(force, anchor) >= LEAST_PRESS_N);
    this.carried = a !== undefined && b !== undefined && (this.carried || (firm && dot(a.anchor, b.anchor) < 0));
    if (!a && this.resting) return;

    const body = this.#body;
    const velocity = body.linvel();
    let push = a ? vec(0, -WEIGHT_N, 0) : ZERO;
    for (const { seat, point, anchor, force } of this.grips) {
      const tipVelocity = scale(sub(point, lastOf(seat)?.point ?? point), 1 / CARRY_STEP_S);
      const drag = limit(scale(sub(tipVelocity, velocity), DAMPING), RIM.friction * pressOf(force, anchor));
      push = add(push, sub(drag, force));
    }
    // The springs, and the weight on them, act as one impulse. Held through the step, they would add energy.
    body.setGravityScale(a ? 0 : 1, true);
    body.applyImpulse(scale(push, CARRY_STEP_S), true);
    if (this.carried) {
      const axis = rotate(pose.rotation, UP);
      body.setAngvel(scale(cross(axis, UP), Math.sign(axis.y) * LEVELLING_PER_S), true);
    }
    this.#world.step();
    const { x, y, z, w } = body.rotation();
    this.pose = { position: { ...body.translation() }, rotation: { x, y, z, w } };
    const still = !a && length(body.linvel()) < STILL.mps && length(body.angvel()) < STILL.rps;
    this.#stillSteps = still ? this.#stillSteps + 1 : 0;
  }

  free(): void {
    this.#world.free();
  }
}

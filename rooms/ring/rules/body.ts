import type RAPIER from "@dimforge/rapier3d-compat";
import {
  add,
  addScaled,
  CARRY_STEP_S,
  cross,
  distance,
  dot,
  flat,
  fromTurn,
  GRAVITY_MPS2,
  type Grip,
  length,
  limit,
  type Load,
  multiply,
  plain,
  type Pose,
  rotate,
  scale,
  sub,
  type Touch,
  UP,
  vec,
  type Vec3,
  ZERO,
} from "../../../api/schema.ts";
import type { Rapier } from "../../../api/server.ts";
import { GOAL, HOME, overTable, POLE, poleGapM, RING, SEATED_M, START, TABLE } from "./layout.ts";
import { FEEL, LEAST_PRESS_N, pressOf, RIM, touchRim, WEIGHT_N } from "./rim.ts";

const SEGMENTS = 12;
/** Between a tip and the ring, in N per m/s. It stops the ring bouncing on the springs. */
const DAMPING = 3;
/** Between two points a ring would swing, so a carried one is levelled at this rate, as a flat-faced grip would. */
const LEVELLING_PER_S = 15;
const STILL = { mps: 0.004, rps: 0.05, steps: 12 };
/** The corners of the segments stand out from the true circle by less than this. */
const CORNER_M = 0.004;
/** This near the table, it lies on it. */
const CONTACT_M = 0.0005;
/** Rapier takes the mean of the two that meet. */
const FRICTION = { ring: 0.4, table: 0.7 };

/** The ring in a Rapier world of its own, with the table, the poles and the floor. The tips act on it as forces. */
export class RingBody implements Load {
  readonly feel = FEEL;
  pose = HOME;
  grips: (Grip & { point: Vec3 })[] = [];
  carried = false;
  #velocity = ZERO;
  #spin = ZERO;
  /** Rapier has yet to be told of `pose`. */
  #moved = true;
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
        .setFriction(FRICTION.table),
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
      world.createCollider(segment.setMass(RING.massKg / SEGMENTS).setFriction(FRICTION.ring), this.#body);
    }
  }

  get resting(): boolean {
    return this.#stillSteps >= STILL.steps;
  }

  place(pose: Pose): void {
    [this.pose, this.grips, this.carried, this.#stillSteps] = [pose, [], false, Infinity];
    [this.#velocity, this.#spin, this.#moved] = [ZERO, ZERO, true];
  }

  step(touches: readonly Touch[]): void {
    const { pose, grips: before } = this;
    this.grips = [];
    // The springs, and the weight on them, act as one impulse. Held through the step, they would add energy.
    let push = vec(0, -WEIGHT_N, 0);
    for (const { seat, point } of touches) {
      const last = before.find((grip) => grip.seat === seat);
      const anchor = touchRim(point, pose, last?.anchor);
      if (!anchor) continue;
      const force = scale(sub(add(pose.position, anchor), point), RIM.stiffnessNpm);
      const tipVelocity = scale(sub(point, last?.point ?? point), 1 / CARRY_STEP_S);
      const drag = limit(scale(sub(tipVelocity, this.#velocity), DAMPING), RIM.friction * pressOf(force, anchor));
      push = add(push, sub(drag, force));
      this.grips.push({ seat, point, anchor, force });
    }
    const [a, b] = this.grips;
    const firm = ({ force, anchor }: Grip): boolean => pressOf(force, anchor) >= LEAST_PRESS_N;
    this.carried = !!a && !!b && (this.carried || (this.grips.every(firm) && dot(a.anchor, b.anchor) < 0));
    if (!a && this.resting) return;

    if (a) this.#hold(push);
    else this.#collide(1);
    const still = !a && length(this.#velocity) < STILL.mps && length(this.#spin) < STILL.rps;
    this.#stillSteps = still ? this.#stillSteps + 1 : 0;
  }

  free(): void {
    this.#world.free();
  }

  /** Rapier is spared the steps whose outcome is plain, which are nearly all of a carry. */
  #hold(push: Vec3): void {
    const { position, rotation } = this.pose;
    const axis = rotate(rotation, UP);
    const tilt = cross(axis, UP);
    const dipM = length(tilt) * RING.radiusM;
    const lying = overTable(position) && Math.abs(position.y - SEATED_M) + dipM < CONTACT_M;
    const sticks = length(flat(push)) < (-push.y * (FRICTION.ring + FRICTION.table)) / 2;
    if (lying && sticks && length(this.#velocity) < STILL.mps) return;

    this.#velocity = addScaled(this.#velocity, push, CARRY_STEP_S / RING.massKg);
    if (this.carried) this.#spin = scale(tilt, Math.sign(axis.y) * LEVELLING_PER_S);
    const next = addScaled(position, this.#velocity, CARRY_STEP_S);
    const clear = next.y - dipM > SEATED_M && poleGapM(next) > distance(position, next) + dipM + CORNER_M;
    if (!this.carried || !clear) return this.#collide(0);
    this.pose = { position: next, rotation: multiply(fromTurn(scale(this.#spin, CARRY_STEP_S)), rotation) };
    this.#moved = true;
  }

  #collide(gravityScale: number): void {
    const body = this.#body;
    if (this.#moved) {
      body.setTranslation(this.pose.position, true);
      body.setRotation(this.pose.rotation, true);
      this.#moved = false;
    }
    body.setLinvel(this.#velocity, true);
    body.setAngvel(this.#spin, true);
    body.setGravityScale(gravityScale, true);
    this.#world.step();
    const { x, y, z, w } = body.rotation();
    this.pose = { position: plain(body.translation()), rotation: { x, y, z, w } };
    [this.#velocity, this.#spin] = [plain(body.linvel()), plain(body.angvel())];
  }
}

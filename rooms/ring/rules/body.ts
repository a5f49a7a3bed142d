import type RAPIER from "@dimforge/rapier3d-compat";
import {
  CARRY_STEP_S,
  distance,
  GRAVITY_MPS2,
  type Grip,
  type Load,
  type Pose,
  Quat,
  type Touch,
  vec,
  Vec3,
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
  #velocity = Vec3.ZERO;
  #spin = Vec3.ZERO;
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
      const heading = Quat.fromTurn(vec(0, (2 * Math.PI * i) / SEGMENTS, 0));
      const { x, z } = Quat.rotate(heading, vec(RING.radiusM, 0, 0));
      const segment = ColliderDesc.capsule(RING.radiusM * Math.tan(Math.PI / SEGMENTS), RING.tubeM)
        .setTranslation(x, 0, z)
        .setRotation(Quat.multiply(heading, Quat.fromTurn(vec(Math.PI / 2, 0, 0))));
      world.createCollider(segment.setMass(RING.massKg / SEGMENTS).setFriction(FRICTION.ring), this.#body);
    }
  }

  get resting(): boolean {
    return this.#stillSteps >= STILL.steps;
  }

  place(pose: Pose): void {
    [this.pose, this.grips, this.carried, this.#stillSteps] = [pose, [], false, Infinity];
    [this.#velocity, this.#spin, this.#moved] = [Vec3.ZERO, Vec3.ZERO, true];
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
      const force = Vec3.scale(Vec3.sub(Vec3.add(pose.position, anchor), point), RIM.stiffnessNpm);
      const tipVelocity = Vec3.scale(Vec3.sub(point, last?.point ?? point), 1 / CARRY_STEP_S);
      const drag = Vec3.limit(
        Vec3.scale(Vec3.sub(tipVelocity, this.#velocity), DAMPING),
        RIM.friction * pressOf(force, anchor),
      );
      push = Vec3.add(push, Vec3.sub(drag, force));
      this.grips.push({ seat, point, anchor, force });
    }
    const [a, b] = this.grips;
    const firm = ({ force, anchor }: Grip): boolean => pressOf(force, anchor) >= LEAST_PRESS_N;
    this.carried = !!a && !!b && (this.carried || (this.grips.every(firm) && Vec3.dot(a.anchor, b.anchor) < 0));
    if (!a && this.resting) return;

    if (a) this.#hold(push);
    else this.#collide(1);
    const still = !a && Vec3.length(this.#velocity) < STILL.mps && Vec3.length(this.#spin) < STILL.rps;
    this.#stillSteps = still ? this.#stillSteps + 1 : 0;
  }

  free(): void {
    this.#world.free();
  }

  /** Rapier is spared the steps whose outcome is plain, which are nearly all of a carry. */
  #hold(push: Vec3): void {
    const { position, rotation } = this.pose;
    const axis = Quat.rotate(rotation, Vec3.UP);
    const tilt = Vec3.cross(axis, Vec3.UP);
    const dipM = Vec3.length(tilt) * RING.radiusM;
    const lying = overTable(position) && Math.abs(position.y - SEATED_M) + dipM < CONTACT_M;
    const sticks = Vec3.length(Vec3.flat(push)) < (-push.y * (FRICTION.ring + FRICTION.table)) / 2;
    if (lying && sticks && Vec3.length(this.#velocity) < STILL.mps) return;

    this.#velocity = Vec3.addScaled(this.#velocity, push, CARRY_STEP_S / RING.massKg);
    if (this.carried) this.#spin = Vec3.scale(tilt, Math.sign(axis.y) * LEVELLING_PER_S);
    const next = Vec3.addScaled(position, this.#velocity, CARRY_STEP_S);
    const clear = next.y - dipM > SEATED_M && poleGapM(next) > distance(position, next) + dipM + CORNER_M;
    if (!this.carried || !clear) return this.#collide(0);
    this.pose = {
      position: next,
      rotation: Quat.multiply(Quat.fromTurn(Vec3.scale(this.#spin, CARRY_STEP_S)), rotation),
    };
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
    this.pose = { position: Vec3.plain(body.translation()), rotation: { x, y, z, w } };
    [this.#velocity, this.#spin] = [Vec3.plain(body.linvel()), Vec3.plain(body.angvel())];
  }
}

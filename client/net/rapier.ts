import type RAPIER from "@dimforge/rapier3d-compat";
import { check } from "../../core/check.ts";
import { oneOf } from "../../core/error.ts";
import { loadRapier, type Rapier } from "../../core/rapier.ts";
import { clearOf } from "../../netcode/flight/clearance.ts";
import { type BodyRole, type Physics, STEP_S, type World } from "../../netcode/physics.ts";
import { type Motion, type Quat, rotate } from "../../schema/pose.ts";
import { dot, GRAVITY_MPS2, lerp, plain, scale, sub, vec, type Vec3 } from "../../schema/vector.ts";
import { type RapierScene, sceneCheck, type Shape } from "./scene.ts";
import { RapierSolids } from "./solids.ts";

export type { RapierScene, Shape };

/** `Physics` on Rapier, which is loaded by this call. */
export async function rapierPhysics(scene: RapierScene): Promise<Physics> {
  check("scene for rapierPhysics", sceneCheck, scene);
  const rapier = await loadRapier();
  const solids = new RapierSolids(rapier, (kind) => colliderOf(rapier, shapeOf(scene, kind)));
  return { createWorld: () => new RapierWorld(rapier, scene), solids };
}

const shapeOf = ({ shapes }: RapierScene, kind: string): Shape =>
  shapes[oneOf("kind of body", kind, Object.keys(shapes))]!;

function outlineOf({ ColliderDesc }: Rapier, form: Shape["form"]): RAPIER.ColliderDesc {
  if (typeof form === "number") return ColliderDesc.ball(form);
  if (Array.isArray(form)) return ColliderDesc.convexHull(new Float32Array(form.flatMap(({ x, y, z }) => [x, y, z])))!;
  const half = scale(form, 0.5);
  return ColliderDesc.cuboid(half.x, half.y, half.z);
}

function colliderOf(
  rapier: Rapier,
  { form, massKg = 1, restitution = 0.2, friction = 0.6 }: Shape,
): RAPIER.ColliderDesc {
  const collider = outlineOf(rapier, form).setMass(massKg).setFriction(friction).setRestitution(restitution);
  return collider.setRestitutionCombineRule(rapier.CoefficientCombineRule.Max);
}

/** How far a turned shape reaches from its centre in a direction. */
function extentOf(form: Shape["form"], { x, y, z, w }: Quat, direction: Vec3): number {
  if (typeof form === "number") return form;
  const local = rotate({ x, y, z, w: -w }, direction);
  if (Array.isArray(form)) return Math.max(...form.map((corner) => dot(corner, local)));
  return dot(form, vec(Math.abs(local.x), Math.abs(local.y), Math.abs(local.z))) / 2;
}

class RapierWorld implements World {
  readonly #world: RAPIER.World;
  readonly #bodies = new Map<string, RAPIER.RigidBody>();
  readonly #weightless = new Set<RAPIER.RigidBody>();

  constructor(
    readonly rapier: Rapier,
    readonly scene: RapierScene,
  ) {
    this.#world = new rapier.World(vec(0, -(scene.gravityMps2 ?? GRAVITY_MPS2), 0));
    this.#world.timestep = STEP_S;
    for (const { min, max } of scene.boxes) {
      const { x, y, z } = lerp(min, max, 0.5);
      this.#world.createCollider(outlineOf(rapier, sub(max, min)).setTranslation(x, y, z).setFriction(0.6));
    }
  }

  put(id: string, kind: string, motion: Motion, role: BodyRole): void {
    const { KinematicPositionBased, Dynamic } = this.rapier.RigidBodyType;
    const body = this.#bodies.get(id) ?? this.#create(id, kind, motion);
    if (role === "driven") {
      if (!body.isKinematic()) body.setBodyType(KinematicPositionBased, true);
      body.setNextKinematicTranslation(motion.position);
      body.setNextKinematicRotation(motion.rotation);
      return;
    }
    if (!body.isDynamic()) body.setBodyType(Dynamic, true);
    const { form } = this.scene.shapes[kind]!;
    const extentM = (direction: Vec3): number => extentOf(form, motion.rotation, direction);
    body.setTranslation(clearOf(this.scene.boxes, motion.position, extentM), true);
    body.setRotation(motion.rotation, true);
    body.setLinvel(motion.velocity, true);
    body.setAngvel(motion.spin, true);
    // A body that Rapier is told to put to sleep sinks through its neighbours. So it is left to fall asleep by itself,
    // and has no weight until it touches something, in case it was placed in mid-air.
    body.setGravityScale(role === "asleep" ? 0 : 1, true);
    this.#weightless[role === "asleep" ? "add" : "delete"](body);
  }

  remove(id: string): void {
    const body = this.#bodies.get(id)!;
    this.#weightless.delete(body);
    this.#world.removeRigidBody(body);
    this.#bodies.delete(id);
  }

  step(): void {
    const { gravity, integrationParameters, islands, broadPhase, narrowPhase, bodies, colliders } = this.#world;
    const { softBodies, impulseJoints, multibodyJoints, ccdSolver, physicsPipeline } = this.#world;
    // Rapier's own `step` goes on to visit every collider from JavaScript, which costs far more than the step itself.
    // prettier-ignore
    physicsPipeline.step(gravity, integrationParameters, islands, broadPhase, narrowPhase, bodies, colliders, softBodies, impulseJoints, multibodyJoints, ccdSolver);
    for (const body of this.#weightless) {
      if (body.isSleeping() || !this.#touches(body, () => true)) continue;
      body.setGravityScale(1, true);
      this.#weightless.delete(body);
    }
  }

  read(id: string): Motion {
    const body = this.#bodies.get(id)!;
    const { x, y, z, w } = body.rotation();
    return {
      position: plain(body.translation()),
      rotation: { x, y, z, w },
      velocity: plain(body.linvel()),
      spin: plain(body.angvel()),
    };
  }

  asleep(id: string): boolean {
    return this.#bodies.get(id)!.isSleeping();
  }

  touchesBody(id: string, counts: (other: string) => boolean): boolean {
    return this.#touches(this.#bodies.get(id)!, (other) => {
      const body = other.parent();
      return body !== null && counts(body.userData as string);
    });
  }

  free(): void {
    this.#world.free();
  }

  #touches(body: RAPIER.RigidBody, counts: (other: RAPIER.Collider) => boolean): boolean {
    const own = body.collider(0);
    let touches = false;
    this.#world.contactPairsWith(own, (other) => {
      if (counts(other))
        this.#world.contactPair(own, other, (manifold) => (touches ||= manifold.numSolverContacts() > 0));
    });
    return touches;
  }

  #create(id: string, kind: string, { position, rotation }: Motion): RAPIER.RigidBody {
    const shape = shapeOf(this.scene, kind);
    const { spinDamping = 2 } = shape;
    const description = this.rapier.RigidBodyDesc.dynamic().setAngularDamping(spinDamping).setCcdEnabled(true);
    const body = this.#world.createRigidBody(
      description.setTranslation(position.x, position.y, position.z).setRotation(rotation).setUserData(id),
    );
    this.#world.createCollider(colliderOf(this.rapier, shape), body);
    this.#bodies.set(id, body);
    return body;
  }
}

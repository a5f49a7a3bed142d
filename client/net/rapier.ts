import type RAPIER from "@dimforge/rapier3d-compat";
import { check } from "../../core/check.ts";
import { oneOf } from "../../core/error.ts";
import { loadRapier, type Rapier } from "../../core/rapier.ts";
import { clearOf } from "../../netcode/flight/clearance.ts";
import { type BodyRole, type Physics, STEP_S, type Survey, type World } from "../../netcode/physics.ts";
import { compose, IDENTITY, inverse, type Motion, rotate } from "../../schema/pose.ts";
import { add, dot, GRAVITY_MPS2, length, plain, sub, vec, type Vec3 } from "../../schema/vector.ts";
import { coreOf, extentOf, type Piece, piecesOf, shapeOf } from "./forms.ts";
import { resistRolling, type Roller, rollerOf } from "./rolling.ts";
import { type RapierScene, sceneCheck, type Shape } from "./scene.ts";
import { type Fixture, fixturesOf, Scenery } from "./scenery.ts";
import { RapierSolids } from "./solids.ts";
import { RapierSurvey } from "./survey.ts";

export type { RapierScene, Shape };

/** What every body of one kind is made from. */
interface Mould extends Shape {
  collider: RAPIER.ColliderDesc;
  pieces: Piece[];
}

/** `Physics` on Rapier, which is loaded by this call. The scenery is built by it too, and every world shares that. */
export async function rapierPhysics(scene: RapierScene): Promise<Physics> {
  check("scene for rapierPhysics", sceneCheck, scene);
  const rapier = await loadRapier();
  const fixtures = fixturesOf(rapier, scene);
  const moulds = new Map<string, Mould>();
  const mouldOf = (kind: string): Mould => {
    const { shapes } = scene;
    if (!moulds.has(kind)) moulds.set(kind, mould(rapier, shapes[oneOf("kind of body", kind, Object.keys(shapes))]!));
    return moulds.get(kind)!;
  };
  const solids = new RapierSolids(rapier, (kind) => mouldOf(kind).collider);
  const createWorld = (): RapierWorld => new RapierWorld(rapier, scene, fixtures, mouldOf);
  return { createWorld, solids, survey: () => createWorld().survey() };
}

function mould(rapier: Rapier, shape: Shape): Mould {
  const { form, massKg = 1, restitution = 0.2, friction = 0.6 } = shape;
  const collider = new rapier.ColliderDesc(shapeOf(rapier, form)).setMass(massKg).setFriction(friction);
  collider.setRestitution(restitution).setRestitutionCombineRule(rapier.CoefficientCombineRule.Max);
  return { ...shape, collider, pieces: piecesOf(form) };
}

class RapierWorld implements World {
  readonly #world: RAPIER.World;
  readonly #scenery: Scenery;
  readonly #bodies = new Map<string, RAPIER.RigidBody>();
  readonly #kinds = new Map<RAPIER.RigidBody, string>();
  readonly #rollers = new Map<RAPIER.RigidBody, Roller>();
  readonly #weightless = new Set<RAPIER.RigidBody>();

  constructor(
    readonly rapier: Rapier,
    readonly scene: RapierScene,
    fixtures: readonly Fixture[],
    readonly mouldOf: (kind: string) => Mould,
  ) {
    this.#world = new rapier.World(vec(0, -(scene.gravityMps2 ?? GRAVITY_MPS2), 0));
    this.#world.timestep = STEP_S;
    this.#scenery = new Scenery(rapier, this.#world, fixtures);
    scene.onWorld?.(this.#world, rapier);
    // Rapier's queries see the scenery only after a step.
    this.step();
  }

  put(id: string, kind: string, motion: Motion, role: BodyRole): void {
    const { KinematicPositionBased, Dynamic } = this.rapier.RigidBodyType;
    const body = this.#bodies.get(id) ?? this.#create(id, kind, motion);
    // Rapier reuses the contacts of two bodies that turn together, and their friction then pulls the wrong way.
    // A collider that has been set anew has its contacts found again.
    if (length(motion.spin) > 0) {
      const collider = body.collider(0);
      collider.setTranslationWrtParent(collider.translationWrtParent()!);
    }
    if (role === "driven") {
      if (!body.isKinematic()) body.setBodyType(KinematicPositionBased, true);
      body.setNextKinematicTranslation(motion.position);
      body.setNextKinematicRotation(motion.rotation);
      return;
    }
    if (!body.isDynamic()) body.setBodyType(Dynamic, true);
    body.setTranslation(this.#clear(kind, motion), true);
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
    this.#kinds.delete(body);
    this.#rollers.delete(body);
    this.#world.removeRigidBody(body);
    this.#bodies.delete(id);
  }

  step(): void {
    for (const [body, roller] of this.#rollers) resistRolling(body, roller, () => this.#touches(body, () => true));
    if (this.scene.onStep)
      for (const [body, kind] of this.#kinds)
        if (body.isDynamic() && !body.isSleeping() && !this.#weightless.has(body))
          this.scene.onStep(body, kind, STEP_S);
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

  glances(id: string): boolean {
    const scenery = this.#scenery;
    if (!scenery.glancing) return false;
    const body = this.#bodies.get(id)!;
    const floorM = this.#gapM(body, (other) => scenery.landsOn(other));
    // A fast body crosses a wide gap and bounces within one step, so it has met whichever surface was nearer.
    return floorM > this.#nearM && floorM > this.#gapM(body, (other) => !scenery.landsOn(other));
  }

  /** Gives this world over to queries. */
  survey(): Survey {
    const { rapier, scene, mouldOf } = this;
    return new RapierSurvey(rapier, this.#world, (kind) =>
      Object.hasOwn(scene.shapes, kind) ? mouldOf(kind) : undefined,
    );
  }

  free(): void {
    this.#world.free();
  }

  /** The nearest position at which the body is out of the scenery. */
  #clear(kind: string, motion: Motion): Vec3 {
    const { pieces } = this.mouldOf(kind);
    const core = coreOf(pieces);
    const centre = compose(motion, { position: core, rotation: IDENTITY }).position;
    const extentM = (direction: Vec3): number => {
      const local = rotate(inverse(motion.rotation), direction);
      return extentOf(pieces, local) - dot(core, local);
    };
    return add(motion.position, sub(clearOf(this.#scenery, centre, extentM), centre));
  }

  get #nearM(): number {
    return this.#world.integrationParameters.normalizedPredictionDistance;
  }

  #touches(body: RAPIER.RigidBody, counts: (other: RAPIER.Collider) => boolean): boolean {
    return this.#gapM(body, counts) <= this.#nearM;
  }

  /** The least gap that the last step found between a body and what `counts`, or the first that is a touch. */
  #gapM(body: RAPIER.RigidBody, counts: (other: RAPIER.Collider) => boolean): number {
    const own = body.collider(0);
    const nearM = this.#nearM;
    let gapM = Infinity;
    // Rapier lists no solver contacts for a mesh or a compound shape, so the gaps are read instead.
    const read = (manifold: RAPIER.TempContactManifold): void => {
      for (let i = manifold.numContacts() - 1; i >= 0; i--) gapM = Math.min(gapM, manifold.contactDist(i));
    };
    this.#world.contactPairsWith(own, (other) => {
      if (gapM > nearM && counts(other)) this.#world.contactPair(own, other, read);
    });
    return gapM;
  }

  #create(id: string, kind: string, { position, rotation }: Motion): RAPIER.RigidBody {
    const { collider, pieces, drag = 0, spinDamping = 2 } = this.mouldOf(kind);
    const description = this.rapier.RigidBodyDesc.dynamic().setAngularDamping(spinDamping).setCcdEnabled(true);
    description.setLinearDamping(drag);
    const body = this.#world.createRigidBody(
      description.setTranslation(position.x, position.y, position.z).setRotation(rotation).setUserData(id),
    );
    this.#world.createCollider(collider, body);
    this.#bodies.set(id, body);
    this.#kinds.set(body, kind);
    const roller = rollerOf(pieces);
    if (roller) this.#rollers.set(body, roller);
    this.scene.onBody?.(body, kind);
    return body;
  }
}

// The fixed part of a level: built once, and then stood in each of a client's worlds.
import type RAPIER from "@dimforge/rapier3d-compat";
import type { Rapier } from "../../core/rapier.ts";
import { FACES, type Obstacles } from "../../netcode/flight/clearance.ts";
import { PUSH_OUT_M } from "../../netcode/physics.ts";
import { lerp, sub, type Vec3 } from "../../schema/vector.ts";
import { piecesOf, poseOf, shapeOf } from "./forms.ts";
import { isMesh, type RapierScene, type Surface } from "./scene.ts";

const FAR_M = 10_000;
/** Rapier's number for the side of a triangle that a ray meets from behind. */
const BACK = 1;
/** A body slides this far above a mesh. Any nearer, and the check for tunnelling stalls it at the seams. */
const MESH_SKIN_M = 0.002;
/** A mesh encloses a point from which this many of six rays meet it from behind. Its foot may be open, or overlap. */
const ENCLOSING_RAYS = 4;

export interface Fixture {
  collider: RAPIER.ColliderDesc;
  landing: boolean;
  mesh: boolean;
}

export function fixturesOf(rapier: Rapier, { boxes = [], scenery = [] }: RapierScene): Fixture[] {
  const blocks = boxes.map((box) => ({ ...box, form: sub(box.max, box.min), position: lerp(box.min, box.max, 0.5) }));
  return [...blocks, ...scenery].flatMap((surface: Surface) => {
    const { form, friction = 0.6, restitution = 0, landing = true } = surface;
    const pose = poseOf(surface);
    return (isMesh(form) ? [{ ...pose, form }] : piecesOf(form, pose)).map(({ form, position, rotation }) => {
      const collider = new rapier.ColliderDesc(shapeOf(rapier, form)).setFriction(friction).setRestitution(restitution);
      collider.setTranslation(position.x, position.y, position.z).setRotation(rotation);
      const mesh = isMesh(form);
      if (mesh) collider.setContactSkin(MESH_SKIN_M);
      // Working out a large mesh's mass is slow, and scenery needs none.
      return { collider: collider.setDensity(0), landing, mesh };
    });
  });
}

/** The scenery in one world. Its queries work once the world has taken a step. */
export class Scenery implements Obstacles {
  /** Whether any of it does not count as a landing. */
  readonly glancing: boolean;
  readonly #fixtures = new Map<RAPIER.Collider, Fixture>();
  readonly #meshed: boolean;
  readonly #fixed: RAPIER.QueryFilterFlags;

  constructor(
    readonly rapier: Rapier,
    readonly world: RAPIER.World,
    fixtures: readonly Fixture[],
  ) {
    for (const fixture of fixtures) this.#fixtures.set(world.createCollider(fixture.collider), fixture);
    this.glancing = fixtures.some(({ landing }) => !landing);
    this.#meshed = fixtures.some(({ mesh }) => mesh);
    this.#fixed = rapier.QueryFilterFlags.ONLY_FIXED | rapier.QueryFilterFlags.EXCLUDE_SENSORS;
  }

  /** Whether a bounce on a collider is a landing. It is on any that is not the scene's own. */
  landsOn(collider: RAPIER.Collider): boolean {
    return this.#fixtures.get(collider)?.landing ?? true;
  }

  cast(point: Vec3, direction: Vec3): { gapM: number; behind: boolean } | undefined {
    const hit = this.world.castRayAndGetNormal(new this.rapier.Ray(point, direction), FAR_M, true, this.#fixed);
    if (!hit) return undefined;
    return { gapM: hit.timeOfImpact, behind: !!this.#fixtures.get(hit.collider)?.mesh && hit.featureId === BACK };
  }

  exitsM(point: Vec3): number[] | undefined {
    const around: RAPIER.Collider[] = [];
    const solid = (collider: RAPIER.Collider): boolean => !this.#fixtures.get(collider)?.mesh;
    const found = (collider: RAPIER.Collider): boolean => around.push(collider) > 0;
    this.world.intersectionsWithPoint(point, found, this.#fixed, undefined, undefined, undefined, solid);
    if (around.length === 0) return this.#meshed ? this.#meshExitsM(point) : undefined;
    return FACES.map((face) =>
      Math.max(0, ...around.map((collider) => collider.castRay(new this.rapier.Ray(point, face), FAR_M, false))),
    );
  }

  #meshExitsM(point: Vec3): number[] | undefined {
    const exitsM = FACES.map((face) => this.cast(point, face)).map((hit) => (hit?.behind ? hit.gapM : Infinity));
    // A room is often drawn as the inside of a box, so a mesh is solid only where it is too narrow to be one.
    const narrow = [0, 2, 4].some((face) => exitsM[face]! + exitsM[face + 1]! < PUSH_OUT_M);
    return narrow && exitsM.filter(Number.isFinite).length >= ENCLOSING_RAYS ? exitsM : undefined;
  }
}

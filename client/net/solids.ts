import type RAPIER from "@dimforge/rapier3d-compat";
import type { Rapier } from "../../core/rapier.ts";
import type { Contact, Solid, Solids } from "../../netcode/strike/solid.ts";
import { ORIGIN, type Pose, rotate } from "../../schema/pose.ts";
import { add, distance, plain, scale, vec, type Vec3, ZERO } from "../../schema/vector.ts";

/** Far beyond any shape, so that every query finds the nearest points. */
const FAR_M = 100;
/** Two faces that are this near each other count as touching all over. */
const FLAT_M = 0.002;

/** `Solids` on Rapier. All that it knows of a shape it asks of Rapier, so it serves for any collider. */
export class RapierSolids implements Solids {
  readonly #solids = new Map<string | number, Solid>();
  readonly #shapes = new Map<Solid, RAPIER.Shape>();

  constructor(
    readonly rapier: Rapier,
    readonly colliderOf: (kind: string) => RAPIER.ColliderDesc,
  ) {}

  of(kind: string | number): Solid {
    let solid = this.#solids.get(kind);
    if (!solid) {
      const collider =
        typeof kind === "string" ? this.colliderOf(kind) : this.rapier.ColliderDesc.ball(kind).setFriction(0);
      this.#solids.set(kind, (solid = this.#measure(collider)));
      this.#shapes.set(solid, collider.shape);
      // A first query is slow while the engine compiles, which must not happen in the middle of a swing.
      this.contact(solid, ORIGIN, this.of(FLAT_M), ORIGIN);
    }
    return solid;
  }

  contact(a: Solid, poseA: Pose, b: Solid, poseB: Pose): Contact | undefined {
    const [shapeA, shapeB] = [this.#shapes.get(a)!, this.#shapes.get(b)!];
    const found = shapeA.contactShape(poseA.position, poseA.rotation, shapeB, poseB.position, poseB.rotation, FAR_M);
    if (!found) return undefined;
    const contact = { gapM: found.distance, point: plain(found.point2), normal: plain(found.normal1) };
    if (contact.gapM > FLAT_M) return contact;
    // Where two faces meet, Rapier names a corner, and a push there would spin a box that was hit squarely.
    const facing = nearestOn(shapeA, poseA, add(poseB.position, rotate(poseB.rotation, b.centre)));
    const point = nearestOn(shapeB, poseB, facing);
    return distance(facing, point) <= FLAT_M ? { ...contact, point } : contact;
  }

  #measure(collider: RAPIER.ColliderDesc): Solid {
    const world = new this.rapier.World(ZERO);
    try {
      const body = world.createRigidBody(this.rapier.RigidBodyDesc.dynamic());
      world.createCollider(collider, body);
      const { x, y, z, w } = body.principalInertiaLocalFrame();
      return {
        radiusM: radiusOf(collider.shape),
        restitution: collider.restitution,
        friction: collider.friction,
        centre: plain(body.localCom()),
        inertia: { moments: scale(body.principalInertia(), 1 / body.mass()), axes: { x, y, z, w } },
      };
    } finally {
      world.free();
    }
  }
}

/** The distance to a corner of a box about the origin that holds the shape, as measured from six far points. */
function radiusOf(shape: RAPIER.Shape): number {
  const extentM = (far: Vec3): number => FAR_M - distance(far, nearestOn(shape, ORIGIN, far));
  const axes = [vec(FAR_M, 0, 0), vec(0, FAR_M, 0), vec(0, 0, FAR_M)];
  return Math.hypot(...axes.map((far) => Math.max(extentM(far), extentM(scale(far, -1)))));
}

const nearestOn = (shape: RAPIER.Shape, { position, rotation }: Pose, point: Vec3): Vec3 =>
  plain(shape.projectPoint(position, rotation, point, true).point);

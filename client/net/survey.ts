import type RAPIER from "@dimforge/rapier3d-compat";
import type { Rapier } from "../../core/rapier.ts";
import type { Placed, RayHit, Survey } from "../../netcode/physics.ts";
import { addScaled, plain, type Vec3 } from "../../schema/vector.ts";
import type { Shape } from "./scene.ts";

type Mould = Pick<Shape, "drag"> & { collider: RAPIER.ColliderDesc };

/** `Survey` on Rapier. Its world holds the scenery alone, and has taken a step. */
export class RapierSurvey implements Survey {
  readonly #fixed: RAPIER.QueryFilterFlags;

  /** `mouldOf` gives nothing for a kind that has no shape. */
  constructor(
    readonly rapier: Rapier,
    readonly world: RAPIER.World,
    readonly mouldOf: (kind: string) => Mould | undefined,
  ) {
    this.#fixed = rapier.QueryFilterFlags.ONLY_FIXED | rapier.QueryFilterFlags.EXCLUDE_SENSORS;
  }

  get gravityMps2(): number {
    return -this.world.gravity.y;
  }

  dragOf(kind: string): number {
    return this.mouldOf(kind)?.drag ?? 0;
  }

  cast(from: Vec3, direction: Vec3, mostM: number, body?: Placed): RayHit | undefined {
    const ray = new this.rapier.Ray(from, direction);
    const hit = body
      ? this.#shapeOf(body)?.castRayAndGetNormal(ray, body.pose.position, body.pose.rotation, mostM, true)
      : this.world.castRayAndGetNormal(ray, mostM, true, this.#fixed);
    if (!hit) return undefined;
    return { gapM: hit.timeOfImpact, point: addScaled(from, direction, hit.timeOfImpact), normal: plain(hit.normal) };
  }

  nearest(point: Vec3, body?: Placed): Vec3 | undefined {
    // A room that is drawn as the inside of a box must not count as solid, so the scenery is taken as its surface.
    const found = body
      ? this.#shapeOf(body)?.projectPoint(body.pose.position, body.pose.rotation, point, true)
      : this.world.projectPoint(point, false, this.#fixed);
    return found ? plain(found.point) : undefined;
  }

  free(): void {
    this.world.free();
  }

  #shapeOf({ kind }: Placed): RAPIER.Shape | undefined {
    return this.mouldOf(kind)?.collider.shape;
  }
}

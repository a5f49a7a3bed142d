import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  CylinderGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  SphereGeometry,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { LagroomError, quote } from "../../core/error.ts";
import { PALETTE } from "./kit/palette.ts";
import { place } from "./kit/place.ts";
import { type Piece, piecesOf } from "../net/forms.ts";
import type { PlatformView } from "../net/platforms.ts";
import type { Shape } from "../net/scene.ts";
import type { BodyView } from "../net/view.ts";
import { free } from "./free.ts";

/** By kind: an object of which each gets a copy, or a function that makes one. The copies share geometry and material. */
export type Looks = Record<string, Object3D | ((thing: BodyView | PlatformView) => Object3D)>;

export interface ModelsOptions {
  looks?: Looks | undefined;
  /** Those of `rapierPhysics`. A kind that has no look is drawn as its shape, or failing that as a small ball. */
  shapes?: Record<string, Pick<Shape, "form">> | undefined;
}

const UNKNOWN_RADIUS_M = 0.1;
const COLOURS = [PALETTE.flame, PALETTE.teal, PALETTE.wood, "#a974f0", "#3d8bfd", "#f071b5"];

const own = <Value>(record: Record<string, Value> | undefined, key: string): Value | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

function geometryOf({ form }: Piece): BufferGeometry {
  if (typeof form === "number") return new SphereGeometry(form, 24, 16);
  if (Array.isArray(form)) return new ConvexGeometry(form.map((corner) => new Vector3().copy(corner)));
  if ("capsule" in form)
    return new CapsuleGeometry(form.capsule.radiusM, form.capsule.heightM - 2 * form.capsule.radiusM);
  if ("cylinder" in form)
    return new CylinderGeometry(form.cylinder.radiusM, form.cylinder.radiusM, form.cylinder.heightM);
  return new BoxGeometry(form.x, form.y, form.z);
}

/** An object for each body or platform, by its kind. What you give it stays yours to dispose of. */
export class Models extends Group {
  readonly #models = new Map<string, { kind: string; holder: Group; owned: boolean }>();
  /** The plain look of each kind that has needed one. */
  readonly #plain = new Map<string, Object3D>();

  constructor(readonly options: ModelsOptions = {}) {
    super();
  }

  /** The group that is put at a body's pose. Its one child is the look, which keeps its own scale and offset. */
  get(id: string): Object3D | undefined {
    return this.#models.get(id)?.holder;
  }

  /** Adds, moves and removes objects, so that there is one for each of `things`. */
  update(things: readonly (BodyView | PlatformView)[] = []): void {
    for (const thing of things) {
      // A room may give a removed body's id to one of another kind.
      if (this.#models.get(thing.id)?.kind !== thing.kind) this.#make(thing);
      place(this.get(thing.id)!, thing.pose);
    }
    if (this.#models.size === things.length) return;
    const present = new Set(things.map(({ id }) => id));
    for (const id of this.#models.keys()) if (!present.has(id)) this.#drop(id);
  }

  override dispose(): void {
    super.dispose();
    this.update();
    for (const look of this.#plain.values()) free(look);
    this.#plain.clear();
    this.removeFromParent();
  }

  #make(thing: BodyView | PlatformView): void {
    const { id, kind } = thing;
    this.#drop(id);
    const given = own(this.options.looks, kind);
    const deck = !given && "size" in thing;
    const look = deck
      ? deckOf(thing)
      : typeof given === "function"
        ? given(thing)
        : clone(given ?? this.#plainOf(kind));
    if (!(look as Object3D | undefined)?.isObject3D)
      throw new LagroomError(`The look for ${quote(kind)} gave no Object3D. Return a mesh or a group from it.`);
    const holder = Object.assign(new Group().add(look), { name: id });
    this.#models.set(id, { kind, holder, owned: deck });
    this.add(holder);
  }

  #drop(id: string): void {
    const model = this.#models.get(id);
    if (model?.owned) free(model.holder);
    model?.holder.removeFromParent();
    this.#models.delete(id);
  }

  #plainOf(kind: string): Object3D {
    if (!this.#plain.has(kind)) {
      const { shapes = {} } = this.options;
      const color = new Color(COLOURS[Math.max(0, Object.keys(shapes).indexOf(kind)) % COLOURS.length]);
      const paint = new MeshLambertMaterial({ color });
      const look = new Group();
      for (const piece of piecesOf(own(shapes, kind)?.form ?? UNKNOWN_RADIUS_M)) {
        const mesh = new Mesh(geometryOf(piece), paint);
        place(mesh, piece);
        look.add(mesh);
      }
      this.#plain.set(kind, look);
    }
    return this.#plain.get(kind)!;
  }
}

function deckOf({ size, round }: PlatformView): Mesh {
  const unit = round ? new CylinderGeometry(0.5, 0.5, 1, 48) : new BoxGeometry();
  return new Mesh(unit.scale(size.x, size.y, size.z), new MeshLambertMaterial({ color: PALETTE.steel }));
}

import {
  BackSide,
  type ColorRepresentation,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import { PALETTE } from "./kit/palette.ts";

const OUTLINE_M = 0.012;
/** A copy takes the world matrix of its original, and no ray of the page meets it. */
const STILL = { matrixAutoUpdate: false, matrixWorldAutoUpdate: false, raycast: () => {} };
const [swell, size, centre, worldScale] = [new Matrix4(), new Vector3(), new Vector3(), new Vector3()];

/** The matrix that makes a mesh larger by the outline on every side. It is valid until the next call. */
function swollen({ geometry, matrixWorld }: Mesh): Matrix4 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  const bounds = geometry.boundingBox!;
  bounds.getSize(size).multiply(worldScale.setFromMatrixScale(matrixWorld));
  size.fromArray(size.toArray().map((sideM) => 1 + (2 * OUTLINE_M) / Math.max(Math.abs(sideM), OUTLINE_M / 10)));
  swell.makeScale(size.x, size.y, size.z).setPosition(bounds.getCenter(centre).multiply(size.negate().addScalar(1)));
  return swell.premultiply(matrixWorld);
}

/** An outline and a wash of colour on whatever can be grabbed. It draws the geometry again, and changes nothing of yours. */
export class Highlight extends Group {
  readonly #paints: [wash: MeshBasicMaterial, outline: MeshBasicMaterial];

  constructor(color: ColorRepresentation = PALETTE.gold) {
    super();
    const inFront = { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
    this.#paints = [
      new MeshBasicMaterial({ color, transparent: true, opacity: 0.3, ...inFront }),
      new MeshBasicMaterial({ color, side: BackSide }),
    ];
  }

  /** Call it in each frame, once the objects are in place. */
  show(objects: readonly (Object3D | undefined)[]): void {
    if (objects.length + this.children.length === 0) return;
    const meshes: Mesh[] = [];
    for (const object of new Set(objects)) {
      object?.updateWorldMatrix(true, true);
      object?.traverseVisible((part) => {
        // A shadow or a glow writes no depth, and would show as a square.
        if ((part as Mesh).isMesh && [(part as Mesh).material].flat().some(({ depthWrite }) => depthWrite))
          meshes.push(part as Mesh);
      });
    }
    while (this.children.length > meshes.length) this.remove(this.children.at(-1)!);
    meshes.forEach((mesh, i) => {
      const { geometry, matrixWorld } = mesh;
      if (!this.children[i])
        this.add(new Group().add(...this.#paints.map((paint) => Object.assign(new Mesh(geometry, paint), STILL))));
      const [wash, outline] = this.children[i]!.children as [Mesh, Mesh];
      wash.geometry = outline.geometry = geometry;
      wash.matrixWorld.copy(matrixWorld);
      outline.matrixWorld.copy(swollen(mesh));
    });
  }

  override dispose(): void {
    super.dispose();
    this.clear().removeFromParent();
    for (const paint of this.#paints) paint.dispose();
  }
}

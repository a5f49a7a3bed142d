import { type ColorRepresentation, Group, Mesh, MeshBasicMaterial, type Object3D } from "three";
import { PALETTE } from "../app/kit/palette.ts";

/** A copy takes the world matrix of its original, and no ray of the page meets it. */
const STILL = { matrixAutoUpdate: false, matrixWorldAutoUpdate: false, raycast: () => {} };

/** A wash of colour over whatever can be grabbed. It draws the same geometry again, and changes nothing of yours. */
export class Highlight extends Group {
  readonly material: MeshBasicMaterial;

  constructor(color: ColorRepresentation = PALETTE.gold) {
    super();
    const inFront = { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
    this.material = new MeshBasicMaterial({ color, transparent: true, opacity: 0.5, ...inFront });
  }

  /** Call it in each frame, once the objects are in place. */
  show(objects: readonly (Object3D | undefined)[]): void {
    const meshes: Mesh[] = [];
    for (const object of new Set(objects)) {
      object?.updateWorldMatrix(true, true);
      object?.traverseVisible((part) => {
        // A shadow or a glow is transparent, and would show as a square.
        if ((part as Mesh).isMesh && [(part as Mesh).material].flat().some(({ depthWrite }) => depthWrite))
          meshes.push(part as Mesh);
      });
    }
    while (this.children.length > meshes.length) this.remove(this.children.at(-1)!);
    meshes.forEach(({ geometry, matrixWorld }, i) => {
      if (!this.children[i]) this.add(Object.assign(new Mesh(geometry, this.material), STILL));
      Object.assign(this.children[i]!, { geometry }).matrixWorld.copy(matrixWorld);
    });
  }

  override dispose(): void {
    super.dispose();
    this.clear().removeFromParent();
    this.material.dispose();
  }
}

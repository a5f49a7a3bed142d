import { InstancedMesh, type Material, type Mesh, type Object3D, Texture } from "three";

/** Takes something out of the scene, and frees what the graphics card holds for it. */
export function free(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    if (object instanceof InstancedMesh) object.dispose();
    for (const each of [material].flat() as Material[]) {
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  });
}

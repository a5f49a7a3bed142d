// Makes level.glb, as a modelling tool would: npx tsx examples/workshop/level/make.ts
// The level is one mesh with its light baked into the vertices, so it costs one draw call.
import { writeFile } from "node:fs/promises";
import { clamp, smoothstep, vec, Vec3 } from "colyseus-lagroom/schema";
import { Shapes } from "colyseus-lagroom/three";
import { BufferAttribute, type BufferGeometry, Mesh, MeshBasicMaterial } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { HALL } from "../rules/layout.ts";
import { furnish } from "./furniture.ts";
import { build, LAMPS } from "./hall.ts";
import { BOXES } from "./solids.ts";

const DAYLIGHT = Vec3.normalize(vec(0.45, 0.75, 0.5));
const FURNITURE = BOXES.filter(({ colour }) => colour);

/** How much light reaches a surface: more under a lamp and towards the windows, and less in corners and under things. */
function lightAt(point: Vec3, normal: Vec3): number {
  let light = 0.66 + 0.3 * Vec3.dot(normal, DAYLIGHT);
  for (const lamp of LAMPS) {
    const way = Vec3.sub(lamp, point);
    if (way.y > 0) light += (1.6 * Math.max(0, Vec3.dot(normal, Vec3.normalize(way)))) / (3 + Vec3.dot(way, way));
  }
  for (const axis of ["x", "y", "z"] as const) {
    const gapM = Math.min(point[axis] - HALL.min[axis], HALL.max[axis] - point[axis]);
    if (Math.abs(normal[axis]) < 0.5) light *= 0.68 + 0.32 * smoothstep(gapM / 0.9);
  }
  if (point.y > 0.02) return light;
  const shades = FURNITURE.map(({ form, position }) => {
    const beside = (axis: "x" | "z"): number => Math.max(0, Math.abs(point[axis] - position[axis]) - form[axis] / 2);
    return clamp(5 * form.x * form.z, 0.2, 0.5) * smoothstep(1 - Math.hypot(beside("x"), beside("z")) / 0.45);
  });
  return light * (1 - Math.max(...shades));
}

function bake(geometry: BufferGeometry, light: typeof lightAt): BufferGeometry {
  const { position, normal, color } = geometry.attributes;
  const baked = new BufferAttribute(new Uint16Array(4 * position!.count).fill(0xffff), 4, true);
  for (let i = 0; i < baked.count; i++) {
    const [point, facing, paint] = [position!, normal!, color!].map((all) =>
      vec(all.getX(i), all.getY(i), all.getZ(i)),
    );
    const { x, y, z } = Vec3.scale(paint!, light(point!, facing!));
    baked.setXYZ(i, Math.min(1, x), Math.min(1, y), Math.min(1, z));
  }
  return geometry.deleteAttribute("normal").setAttribute("color", baked);
}

// Three's exporter reads its result with a browser's FileReader, which Node lacks.
class BlobReader {
  result?: ArrayBuffer;
  onloadend?: () => void;
  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer();
    this.onloadend?.();
  }
}
Object.assign(globalThis, { FileReader: BlobReader });

const [lit, glowing] = [new Shapes(), new Shapes()];
build(lit, glowing);
furnish(lit);
const geometry = mergeVertices(mergeGeometries([bake(lit.geometry(), lightAt), bake(glowing.geometry(), () => 1)]));
const level = Object.assign(new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true })), { name: "workshop" });
const glb = (await new GLTFExporter().parseAsync(level, { binary: true })) as ArrayBuffer;
await writeFile(new URL("./level.glb", import.meta.url), Buffer.from(glb));
console.log(`level.glb: ${geometry.index!.count / 3} triangles, ${Math.round(glb.byteLength / 1000)} kB`);

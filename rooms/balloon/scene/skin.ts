import { BufferAttribute, type BufferGeometry, Group, Mesh, MeshPhongMaterial, SphereGeometry } from "three";
import { distance, smoothstep, vec, Vec3 } from "../../../api/schema.ts";
import { PALETTE, Shapes } from "../../../api/three.ts";
import { dented } from "../rules/dent.ts";
import type { BalloonShown } from "../client.ts";

const INFLATE_S = 0.2;
const IDLE_OPACITY = 0.3;
/** The scene casts no shadows, so a dent is shaded by its depth, in radii. */
const SHADE = 2.4;

/** As `computeVertexNormals`, in a fraction of its time. Three's shaders give each normal the length 1. */
function smooth({ index, attributes: { position, normal } }: BufferGeometry): void {
  const [corners, at, sums] = [index!.array, position!.array, normal!.array];
  sums.fill(0);
  for (let i = 0; i < corners.length; i += 3) {
    const a = 3 * corners[i]!;
    const b = 3 * corners[i + 1]!;
    const c = 3 * corners[i + 2]!;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const area =
        (at[b + u]! - at[a + u]!) * (at[c + v]! - at[a + v]!) - (at[b + v]! - at[a + v]!) * (at[c + u]! - at[a + u]!);
      sums[a + axis]! += area;
      sums[b + axis]! += area;
      sums[c + axis]! += area;
    }
  }
  normal!.needsUpdate = true;
}

/** One balloon on its string. It is a ball that its radii stretch, as in the rules, so the dent drawn is the one judged. */
export class Skin extends Group {
  readonly #material: MeshPhongMaterial;
  readonly #ball: Mesh;
  readonly #rest: Vec3[];
  readonly #string = new Shapes().cylinder([0.0015, 0.0015, 1], [0, -0.5, 0], PALETTE.paper).mesh();
  #ageS = INFLATE_S;
  #dented = false;
  #colour = "";

  constructor() {
    super();
    this.#material = new MeshPhongMaterial({
      shininess: 70,
      specular: 0x666666,
      transparent: true,
      vertexColors: true,
    });
    this.#ball = new Mesh(new SphereGeometry(1, 36, 28), this.#material);
    const rest = this.#ball.geometry.getAttribute("position");
    this.#rest = Array.from({ length: rest.count }, (_, i) => vec(rest.getX(i), rest.getY(i), rest.getZ(i)));
    this.#ball.geometry.setAttribute("color", new BufferAttribute(new Float32Array(3 * rest.count).fill(1), 3));
    this.#ball.name = "balloon";
    const knot = new Shapes().cylinder([0.03, 0.1, 0.09], [0, -1.03, 0], "#ffffff").geometry();
    this.add(this.#ball.add(new Mesh(knot, this.#material)), this.#string);
  }

  /** A new balloon swells in the place of one that has burst. */
  renew(): void {
    this.#ageS = 0;
  }

  update({ centre, radiiM, dents, due }: BalloonShown, colour: string, stepS: number): void {
    this.#ageS += Math.abs(stepS);
    const size = Math.max(0.01, smoothstep(this.#ageS / INFLATE_S));
    this.position.copy(centre);
    this.#ball.scale.copy(radiiM).multiplyScalar(size);
    this.#string.position.y = -radiiM.y * size;
    this.#string.scale.y = centre.y - radiiM.y * size;
    if (colour !== this.#colour) this.#material.color.set((this.#colour = colour));
    this.#material.opacity = due.length > 0 ? 1 : IDLE_OPACITY;
    if (dents.length === 0 && !this.#dented) return;
    this.#dented = dents.length > 0;
    const { geometry } = this.#ball;
    const [positions, colours] = [geometry.getAttribute("position"), geometry.getAttribute("color")];
    for (let i = 0; i < positions.count; i++) {
      const rest = this.#rest[i]!;
      // Where two dents meet, the skin follows whichever takes it further in.
      let at = rest;
      let depth = 0;
      for (const dent of dents) {
        if (Vec3.dot(rest, dent.at) <= 0) continue;
        const sunk = dented(rest, dent);
        if (distance(rest, sunk) <= depth) continue;
        at = sunk;
        depth = distance(rest, sunk);
      }
      const light = Math.max(0.08, 1 - SHADE * depth);
      positions.setXYZ(i, at.x, at.y, at.z);
      colours.setXYZ(i, light, light, light);
    }
    positions.needsUpdate = colours.needsUpdate = true;
    smooth(geometry);
  }
}

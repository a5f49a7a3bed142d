import { BufferAttribute, Group, Mesh, MeshPhongMaterial, SphereGeometry, Vector3 } from "three";
import { smoothstep, type Vec3 } from "../../../api/schema.ts";
import { PALETTE, Shapes } from "../../../api/three.ts";
import { dented } from "../rules/dent.ts";
import type { BalloonShown } from "../client.ts";

const INFLATE_S = 0.2;
const IDLE_OPACITY = 0.3;
/** The scene casts no shadows, so a dent is shaded by its depth, in radii. */
const SHADE = 2.4;
const point = new Vector3();

/** One balloon on its string. It is a ball that its radii stretch, as in the rules, so the dent drawn is the one judged. */
export class Skin extends Group {
  readonly #material: MeshPhongMaterial;
  readonly #ball: Mesh;
  readonly #rest = new SphereGeometry(1, 36, 28).getAttribute("position");
  readonly #string = new Shapes().cylinder([0.0015, 0.0015, 1], [0, -0.5, 0], PALETTE.paper).mesh();
  #ageS = INFLATE_S;
  #dented = false;

  constructor() {
    super();
    this.#material = new MeshPhongMaterial({
      shininess: 70,
      specular: 0x666666,
      transparent: true,
      vertexColors: true,
    });
    this.#ball = new Mesh(new SphereGeometry(1, 36, 28), this.#material);
    this.#ball.geometry.setAttribute("color", new BufferAttribute(new Float32Array(3 * this.#rest.count).fill(1), 3));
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
    this.#material.color.set(colour);
    this.#material.opacity = due.length > 0 ? 1 : IDLE_OPACITY;
    if (dents.length === 0 && !this.#dented) return;
    this.#dented = dents.length > 0;
    const { geometry } = this.#ball;
    const [positions, colours] = [geometry.getAttribute("position"), geometry.getAttribute("color")];
    for (let i = 0; i < positions.count; i++) {
      const rest: Vec3 = point.fromBufferAttribute(this.#rest, i);
      // Where two dents meet, the skin follows whichever takes it further in.
      const { x, y, z } = dents
        .map((dent) => dented(rest, dent))
        .reduce((a, b) => (point.distanceToSquared(b) > point.distanceToSquared(a) ? b : a), rest);
      const light = Math.max(0.08, 1 - SHADE * point.distanceTo({ x, y, z }));
      positions.setXYZ(i, x, y, z);
      colours.setXYZ(i, light, light, light);
    }
    positions.needsUpdate = colours.needsUpdate = true;
    geometry.computeVertexNormals();
  }
}

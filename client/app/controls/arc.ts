import { Group, InstancedMesh, Matrix4, Mesh, SphereGeometry, TorusGeometry } from "three";
import { addScaled, flatDistance, GRAVITY, scale, sub, type Vec3 } from "../../../schema/vector.ts";
import { PALETTE } from "../kit/palette.ts";
import { finish } from "../kit/shapes.ts";

const DOTS = 22;
const matrix = new Matrix4();

/** A gentle lob. */
const flightS = (from: Vec3, to: Vec3): number => Math.min(1, 0.55 + 0.08 * flatDistance(from, to));

export function lobVelocity(from: Vec3, to: Vec3): Vec3 {
  const overS = flightS(from, to);
  return addScaled(scale(sub(to, from), 1 / overS), GRAVITY, -overS / 2);
}

/** The dotted path of a lob, with a ring on the floor below its end. */
export class Arc extends Group {
  readonly #paint = finish("glow", PALETTE.gold);
  readonly #dots = new InstancedMesh(new SphereGeometry(0.016, 8, 6), this.#paint, DOTS);
  readonly #ring = new Mesh(new TorusGeometry(0.3, 0.018, 6, 40).rotateX(Math.PI / 2), this.#paint);

  constructor() {
    super();
    this.#dots.frustumCulled = this.visible = false;
    this.add(this.#dots, this.#ring);
  }

  draw(from: Vec3, to: Vec3, nowMs: number): void {
    const velocity = lobVelocity(from, to);
    for (let i = 0; i < DOTS; i++) {
      const atS = ((i + 1 + ((nowMs / 250) % 1)) / (DOTS + 1)) * flightS(from, to);
      const { x, y, z } = addScaled(addScaled(from, velocity, atS), GRAVITY, (atS * atS) / 2);
      const size = 0.4 + (1.4 * i) / DOTS;
      this.#dots.setMatrixAt(i, matrix.makeScale(size, size, size).setPosition(x, y, z));
    }
    this.#dots.instanceMatrix.needsUpdate = this.visible = true;
    this.#ring.position.set(to.x, 0.02, to.z);
  }
}

import { Group, InstancedMesh, Matrix4, Mesh, SphereGeometry, TorusGeometry } from "three";
import { GRAVITY_MPS2, type Vec3 } from "../../schema/vector.ts";
import { ballistic, lobTimeS, lobVelocity } from "./ballistics.ts";
import { PALETTE } from "./kit/palette.ts";
import { finish } from "./kit/shapes.ts";

const DOTS = 22;
const matrix = new Matrix4();

/** The dotted path of a lob or a teleport, and a ring that marks a place. */
export class Arc extends Group {
  readonly #paint = finish("glow", PALETTE.gold);
  readonly #dots = new InstancedMesh(new SphereGeometry(0.016, 8, 6), this.#paint, DOTS);
  readonly #ring = new Mesh(new TorusGeometry(1, 0.06, 6, 40).rotateX(Math.PI / 2), this.#paint);

  constructor() {
    super();
    this.#dots.frustumCulled = false;
    this.add(this.#dots, this.#ring).hide();
  }

  hide(): void {
    this.#dots.visible = this.#ring.visible = false;
  }

  /** `at` gives the point at each share of the way. A path that leads nowhere is `refused`. */
  trace(at: (share: number) => Vec3, nowMs: number, refused = false): void {
    for (let i = 0; i < DOTS; i++) {
      const { x, y, z } = at((i + 1 + ((nowMs / 250) % 1)) / (DOTS + 1));
      const size = 0.4 + (1.4 * i) / DOTS;
      this.#dots.setMatrixAt(i, matrix.makeScale(size, size, size).setPosition(x, y, z));
    }
    this.#dots.instanceMatrix.needsUpdate = this.#dots.visible = true;
    this.#paint.color.set(refused ? PALETTE.danger : PALETTE.gold);
  }

  lob(from: Vec3, to: Vec3, nowMs: number, gravityMps2 = GRAVITY_MPS2, drag = 0): void {
    const [velocity, overS] = [lobVelocity(from, to, gravityMps2, drag), lobTimeS(from, to, gravityMps2)];
    this.trace((share) => ballistic(from, velocity, share * overS, gravityMps2, drag), nowMs);
  }

  mark({ x, y, z }: Vec3, radiusM: number): void {
    this.#ring.position.set(x, y + 0.06 * radiusM, z);
    this.#ring.scale.setScalar(radiusM);
    this.#ring.visible = true;
  }
}

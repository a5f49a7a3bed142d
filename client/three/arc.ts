import { Group, InstancedMesh, Matrix4, Mesh, SphereGeometry, TorusGeometry } from "three";
import { addScaled, clamp, flatDistance, GRAVITY_MPS2, scale, sub, UP, type Vec3 } from "../../schema/vector.ts";
import { PALETTE } from "./kit/palette.ts";
import { finish } from "./kit/shapes.ts";

const DOTS = 22;
/** A lob to a point above the hand has been falling for this long when it gets there, so it is steep enough for a hoop. */
const FALLING = { leastS: 0.3, mostS: 0.55, perMetreS: 0.12 };
/** Under less gravity than this, which is below the Moon's, a lob would take too long to come down. */
const WEIGHTLESS_MPS2 = 1;
const matrix = new Matrix4();

/** The time that a gentle lob takes. A high one comes down at least as steeply as it would on Earth. */
function flightS(from: Vec3, to: Vec3, gravityMps2: number): number {
  const riseM = to.y - from.y;
  const gentleS = Math.min(1, 0.55 + 0.08 * flatDistance(from, to));
  if (riseM < 0.4 || gravityMps2 < WEIGHTLESS_MPS2) return gentleS;
  const fallingS = clamp(FALLING.perMetreS * flatDistance(from, to), FALLING.leastS, FALLING.mostS);
  const onEarthS = fallingS + Math.sqrt(fallingS ** 2 + (2 * riseM) / GRAVITY_MPS2);
  return Math.max(gentleS, onEarthS * Math.sqrt(GRAVITY_MPS2 / gravityMps2));
}

/** After `afterS`, a body has gone as far as its first velocity takes it in `coastS`, and has fallen `fallM` from there. */
function drift(afterS: number, gravityMps2: number, drag: number): { coastS: number; fallM: number } {
  if (drag <= 1e-4) return { coastS: afterS, fallM: (gravityMps2 * afterS ** 2) / 2 };
  const coastS = -Math.expm1(-drag * afterS) / drag;
  return { coastS, fallM: (gravityMps2 * (afterS - coastS)) / drag };
}

/** Where a thrown body is after a time. `drag` is the share of its speed that it loses each second. */
export function ballistic(from: Vec3, velocity: Vec3, afterS: number, gravityMps2 = GRAVITY_MPS2, drag = 0): Vec3 {
  const { coastS, fallM } = drift(afterS, gravityMps2, drag);
  return addScaled(addScaled(from, velocity, coastS), UP, -fallM);
}

/** The velocity that the same body has by then. */
export function velocityAfter(velocity: Vec3, afterS: number, gravityMps2: number, drag: number): Vec3 {
  const { coastS } = drift(afterS, gravityMps2, drag);
  return addScaled(scale(velocity, 1 - drag * coastS), UP, -gravityMps2 * coastS);
}

/** The velocity of a lob. */
export function lobVelocity(from: Vec3, to: Vec3, gravityMps2: number, drag = 0): Vec3 {
  const { coastS, fallM } = drift(flightS(from, to, gravityMps2), gravityMps2, drag);
  return scale(addScaled(sub(to, from), UP, fallM), 1 / coastS);
}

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
    const [velocity, overS] = [lobVelocity(from, to, gravityMps2, drag), flightS(from, to, gravityMps2)];
    this.trace((share) => ballistic(from, velocity, share * overS, gravityMps2, drag), nowMs);
  }

  mark({ x, y, z }: Vec3, radiusM: number): void {
    this.#ring.position.set(x, y + 0.06 * radiusM, z);
    this.#ring.scale.setScalar(radiusM);
    this.#ring.visible = true;
  }
}

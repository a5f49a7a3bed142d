import { Group, type Mesh, Vector3 } from "three";
import { addScaled, clamp, dot, sub, type Vec3 } from "../../../schema/vector.ts";
import type { StylusControls } from "../scenes/scene.ts";
import { PALETTE } from "../../three/kit/palette.ts";
import { Shapes } from "../../three/kit/shapes.ts";
import type { Screen } from "../../three/screen/screen.ts";

/** As shares of the workspace's depth: one notch of the wheel, and a second of a key. */
const NOTCH = 0.04;
const KEY_RATE = 0.6;
/** A tip that is nearer than this to its plane works as well as one that is on it. */
const SLIGHT_M = 0.005;
const UP = new Vector3(0, 1, 0);

/** A scene that chooses the tip's depth itself gives bounds that have none. */
export function depthOf({ bounds, plane: { normal } }: StylusControls): number {
  const span = sub(bounds.max, bounds.min);
  return Math.abs(span.x * normal.x) + Math.abs(span.y * normal.y) + Math.abs(span.z * normal.z);
}

/**
 * How far a screen's player has moved the tip out of the scene's plane. The tip stays under the pointer, which hides
 * that, so this draws a line back to the plane and has words for it.
 */
export class Depth extends Group {
  /** It is positive towards the player. */
  offM = 0;
  /** A key that brings the tip back stops it at the plane, until it is pressed again. */
  #stopped = false;
  readonly #line: Mesh = new Shapes().cylinder([0.003, 0.003, 1], [0, 0.5, 0], PALETTE.flame).mesh("glow");

  constructor(readonly screen: Screen) {
    super();
    this.name = "depth";
    this.visible = false;
    this.add(this.#line, new Shapes().ring(0.022, 0.003, [0, 0, 0], PALETTE.flame).mesh("glow"));
    for (const part of this.children as Mesh[]) {
      Object.assign(part.material, { depthTest: false, transparent: true });
      part.renderOrder = 10;
    }
  }

  /** It is empty while the tip is on its plane. */
  get hint(): string {
    const { offM, screen } = this;
    if (Math.abs(offM) < SLIGHT_M) return "";
    const [where, pad, way] = offM > 0 ? ["near", "Far", "up"] : ["far", "Near", "down"];
    const mend = screen.touch ? `hold ${pad}` : `scroll ${way}`;
    return `The tip is ${Math.round(100 * Math.abs(offM))} cm too ${where}: ${mend}`;
  }

  step(controls: StylusControls, stepS: number): void {
    const { screen } = this;
    const { bounds, plane } = controls;
    const key = screen.axis("forward", "back");
    this.#stopped &&= key !== 0;
    const wantedM =
      this.offM + depthOf(controls) * (screen.wheel * NOTCH + (this.#stopped ? 0 : key * KEY_RATE * stepS));
    const crossed = wantedM * this.offM < 0;
    this.#stopped ||= crossed;
    const endsM = [bounds.min, bounds.max].map((corner) => dot(sub(corner, plane.point), plane.normal));
    this.offM = crossed ? 0 : clamp(wantedM, Math.min(...endsM), Math.max(...endsM));
  }

  draw(tip: Vec3, normal: Vec3): void {
    this.visible = Math.abs(this.offM) >= SLIGHT_M;
    this.position.copy(addScaled(tip, normal, -this.offM));
    this.quaternion.setFromUnitVectors(UP, normal as Vector3);
    this.#line.scale.y = this.offM;
  }
}

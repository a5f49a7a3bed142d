import { Group, type Mesh, Vector3 } from "three";
import { blobShadow, Label, PALETTE, place, seatColour, Shapes } from "../../../api/three.ts";
import { CAR_LENGTH_M, CAR_WIDTH_M } from "../rules/car.ts";
import type { CarView } from "../client.ts";

const WHEEL_M = 0.05;
const AXLE_M = CAR_LENGTH_M / 2 - 0.09;
const TRACK_M = CAR_WIDTH_M / 2 - 0.025;
const LOCK_RAD = 0.45;
const SIDEWAYS = { turn: [0, 0, Math.PI / 2] } as const;
const TAG_RAD = 0.026;
const eye = new Vector3();

function addWheel(shapes: Shapes, x: number, y: number, z: number): Shapes {
  return shapes
    .cylinder([WHEEL_M, WHEEL_M, 0.05], [x, y, z], PALETTE.ink, SIDEWAYS)
    .cylinder([0.026, 0.026, 0.054], [x, y, z], PALETTE.mist, SIDEWAYS);
}

function body(colour: string): Mesh {
  const shapes = new Shapes()
    .box([0.17, 0.06, 0.3], [0, 0.06, 0.06], colour, { roundM: 0.025 })
    .box([0.1, 0.045, 0.24], [0, 0.055, -0.12], colour, { roundM: 0.02 })
    .box([0.025, 0.002, 0.19], [0, 0.078, -0.125], PALETTE.paper)
    .box([0.25, 0.012, 0.04], [0, 0.03, -0.23], PALETTE.paper, { roundM: 0.005 })
    .box([2 * TRACK_M, 0.01, 0.015], [0, WHEEL_M, -AXLE_M], PALETTE.slate)
    .box([0.1, 0.02, 0.11], [0, 0.086, 0.04], PALETTE.ink, { roundM: 0.009 })
    .sphere(0.032, [0, 0.115, 0.07], PALETTE.paper)
    .box([0.06, 0.07, 0.02], [0, 0.11, 0.2], PALETTE.slate)
    .box([0.26, 0.012, 0.07], [0, 0.15, 0.21], colour, { roundM: 0.005 });
  for (const side of [-1, 1]) addWheel(shapes, side * TRACK_M, WHEEL_M, AXLE_M);
  return shapes.mesh("gloss");
}

/** A model car in its seat's colour, with a tag that tells it from afar. */
export class CarModel extends Group {
  readonly #tag: Label;
  readonly #holder = new Group();
  readonly #frontWheels = [-1, 1].map((side) => {
    const wheel = addWheel(new Shapes(), 0, 0, 0).mesh();
    wheel.position.set(side * TRACK_M, WHEEL_M, -AXLE_M);
    return wheel;
  });

  constructor(seat: number) {
    super();
    this.#tag = new Label("", { heightM: 1, background: seatColour(seat), colour: PALETTE.ink });
    const shadow = blobShadow(CAR_WIDTH_M, [{ x: 0, z: 0, stretch: [0.9, 1.4] }]);
    this.add(body(seatColour(seat)), ...this.#frontWheels, shadow, this.#holder.add(this.#tag));
    // Only the renderer knows the viewer. The tag keeps its size on the screen, and is not shown from the car itself.
    this.#tag.onBeforeRender = (_renderer, _scene, camera): void => {
      const inside = eye.setFromMatrixPosition(camera.matrixWorld).distanceTo(this.position) < CAR_LENGTH_M;
      const away = eye.copy(this.position).applyMatrix4(camera.matrixWorldInverse).length();
      this.#holder.scale.setScalar(inside ? 1e-4 : TAG_RAD * away);
      this.#holder.updateMatrixWorld();
    };
    this.#tag.center.set(0.5, -0.6);
    this.#tag.material.opacity = 0.85;
    this.#tag.frustumCulled = false;
    this.#holder.position.y = 0.15;
  }

  update({ pose, wheel }: CarView, tag: string): void {
    this.#tag.set(tag);
    place(this, pose);
    for (const mesh of this.#frontWheels) mesh.rotation.y = -wheel * LOCK_RAD;
  }
}

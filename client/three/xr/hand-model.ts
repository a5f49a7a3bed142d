import { Group, InstancedMesh, type Material, Matrix4, Quaternion, SphereGeometry, Vector3 } from "three";
import type { Pose } from "../../../schema/pose.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import { PALETTE } from "../kit/palette.ts";
import { place } from "../kit/place.ts";
import { Shapes } from "../kit/shapes.ts";

const JOINTS = 25;
const OVER_PANELS = 35;
const [matrix, centre, size, unturned] = [new Matrix4(), new Vector3(), new Vector3(), new Quaternion()];

export interface Joint {
  position: Vec3;
  radiusM: number;
}

/** One's own hand in a headset: a controller, or a ball for each joint that is known. */
export class HandModel extends Group {
  readonly #joints: InstancedMesh;
  readonly #controller = new Shapes()
    .rod(
      [
        [0, -0.005, -0.01],
        [0, -0.055, 0.05],
      ],
      0.019,
      PALETTE.mist,
    )
    .cylinder([0.033, 0.027, 0.018], [0, 0.012, -0.022], PALETTE.mist)
    .cylinder([0.031, 0.031, 0.004], [0, 0.022, -0.022], PALETTE.ink)
    .cylinder([0.008, 0.005, 0.012], [0, 0.029, -0.034], PALETTE.slate)
    .cylinder([0.005, 0.005, 0.004], [-0.011, 0.025, -0.012], PALETTE.paper)
    .cylinder([0.005, 0.005, 0.004], [0.011, 0.025, -0.012], PALETTE.paper)
    .box([0.016, 0.024, 0.012], [0, -0.01, -0.04], PALETTE.slate, { roundM: 0.005 })
    .mesh("gloss");

  constructor(paint: Material) {
    super();
    this.#joints = new InstancedMesh(new SphereGeometry(1, 10, 8), paint, JOINTS);
    this.#joints.frustumCulled = false;
    // Panels are drawn over the scene, and hands over panels.
    for (const model of [this.#joints, this.#controller]) {
      model.renderOrder = OVER_PANELS;
      Object.assign(model.material, { transparent: true });
    }
    this.add(this.#joints, this.#controller);
  }

  /** Without `joints` it is a controller. Theirs are in the frame of `pose`, so that they glide with it through a gap. */
  show(pose: Pose, joints: readonly Joint[] | undefined): void {
    place(this, pose);
    [this.#joints.visible, this.#controller.visible] = [joints !== undefined, joints === undefined];
    if (!joints) return;
    this.#joints.count = joints.length;
    joints.forEach(({ position, radiusM }, i) =>
      this.#joints.setMatrixAt(i, matrix.compose(centre.copy(position), unturned, size.setScalar(1.15 * radiusM))),
    );
    this.#joints.instanceMatrix.needsUpdate = true;
  }
}

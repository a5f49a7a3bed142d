import { Group, InstancedMesh, Matrix4, Quaternion, SphereGeometry, Vector3 } from "three";
import { ORIGIN, type Pose } from "../../../schema/pose.ts";
import type { Hand } from "../../../schema/tracks.ts";
import { distance, vec } from "../../../schema/vector.ts";
import { pastDeadZone } from "../player.ts";
import { PALETTE } from "../../app/kit/palette.ts";
import { place } from "../../app/kit/place.ts";
import { finish, Shapes } from "../../app/kit/shapes.ts";

/** Each closes at the first figure and opens at the second, so that a hold does not flutter. */
const PINCH_M = [0.02, 0.04] as const;
const SQUEEZE = [0.55, 0.35] as const;
const JOINTS = 25;
const OVER_PANELS = 35;
/** The `xr-standard` layout. */
const [TRIGGER, GRIP, MENU] = [0, 1, 5];
const [matrix, joint, size, unturned] = [new Matrix4(), new Vector3(), new Vector3(), new Quaternion()];

export function poseOf(position: DOMPointReadOnly, { x, y, z, w }: DOMPointReadOnly): Pose {
  return { position: vec(position.x, position.y, position.z), rotation: { x, y, z, w } };
}

/** One hand in a headset, holding a controller or bare, and its model. Everything is in the real room's frame. */
export class TrackedHand extends Group {
  /** At the palm, and turned the way that the device points. */
  pose: Pose = { ...ORIGIN, position: vec(0, 1, 0) };
  /** For pointing at panels. */
  readonly ray = new Group();
  source: XRInputSource | undefined;
  lost = true;
  grip = false;
  /** From 0 to 1. A pinch is both grip and trigger. */
  trigger = 0;
  menu = false;
  stick = { x: 0, y: 0 };
  readonly paint = finish("matte", PALETTE.mist);
  readonly #joints = new InstancedMesh(new SphereGeometry(1, 10, 8), this.paint, JOINTS);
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

  constructor(readonly hand: Hand) {
    super();
    this.#joints.frustumCulled = false;
    // Panels are drawn over the scene, and hands over panels.
    for (const model of [this.#joints, this.#controller]) {
      model.renderOrder = OVER_PANELS;
      Object.assign(model.material, { transparent: true });
    }
    this.add(this.#joints, this.#controller, this.ray);
  }

  get bare(): boolean {
    return this.source?.hand !== undefined && this.source.hand !== null;
  }

  read(frame: XRFrame, space: XRReferenceSpace): void {
    const before = this.source;
    const source = [...frame.session.inputSources].find(({ handedness }) => handedness === this.hand);
    this.source = source;
    // Another device in the same hand starts from another place, and has not taken hold of anything.
    const steady = source === before && frame.session.visibilityState === "visible";
    const ray = source && steady ? frame.getPose(source.targetRaySpace, space)?.transform : undefined;
    const palm =
      source &&
      ray &&
      (source.hand ? this.#readJoints(source.hand, frame, space) : this.#readPad(source, frame, space));
    this.lost = !palm;
    this.visible = !this.lost;
    if (!ray || !palm) return void Object.assign(this, { grip: false, trigger: 0, menu: false, stick: { x: 0, y: 0 } });
    this.pose = poseOf(palm, ray.orientation);
    place(this.ray, poseOf(ray.position, ray.orientation));
    place(this.#controller, this.pose);
    this.#joints.visible = this.bare;
    this.#controller.visible = !this.bare;
  }

  vibrate(strength: number, durationMs: number): void {
    void this.source?.gamepad?.hapticActuators?.[0]?.pulse(strength, durationMs);
  }

  #readPad(
    { gamepad, gripSpace }: XRInputSource,
    frame: XRFrame,
    space: XRReferenceSpace,
  ): DOMPointReadOnly | undefined {
    const value = (index: number): number => gamepad?.buttons[index]?.value ?? 0;
    this.grip = value(GRIP) > SQUEEZE[this.grip ? 1 : 0];
    this.trigger = value(TRIGGER);
    this.menu = value(MENU) > 0;
    this.stick = { x: pastDeadZone(gamepad?.axes[2]), y: -pastDeadZone(gamepad?.axes[3]) };
    return gripSpace && frame.getPose(gripSpace, space)?.transform.position;
  }

  #readJoints(hand: XRHand, frame: XRFrame, space: XRReferenceSpace): DOMPointReadOnly | undefined {
    const at = (name: XRHandJoint): DOMPointReadOnly | undefined =>
      frame.getJointPose?.(hand.get(name)!, space)?.transform.position;
    const [thumb, finger] = [at("thumb-tip"), at("index-finger-tip")];
    if (!thumb || !finger) return undefined;
    this.grip = distance(thumb, finger) < PINCH_M[this.grip ? 1 : 0];
    this.trigger = Number(this.grip);
    let i = 0;
    for (const jointSpace of hand.values()) {
      const pose = frame.getJointPose?.(jointSpace, space);
      if (pose)
        matrix.compose(joint.copy(pose.transform.position), unturned, size.setScalar(1.15 * (pose.radius ?? 0.008)));
      this.#joints.setMatrixAt(i++, matrix);
    }
    this.#joints.instanceMatrix.needsUpdate = true;
    // The knuckle stays still as the fingers open, so letting go adds nothing to a throw.
    return at("index-finger-phalanx-proximal");
  }
}

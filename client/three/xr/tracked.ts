import { Group } from "three";
import { fromTurn, inverse, multiply, ORIGIN, type Pose, relative, rotate } from "../../../schema/pose.ts";
import type { Hand } from "../../../schema/tracks.ts";
import { distance, plain, sub, vec, ZERO } from "../../../schema/vector.ts";
import { PALETTE } from "../kit/palette.ts";
import { place } from "../kit/place.ts";
import { finish } from "../kit/shapes.ts";
import { sideOf } from "../player.ts";
import { layoutOf, type Pressed, readButtons, UNPRESSED } from "./buttons.ts";
import { HandModel, type Joint } from "./hand-model.ts";
import type { Layout } from "./layout.ts";
import { type HandSources, type Pinch, poseOf, sightingOf } from "./sources.ts";
import { type Sighting, Tracker } from "./tracker.ts";

/** A `hand` is tracked all the time. Of a `pinch` nothing is known but while the fingers are together. */
export type InputKind = "controllers" | "hands" | "pinch";

/** A pinch closes at the first figure and opens at the second, so that a hold does not flutter. */
const PINCH_M = [0.02, 0.04] as const;
const FINGERTIPS: Joint[] = [{ position: ZERO, radiusM: 0.012 }];

const kindOf = ({ hand, profiles }: XRInputSource): InputKind =>
  hand || profiles.some((id) => id.includes("-hand")) ? "hands" : "controllers";

/** One hand in a headset, holding a controller or bare, and its model. Everything is in the real room's frame. */
export class TrackedHand extends Group {
  /** What the hand points at. */
  readonly ray = new Group();
  /** The pose of `ray`. */
  aim: Pose = ORIGIN;
  /** What `ray` follows. A device that points by gaze has no ray between pinches. */
  pointing: "hand" | "gaze" | undefined;
  /** How far a `pinch` has been moved to its right since it began. */
  draggedM = 0;
  source: XRInputSource | undefined;
  /** Of the last device in this hand. */
  kind: InputKind | undefined;
  layout: Layout;
  readonly paint = finish("matte", PALETTE.mist);
  /** @internal */
  readonly tracker = new Tracker();
  readonly #model = new HandModel(this.paint);
  #pressed = UNPRESSED;
  #joints = FINGERTIPS;
  #pinchedAt: Pose = ORIGIN;

  constructor(readonly hand: Hand) {
    super();
    this.layout = layoutOf([], hand);
    this.add(this.#model, this.ray);
  }

  /** At the palm, with -z along the fingers or the controller, and y towards the thumb. */
  get pose(): Pose {
    return this.tracker.pose;
  }

  /** There is no device, or its tracking has been out for too long to bridge. */
  get lost(): boolean {
    return this.tracker.lost;
  }

  /** It has nothing to squeeze, so one action is both its grip and its trigger. */
  get bare(): boolean {
    return this.kind !== undefined && (this.kind !== "controllers" || this.layout.squeeze === undefined);
  }

  get grip(): boolean {
    return this.#pressed.grip;
  }

  /** From 0 to 1. */
  get trigger(): number {
    return this.#pressed.trigger;
  }

  get menu(): boolean {
    return this.#pressed.menu;
  }

  /** A thumbstick, or a touchpad while its edge is clicked: x to the right and y forwards. */
  get stick(): { x: number; y: number } {
    return this.#pressed.stick;
  }

  /** `gaze` says that the device points by where the player looks. @internal */
  read(frame: XRFrame, space: XRReferenceSpace, { device, pinch }: HandSources, gaze: boolean, nowMs: number): void {
    const { tracker, source: before } = this;
    const kind = device ? kindOf(device) : pinch && this.lost ? "pinch" : this.kind;
    if (device && device !== before) this.layout = layoutOf(device.profiles, this.hand);
    // Another kind of device starts from another place, and has not taken hold of anything.
    const swapped = kind !== this.kind && !this.lost;
    if (kind !== this.kind) tracker.forget();
    this.source = device;
    this.kind = kind;
    if (swapped || frame.session.visibilityState !== "visible") tracker.forget();
    else if (kind === "pinch") this.#readPinch(pinch, nowMs);
    else tracker.step(device && device === before ? this.#readDevice(device, frame, space) : undefined, nowMs);

    if (pinch) this.aim = pinch.ray;
    if (gaze && kind === "hands") this.#pressed = { ...this.#pressed, trigger: Number(pinch?.down === true) };
    if (this.lost) this.#pressed = UNPRESSED;
    if (this.lost) this.pointing = undefined;
    else this.pointing = pinch ? "gaze" : !gaze || kind === "controllers" ? "hand" : undefined;
    this.#model.visible = !this.lost;
    this.#model.show(this.pose, kind === "controllers" ? undefined : this.#joints);
    place(this.ray, this.aim);
  }

  /** A device that has no motor, or that refuses, does nothing. */
  vibrate(strength: number, durationMs: number): void {
    const { hapticActuators, vibrationActuator } = this.source?.gamepad ?? {};
    const [pulser] = hapticActuators ?? [];
    const effect = { duration: durationMs, strongMagnitude: strength, weakMagnitude: strength };
    const played = pulser?.pulse
      ? pulser.pulse(strength, durationMs)
      : vibrationActuator?.playEffect("dual-rumble", effect);
    void played?.catch(() => undefined);
  }

  #readPinch(pinch: Pinch | undefined, nowMs: number): void {
    const { tracker } = this;
    this.draggedM = 0;
    if (!pinch) return tracker.forget();
    if (pinch.down || pinch.sighting) tracker.step(pinch.sighting, nowMs);
    else tracker.coast(nowMs);
    if (!this.grip) this.#pinchedAt = this.pose;
    if (pinch.down) this.draggedM = relative(this.#pinchedAt, this.pose).position.x;
    this.#pressed = { ...UNPRESSED, grip: pinch.down, trigger: Number(pinch.down) };
    this.#joints = FINGERTIPS;
  }

  /** What cannot be read in this frame stays as it was. */
  #readDevice(source: XRInputSource, frame: XRFrame, space: XRReferenceSpace): Sighting | undefined {
    const { targetRaySpace, gripSpace, gamepad, hand } = source;
    const ray = frame.getPose(targetRaySpace, space);
    if (ray) this.aim = poseOf(ray.transform);
    const pressed = gamepad ? readButtons(this.layout, gamepad, this.#pressed) : UNPRESSED;
    if (hand) return this.#readJoints(hand, frame, space, pressed);
    this.#pressed = pressed;
    const palm = ray && frame.getPose(gripSpace ?? targetRaySpace, space);
    return palm ? sightingOf(palm, this.aim.rotation) : undefined;
  }

  #readJoints(hand: XRHand, frame: XRFrame, space: XRReferenceSpace, { menu }: Pressed): Sighting | undefined {
    const poses = new Map([...hand.entries()].map(([name, joint]) => [name, frame.getJointPose?.(joint, space)]));
    const [wrist, knuckle, thumb, finger] = (
      ["wrist", "index-finger-phalanx-proximal", "thumb-tip", "index-finger-tip"] as const
    ).map((name) => poses.get(name));
    if (!wrist || !knuckle || !thumb || !finger) return undefined;
    // A joint's y is the back of the hand. The ray would not do: on a Quest it faces forwards whatever the wrist does.
    const rotation = multiply(poseOf(wrist.transform).rotation, fromTurn(vec(0, 0, (sideOf(this.hand) * Math.PI) / 2)));
    // The knuckle stays still as the fingers open, so letting go adds nothing to a throw.
    const sighting = sightingOf(knuckle, rotation);
    if (wrist.angularVelocity) sighting.spin = plain(wrist.angularVelocity);
    if (sighting.guessed) return sighting;
    const grip = distance(thumb.transform.position, finger.transform.position) < PINCH_M[this.grip ? 1 : 0];
    this.#pressed = { ...UNPRESSED, grip, trigger: Number(grip), menu };
    const back = inverse(rotation);
    this.#joints = [...poses.values()].flatMap((joint) =>
      joint
        ? {
            position: rotate(back, sub(joint.transform.position, sighting.pose.position)),
            radiusM: joint.radius ?? 0.008,
          }
        : [],
    );
    return sighting;
  }
}

import { otherHand } from "../../../netcode/authority/hold.ts";
import { forward, type Pose, type Quat } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { addScaled, plain } from "../../../schema/vector.ts";
import type { Sighting } from "./tracker.ts";

/** A pinch that has no place of its own is this far along its ray. */
const PINCH_AWAY_M = 0.4;

/** A source that tells only of its select events, as Vision Pro's does: it exists from a pinch until its end. */
export interface Pinch {
  source: XRInputSource;
  /** False in the last frame that has it. */
  down: boolean;
  /** It starts as the line of sight, and then moves with the hand. */
  ray: Pose;
  /** Missing once the source has gone. */
  sighting: Sighting | undefined;
}

export interface HandSources {
  /** A controller or a tracked hand. */
  device?: XRInputSource | undefined;
  pinch?: Pinch | undefined;
}

export function poseOf({ position, orientation: { x, y, z, w } }: XRRigidTransform): Pose {
  return { position: plain(position), rotation: { x, y, z, w } };
}

export function sightingOf(seen: XRPose, rotation: Quat): Sighting {
  const { transform, emulatedPosition, linearVelocity, angularVelocity } = seen;
  const velocity = linearVelocity ? plain(linearVelocity) : undefined;
  const spin = angularVelocity ? plain(angularVelocity) : undefined;
  return { pose: { position: plain(transform.position), rotation }, guessed: emulatedPosition, velocity, spin };
}

const isPinch = ({ targetRayMode, gamepad, hand }: XRInputSource): boolean =>
  targetRayMode === "transient-pointer" || (!gamepad && !hand);

/** Shares a session's input sources out between the two hands. */
export class Sources {
  /** A pinch has been seen, so this device points by where the player looks. */
  gaze = false;
  #pinches: (Pinch & { ended: boolean; hand?: Hand })[] = [];

  constructor(readonly space: XRReferenceSpace) {}

  /** Takes `selectstart`. Its frame is read at once, since a quick pinch may be over by the next. */
  readonly start = ({ inputSource: source, frame }: XRInputSourceEvent): void => {
    const seen = isPinch(source) && this.#see(source, frame);
    if (seen) this.#pinches.push({ source, down: true, ended: false, ...seen });
    this.gaze ||= source.targetRayMode === "transient-pointer";
  };

  /** Takes `selectend`. */
  readonly end = ({ inputSource }: XRInputSourceEvent): void => {
    for (const pinch of this.#pinches) pinch.ended ||= pinch.source === inputSource;
  };

  /** A source that names no hand goes to the `main` one if that is free. Each pinch is down for at least one frame. */
  read(frame: XRFrame, main: Hand): Record<Hand, HandSources> {
    const present = [...frame.session.inputSources];
    const devices = present.filter((source) => !isPinch(source));
    const unnamed = devices.filter(({ handedness }) => handedness === "none");
    const hands: Record<Hand, HandSources> = { left: {}, right: {} };
    const inOrder = [main, otherHand(main)];
    for (const hand of inOrder)
      hands[hand].device = devices.find(({ handedness }) => handedness === hand) ?? unnamed.shift();
    if (this.#pinches.length === 0) return hands;

    this.#pinches = this.#pinches.filter(({ down }) => down);
    for (const pinch of this.#pinches) {
      const { source, hand } = pinch;
      pinch.ended ||= !present.includes(source);
      const seen = present.includes(source) ? this.#see(source, frame) : undefined;
      if (seen) Object.assign(pinch, seen);
      if (!hand) continue;
      [pinch.down, pinch.sighting, hands[hand].pinch] = [!pinch.ended, seen?.sighting, pinch];
    }
    for (const pinch of this.#pinches.filter(({ hand }) => !hand)) {
      const named = HANDS.find((hand) => hand === pinch.source.handedness);
      // A hand that is opening in this frame is free in the next.
      const hand = named ?? inOrder.find((side) => !hands[side].pinch?.down);
      if (hand && !hands[hand].pinch) [pinch.hand, hands[hand].pinch] = [hand, pinch];
    }
    return hands;
  }

  #see({ targetRaySpace, gripSpace }: XRInputSource, frame: XRFrame): Pick<Pinch, "ray" | "sighting"> | undefined {
    const pointed = frame.getPose(targetRaySpace, this.space);
    if (!pointed) return undefined;
    const ray = poseOf(pointed.transform);
    const fingers = gripSpace && frame.getPose(gripSpace, this.space)?.transform.position;
    const position = fingers ? plain(fingers) : addScaled(ray.position, forward(ray.rotation), PINCH_AWAY_M);
    return { ray, sighting: { pose: { position, rotation: ray.rotation } } };
  }
}

import type { Object3D, WebGLRenderer } from "three";
import { Events, Teardown } from "../../../core/events.ts";
import { otherHand } from "../../../netcode/authority/hold.ts";
import { compose, forward, fromTurn, ORIGIN, type Pose, relative, rotate, samePose } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { add, addScaled, flat, scale, sub, UP, vec, type Vec3, ZERO } from "../../../schema/vector.ts";
import { yawOf } from "../kit/motion.ts";
import { place } from "../kit/place.ts";
import type { HandInput, Input } from "../../net/view.ts";
import { free } from "../free.ts";
import { EYES_M, headAt, mainHand, type PlayerSettings } from "../player.ts";
import { FrameClock } from "./clock.ts";
import { poseOf, Sources } from "./sources.ts";
import { askForRate, startSession, type XrRenderer } from "./start.ts";
import { type InputKind, TrackedHand } from "./tracked.ts";

/** A reset that comes this soon after the head was lost is the device's own doing. */
const RECOVERY_MS = 3000;

/** The point of the floor under a head, turned the way that it faces. */
const footOf = ({ position, rotation }: Pose): Pose => ({
  position: flat(position),
  rotation: fromTurn(vec(0, yawOf(forward(rotation)), 0)),
});

export interface HeadsetEvents {
  /** The player can no longer see the game, and frames may stop. */
  interrupted(): void;
  /** The player sees the game, at the start of a session or again. */
  resumed(): void;
  /** The player has been put on their stand. */
  recentred(): void;
  /** The device has moved its origin, and the player has been kept in place. `recovered`: it had lost its tracking. */
  reset(recovered: boolean): void;
  /** The controller's menu button was pressed: see `layout` of a hand. */
  menu(): void;
}

export interface HeadsetOptions {
  renderer: XrRenderer;
  /** The parent of the camera in VR. It is moved to the real room's place in the world, and carries the hands' models. */
  rig: Object3D;
  settings?: PlayerSettings;
  /** Draws the controllers or bare hands. Default true. */
  handModels?: boolean;
  /** It asks for the device's highest frame rate up to this. False asks for none. Default 90. */
  frameRateHz?: number | false;
}

interface Followed {
  session: XRSession;
  sources: Sources;
  clock: FrameClock;
}

/** Follows a renderer's WebXR session, whoever starts it: the head and hands, and where the real room lies in the world. */
export class Headset {
  readonly events = new Events<HeadsetEvents>("Headset", ["interrupted", "resumed", "recentred", "reset", "menu"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.events.on;
  readonly hands = { left: new TrackedHand("left"), right: new TrackedHand("right") };
  readonly rig: Object3D;
  readonly settings: PlayerSettings;
  /** In the real room's frame. */
  head: Pose = headAt(ORIGIN);
  /** The real room's place in the world, at the height of the player's feet. */
  origin: Pose = ORIGIN;
  /** The time of the last frame that was read, on the clock of `performance.now()`. */
  localMs = 0;
  /** The head's position in that frame was measured, and not missing or guessed. */
  tracked = false;
  readonly #renderer: XrRenderer;
  readonly #frameRateHz: number | false;
  readonly #xr: WebGLRenderer["xr"];
  readonly #handModels: boolean;
  readonly #teardown = new Teardown();
  /** Undoes all that belongs to the session that is being followed. */
  readonly #leave = new Teardown();
  #followed: Followed | undefined;
  #reset = false;
  /** When the head was last tracked, and last not. */
  #headMs = { tracked: -Infinity, lost: -Infinity };
  /** The origin of the last input, unless there has been a jump since. */
  #carried: { origin: Pose; atMs: number } | undefined;
  #jumped = false;
  #centred = false;
  #menu = false;
  /** How far a seated player is lifted. */
  #liftM = 0;
  /** Where the head was at the last recentring. */
  #seat = this.head;

  constructor({ renderer, rig, settings = {}, handModels = true, frameRateHz = 90 }: HeadsetOptions) {
    const { xr } = renderer;
    [this.#xr, this.rig, this.settings] = [xr, rig, settings];
    [this.#renderer, this.#handModels, this.#frameRateHz] = [renderer, handModels, frameRateHz];
    xr.enabled = true;
    const ended = (): void => {
      this.#leave.run();
      this.events.emit("interrupted");
    };
    xr.addEventListener("sessionend", ended);
    this.#teardown.add(() => xr.removeEventListener("sessionend", ended), this.#leave.run);
  }

  get active(): boolean {
    return this.#xr.isPresenting;
  }

  /** Whether the player sees the game. In VR that is the session's to say, since Safari hides the page behind it. */
  get visible(): boolean {
    return this.active ? this.#xr.getSession()?.visibilityState === "visible" : !document.hidden;
  }

  /** What the player has in their hands. A device that has shown nothing yet may be waiting for a pinch. */
  get kind(): InputKind {
    const main = mainHand(this.settings);
    return this.hands[main].kind ?? this.hands[otherHand(main)].kind ?? "pinch";
  }

  /** Where the feet are in the world, and which way the head faces. */
  get stance(): Pose {
    return compose(this.origin, footOf(this.head));
  }

  /** Starts a session, with hand tracking. Call it from a click. After a failure it can be called again. */
  enter(): Promise<void> {
    return startSession(this.#renderer);
  }

  /** The next frame puts the player on their stand, facing its way. */
  recentre(): void {
    this.#centred = false;
  }

  /**
   * Reads the devices, once in each frame of the renderer's loop. It returns false if this is no frame of a session.
   * `frameMs` is the time that the loop was given, from whatever origin.
   */
  read(stand: Pose, frameMs?: number): boolean {
    if (!this.active) return false;
    const frame = this.#xr.getFrame();
    const space = this.#xr.getReferenceSpace();
    if (!frame || !space) return false;
    const { sources, clock } =
      frame.session === this.#followed?.session ? this.#followed : this.#follow(frame.session, space);
    const nowMs = performance.now();
    this.localMs = clock.local(frameMs ?? frame.predictedDisplayTime ?? nowMs, nowMs);
    const viewer = frame.getViewerPose(space) ?? undefined;
    this.#readHead(viewer);
    const held = sources.read(frame, mainHand(this.settings));
    for (const hand of HANDS) this.hands[hand].read(frame, space, held[hand], sources.gaze, this.localMs);
    if (!this.#centred) this.#centre(stand, viewer !== undefined);
    this.carryTo(this.origin);
    this.rig.scale.setScalar(1);
    const menu = this.hands.left.menu || this.hands.right.menu;
    if (menu && !this.#menu) this.events.emit("menu");
    this.#menu = menu;
    return true;
  }

  /** The tracked head and hands in the world, with their buttons. Call it once in each frame. */
  input(): Input {
    const hand = (side: Hand): HandInput => {
      const { pose, grip, trigger, lost, stick, tracker } = this.hands[side];
      const { untracked, motion } = tracker;
      const input: HandInput = { pose: this.inWorld(pose), grip, trigger: trigger > 0.5, lost, untracked, stick };
      if (!motion) return input;
      const { rotation } = this.origin;
      input.velocity = add(rotate(rotation, motion.velocity), this.#carriedAt(pose));
      input.spin = rotate(rotation, motion.spin);
      return input;
    };
    const left = hand("left");
    const right = hand("right");
    const jumped = this.#jumped || HANDS.some((side) => this.hands[side].tracker.jumped);
    this.#jumped = false;
    this.#carried = { origin: this.origin, atMs: this.localMs };
    const dominant = mainHand(this.settings);
    return { head: this.inWorld(this.head), left, right, dominant, jumped };
  }

  /** Jumps: puts the feet on a point, and turns about it. */
  moveTo(feet: Vec3, turnRad = 0): void {
    const rotation = fromTurn(vec(0, yawOf(forward(this.origin.rotation)) + turnRad, 0));
    this.carryTo({ position: sub(feet, flat(rotate(rotation, this.head.position))), rotation });
    [this.#jumped, this.#carried] = [true, undefined];
  }

  /** Moves the real room without a jump, as a lift does. */
  carryTo(origin: Pose): void {
    this.origin = origin;
    // The hands go there in this frame, so the eyes must too.
    place(this.rig, this.inWorld(ORIGIN));
  }

  /** Shows this frame from a moving seat instead. The player's own place does not change. */
  ride(eye: Vec3, heading: Vec3, rideScale: number): void {
    const rotation = fromTurn(vec(0, yawOf(heading) - yawOf(forward(this.#seat.rotation)), 0));
    place(this.rig, { position: sub(eye, scale(rotate(rotation, this.#seat.position), rideScale)), rotation });
    this.rig.scale.setScalar(rideScale);
  }

  inWorld(pose: Pose): Pose {
    const { position, rotation } = this.origin;
    return compose({ position: addScaled(position, UP, this.#liftM), rotation }, pose);
  }

  /** Leaves the session running. */
  dispose(): void {
    this.#teardown.run();
    this.events.clear();
    for (const hand of HANDS) free(this.hands[hand]);
  }

  /** The velocity that a lift gives a point of the real room. A device knows nothing of it. */
  #carriedAt(pose: Pose): Vec3 {
    const before = this.#carried;
    if (!before || this.localMs <= before.atMs || samePose(before.origin, this.origin)) return ZERO;
    const moved = sub(compose(this.origin, pose).position, compose(before.origin, pose).position);
    return scale(moved, 1000 / (this.localMs - before.atMs));
  }

  #readHead(viewer: XRViewerPose | undefined): void {
    const headMs = this.#headMs;
    this.tracked = viewer !== undefined && !viewer.emulatedPosition;
    headMs[this.tracked ? "tracked" : "lost"] = this.localMs;
    if (!viewer) return;
    const head = poseOf(viewer.transform);
    if (this.#reset) return this.#stay(head);
    // A guessed position is no motion, unless guesses are all that the device has.
    this.head = this.tracked || headMs.tracked === -Infinity ? head : { ...head, position: this.head.position };
  }

  /** Takes the first head after a reset for the same as the last before it, since few browsers say what has moved. */
  #stay(head: Pose): void {
    const { stance } = this;
    const [from, to] = [footOf(this.head), footOf(head)];
    const shift = compose(to, relative(from, ORIGIN));
    [this.head, this.#seat, this.#reset] = [head, compose(shift, this.#seat), false];
    for (const hand of HANDS) this.hands[hand].tracker.rebase(shift);
    this.moveTo(stance.position, -yawOf(forward(shift.rotation)));
    this.events.emit("reset", this.localMs - this.#headMs.lost < RECOVERY_MS);
  }

  /** A head that is not yet tracked is placed again in the next frame. */
  #centre(stand: Pose, tracked: boolean): void {
    this.#liftM = this.settings.seated ? EYES_M - this.head.position.y : 0;
    this.origin = ORIGIN;
    this.moveTo(stand.position, yawOf(forward(stand.rotation)) - yawOf(forward(this.head.rotation)));
    this.#centred = tracked;
    this.#seat = this.head;
    this.events.emit("recentred");
  }

  #follow(session: XRSession, space: XRReferenceSpace): Followed {
    const { rig, hands } = this;
    this.#leave.run();
    const seen = (): void => this.events.emit(session.visibilityState === "visible" ? "resumed" : "interrupted");
    const sources = new Sources(space);
    const listening = new AbortController();
    session.addEventListener("visibilitychange", seen, listening);
    session.addEventListener("selectstart", sources.start, listening);
    session.addEventListener("selectend", sources.end, listening);
    space.addEventListener("reset", () => (this.#reset = true), listening);
    if (this.#frameRateHz) askForRate(session, this.#frameRateHz);
    if (this.#handModels) rig.add(hands.left, hands.right);
    [this.#reset, this.#headMs] = [false, { tracked: -Infinity, lost: -Infinity }];
    this.recentre();
    this.#leave.add(() => {
      listening.abort();
      for (const hand of HANDS) hands[hand].tracker.forget();
      place(rig.remove(hands.left, hands.right), ORIGIN);
      rig.scale.setScalar(1);
      this.#followed = undefined;
    });
    seen();
    return (this.#followed = { session, sources, clock: new FrameClock() });
  }
}

import type { Object3D, WebGLRenderer } from "three";
import { Events, Teardown } from "../../../core/events.ts";
import { compose, forward, fromTurn, ORIGIN, type Pose, rotate } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { addScaled, flat, scale, sub, UP, vec, type Vec3 } from "../../../schema/vector.ts";
import { yawOf } from "../../app/kit/motion.ts";
import { place } from "../../app/kit/place.ts";
import type { HandInput, Input } from "../../net/view.ts";
import { free } from "../free.ts";
import { EYES_M, headAt, mainHand, type PlayerSettings } from "../player.ts";
import { poseOf, TrackedHand } from "./tracked.ts";

export interface HeadsetEvents {
  /** The player can no longer see the game, and frames may stop. */
  interrupted(): void;
  /** The player sees the game again. */
  resumed(): void;
  /** The player has been put on their stand. */
  recentred(): void;
  /** B or Y was pressed. */
  menu(): void;
}

export interface HeadsetOptions {
  renderer: Pick<WebGLRenderer, "xr">;
  /** The parent of the camera in VR. It is moved to the real room's place in the world, and carries the hands' models. */
  rig: Object3D;
  settings?: PlayerSettings;
  /** Draws the controllers or bare hands. Default true. */
  handModels?: boolean;
}

/** Follows a renderer's WebXR session, whoever starts it: the head and hands, and where the real room lies in the world. */
export class Headset {
  readonly events = new Events<HeadsetEvents>("Headset", ["interrupted", "resumed", "recentred", "menu"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.events.on;
  readonly hands = { left: new TrackedHand("left"), right: new TrackedHand("right") };
  readonly rig: Object3D;
  readonly settings: PlayerSettings;
  /** In the real room's frame. */
  head: Pose = headAt(ORIGIN);
  /** The real room's place in the world, at the height of the player's feet. */
  origin: Pose = ORIGIN;
  readonly #xr: WebGLRenderer["xr"];
  readonly #handModels: boolean;
  readonly #teardown = new Teardown();
  /** Undoes all that belongs to the session that is being followed. */
  readonly #leave = new Teardown();
  #session: XRSession | undefined;
  #jumped = false;
  #centred = false;
  #menu = false;
  /** How far a seated player is lifted. */
  #liftM = 0;
  /** Where the head was at the last recentring. */
  #seat = this.head;

  constructor({ renderer: { xr }, rig, settings = {}, handModels = true }: HeadsetOptions) {
    [this.#xr, this.rig, this.settings] = [xr, rig, settings];
    this.#handModels = handModels;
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

  /** Where the feet are in the world, and which way the head faces. */
  get stance(): Pose {
    const { position, rotation } = this.inWorld(this.head);
    const yaw = yawOf(forward(rotation));
    return { position: { ...position, y: this.origin.position.y }, rotation: fromTurn(vec(0, yaw, 0)) };
  }

  /** Starts a session, for a page that has no button of its own for that. Call it from a click. */
  async enter(): Promise<void> {
    const features = { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] };
    await this.#xr.setSession(await navigator.xr!.requestSession("immersive-vr", features));
  }

  /** The next frame puts the player on their stand, facing its way. */
  recentre(): void {
    this.#centred = false;
  }

  /** Reads the devices, once in each frame of the renderer's loop. It returns false if this is no frame of a session. */
  read(stand: Pose): boolean {
    const [frame, space] = [this.#xr.getFrame(), this.#xr.getReferenceSpace()];
    if (!this.active || !frame || !space) return false;
    if (frame.session !== this.#session) this.#follow(frame.session, space);
    const viewer = frame.getViewerPose(space)?.transform;
    if (viewer) this.head = poseOf(viewer.position, viewer.orientation);
    for (const hand of HANDS) this.hands[hand].read(frame, space);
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
      const { pose, grip, trigger, lost, stick } = this.hands[side];
      return { pose: this.inWorld(pose), grip, trigger: trigger > 0.5, lost, stick };
    };
    const jumped = this.#jumped;
    this.#jumped = false;
    const dominant = mainHand(this.settings);
    return { head: this.inWorld(this.head), left: hand("left"), right: hand("right"), dominant, jumped };
  }

  /** Jumps: puts the feet on a point, and turns about it. */
  moveTo(feet: Vec3, turnRad = 0): void {
    const rotation = fromTurn(vec(0, yawOf(forward(this.origin.rotation)) + turnRad, 0));
    this.carryTo({ position: sub(feet, flat(rotate(rotation, this.head.position))), rotation });
    this.#jumped = true;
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
    return compose({ ...this.origin, position: addScaled(this.origin.position, UP, this.#liftM) }, pose);
  }

  /** Leaves the session running. */
  dispose(): void {
    this.#teardown.run();
    this.events.clear();
    for (const hand of HANDS) free(this.hands[hand]);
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

  #follow(session: XRSession, space: XRReferenceSpace): void {
    const { rig, hands } = this;
    this.#leave.run();
    const seen = (): void => this.events.emit(session.visibilityState === "visible" ? "resumed" : "interrupted");
    const reset = (): void => this.recentre();
    session.addEventListener("visibilitychange", seen);
    space.addEventListener("reset", reset);
    if (this.#handModels) rig.add(hands.left, hands.right);
    this.#session = session;
    this.recentre();
    this.#leave.add(() => {
      session.removeEventListener("visibilitychange", seen);
      space.removeEventListener("reset", reset);
      place(rig.remove(hands.left, hands.right), ORIGIN);
      rig.scale.setScalar(1);
      this.#session = undefined;
    });
  }
}

import { createNanoEvents } from "nanoevents";
import { compose, forward, fromTurn, ORIGIN, type Pose, rotate } from "../../../schema/pose.ts";
import { HANDS } from "../../../schema/tracks.ts";
import { add, flat, scale, sub, vec, type Vec3 } from "../../../schema/vector.ts";
import { EYES_M, headAt } from "../controls/player.ts";
import { yawOf } from "../kit/motion.ts";
import { place } from "../kit/place.ts";
import type { Panels } from "../panels/panels.ts";
import { preferences } from "../preferences.ts";
import type { Stage } from "../stage/stage.ts";
import { poseOf, TrackedHand } from "./hand.ts";
import type { HeadsetPanel } from "./panel.ts";

interface HeadsetEvents {
  /** The player can no longer see the game, and frames may stop. */
  interrupted(): void;
  /** B or Y was pressed. */
  menu(): void;
}

/** A WebXR session: where the head and hands are, and where the real room lies in the world. */
export class Headset {
  readonly events = createNanoEvents<HeadsetEvents>();
  readonly hands = { left: new TrackedHand("left"), right: new TrackedHand("right") };
  /** In the real room's frame. */
  head: Pose = headAt(ORIGIN);
  /** The real room's place in the world. */
  origin: Pose = ORIGIN;
  /** `origin` has jumped. Whoever makes the next input clears this. */
  jumped = false;
  panel: HeadsetPanel | undefined;
  #centred = false;
  #menu = false;
  /** Where the head was at the last recentring. */
  #seat = this.head;

  constructor(
    readonly stage: Stage,
    readonly panels: Panels,
  ) {
    const { xr } = stage.renderer;
    xr.enabled = true;
    xr.addEventListener("sessionend", () => {
      stage.rig.remove(this.hands.left, this.hands.right);
      if (this.panel) stage.rig.remove(this.panel);
      place(stage.rig, ORIGIN);
      stage.rig.scale.setScalar(1);
      stage.resize();
      this.events.emit("interrupted");
    });
  }

  get active(): boolean {
    return this.stage.renderer.xr.isPresenting;
  }

  /** Call it from a click. */
  async enter(): Promise<void> {
    const { stage } = this;
    const { xr } = stage.renderer;
    stage.sound.unlock();
    const features = { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] };
    const session = await navigator.xr!.requestSession("immersive-vr", features);
    session.addEventListener("visibilitychange", () => {
      if (session.visibilityState === "visible") stage.sound.unlock();
      else this.events.emit("interrupted");
    });
    await xr.setSession(session);
    xr.getReferenceSpace()?.addEventListener("reset", () => this.recentre());
    stage.rig.add(this.hands.left, this.hands.right);
    this.recentre();
    this.panel ??= new (await import("./panel.ts")).HeadsetPanel(this.stage, this.panels, this.hands);
    if (this.active) stage.rig.add(this.panel);
  }

  /** The next frame puts the player on their stand, facing its way. */
  recentre(): void {
    this.#centred = false;
  }

  read(frame: XRFrame, stand: Pose, stepS: number): void {
    const space = this.stage.renderer.xr.getReferenceSpace()!;
    const viewer = frame.getViewerPose(space)?.transform;
    if (viewer) this.head = poseOf(viewer.position, viewer.orientation);
    for (const hand of HANDS) this.hands[hand].read(frame, space);
    if (viewer && !this.#centred) {
      const liftM = preferences.seated ? EYES_M - this.head.position.y : 0;
      const yaw = yawOf(forward(stand.rotation)) - yawOf(forward(this.head.rotation));
      this.origin = { position: vec(0, stand.position.y + liftM, 0), rotation: fromTurn(vec(0, yaw, 0)) };
      this.moveTo(stand.position);
      this.#centred = true;
      this.#seat = this.head;
      this.panel?.summon();
    }
    place(this.stage.rig, this.origin);
    this.stage.rig.scale.setScalar(1);
    place(this.stage.camera, this.head);
    const menu = this.hands.left.menu || this.hands.right.menu;
    if (menu && !this.#menu) this.events.emit("menu");
    this.#menu = menu;
    this.panel?.step(this.head, stepS);
  }

  /** Puts the head above a point, and turns about it. */
  moveTo(feet: Vec3, turnRad = 0): void {
    const rotation = fromTurn(vec(0, yawOf(forward(this.origin.rotation)) + turnRad, 0));
    const position = add(flat(sub(feet, rotate(rotation, this.head.position))), vec(0, this.origin.position.y, 0));
    this.origin = { position, rotation };
    this.jumped = true;
    // The hands go there in this frame, so the eyes must too.
    place(this.stage.rig, this.origin);
  }

  /** Shows this frame from a moving seat instead. The player's own place does not change. */
  ride(eye: Vec3, heading: Vec3, rideScale: number): void {
    const rotation = fromTurn(vec(0, yawOf(heading) - yawOf(forward(this.#seat.rotation)), 0));
    place(this.stage.rig, { position: sub(eye, scale(rotate(rotation, this.#seat.position), rideScale)), rotation });
    this.stage.rig.scale.setScalar(rideScale);
  }

  inWorld(pose: Pose): Pose {
    return compose(this.origin, pose);
  }
}

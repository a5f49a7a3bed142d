// What three's renderer shows of a WebXR session, with a device that a test can make misbehave.
import { EventDispatcher } from "three";
import { compose, fromTurn, IDENTITY } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";

export const gamepadOf = (buttons: number, axes: number) => ({
  buttons: Array.from({ length: buttons }, () => ({ value: 0 })),
  axes: Array<number>(axes).fill(0),
});

export class Xr extends EventDispatcher<any> {
  isPresenting = false;
  /** Where on the page's clock the session's frame times start. */
  originMs = 0;
  head = vec(0, 1.6, 0);
  yawRad = 0;
  /** Replaces parts of the head's pose. Null is no pose. */
  viewer: object | null = {};
  /** The right hand, in the real room. */
  right = { position: vec(0.2, 1.2, -0.3), orientation: IDENTITY };
  /** The same for the hand's pose. */
  report: object | null = {};
  /** How far a bare hand's finger is from its thumb. */
  pinchM = 0.08;
  gamepad: any = gamepadOf(7, 4);
  /** Runs as each frame begins. */
  onFrame = (_nowMs: number) => {};
  readonly space = new EventTarget();
  readonly session: any = Object.assign(new EventTarget(), { visibilityState: "visible", inputSources: [] });

  constructor() {
    super();
    this.useController(["oculus-touch"], this.gamepad);
  }

  getSession = () => this.session;
  getReferenceSpace = () => this.space;
  getFrame = () => {
    const getPose = (space) => this.report && { transform: space.at(), ...this.report };
    const transform = { position: this.head, orientation: fromTurn(vec(0, this.yawRad, 0)) };
    const getViewerPose = () => this.viewer && { transform, ...this.viewer };
    return { session: this.session, getViewerPose, getPose, getJointPose: getPose };
  };

  /** The time that the renderer's loop is given for a frame. */
  timeOf(nowMs: number) {
    this.onFrame(nowMs);
    return this.isPresenting ? nowMs - this.originMs : nowMs;
  }

  useController(profiles: string[], gamepad, handedness = "right") {
    const space = { at: () => this.right };
    this.gamepad = gamepad;
    this.session.inputSources = [{ handedness, profiles, gamepad, gripSpace: space, targetRaySpace: space }];
  }

  /** A Quest's bare hand: `right` is its wrist, and its ray faces forwards whatever that does. */
  useHand() {
    const joint = (x: () => number, z: number) => ({
      at: () => {
        const wrist = { position: this.right.position, rotation: this.right.orientation };
        return { ...this.right, ...compose(wrist, { position: vec(x(), 0, z), rotation: IDENTITY }) };
      },
    });
    const hand = new Map([
      ["wrist", joint(() => 0, 0)],
      ["index-finger-phalanx-proximal", joint(() => 0, -0.08)],
      ["index-finger-tip", joint(() => 0, -0.15)],
      ["thumb-tip", joint(() => -this.pinchM, -0.15)],
    ]);
    const targetRaySpace = { at: () => ({ position: this.right.position, orientation: IDENTITY }) };
    this.session.inputSources = [{ handedness: "right", profiles: ["oculus-hand"], hand, targetRaySpace }];
  }

  /** Starts a Vision Pro's pinch, with the gaze turned by `orientation`. It returns the function that ends it. */
  pinch(orientation) {
    const inputSource = {
      ...{ handedness: "none", targetRayMode: "transient-pointer", profiles: [] },
      targetRaySpace: { at: () => ({ position: this.head, orientation }) },
      gripSpace: { at: () => this.right },
    };
    const send = (type) =>
      this.session.dispatchEvent(Object.assign(new Event(type), { inputSource, frame: this.getFrame() }));
    this.session.inputSources.push(inputSource);
    send("selectstart");
    return () => {
      send("selectend");
      this.session.inputSources = this.session.inputSources.filter((source) => source !== inputSource);
    };
  }

  end() {
    this.isPresenting = false;
    this.dispatchEvent({ type: "sessionend" });
  }
}

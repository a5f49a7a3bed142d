// Makes the emulated Quest behave as other devices are said to, by the WebXR specifications and the browsers' source.
// None of this has been compared with a real device.
import type { Page } from "playwright-core";

export const PROFILES = {
  /** Only transient pointers, frame times from the session's start, and a page that hides and loses its sound. */
  "vision-pro": { input: "pinch", firstFrame: "zero", hides: true },
  /** A ray that ignores the wrist, and joints that go missing. */
  "quest-hands": { input: "hand" },
  /** Chromium on a PC: wands, `vibrationActuator`, a late first frame, and a first start that fails. */
  vive: { input: "wand", firstFrame: "late", failsOnce: true },
  /** Frame times from the session's start, and controllers that guess their position when they lose it. */
  wolvic: { input: "controller", firstFrame: "zero", guesses: true },
} as const;

export type Profile = keyof typeof PROFILES;

/** It runs in the page, after the emulator, and leaves `person`, who uses whichever device it is. */
function behave({ input, firstFrame, hides, failsOnce, guesses }: any): void {
  const page = window as any;
  const { device } = page;
  const [Session, Frame] = [page.XRSession.prototype, page.XRFrame.prototype];
  const override = (target: object, values: object) => {
    for (const [key, value] of Object.entries(values))
      Object.defineProperty(target, key, { value, configurable: true });
  };
  const inputs = input === "hand" ? device.hands : device.controllers;
  if (input === "hand") device.primaryInputMode = "hand";

  override(device, { internalNominalFrameRate: 72 });
  const requestFrame = Session.requestAnimationFrame;
  let originMs: number | undefined;
  Session.requestAnimationFrame = function (callback: any) {
    return requestFrame.call(this, (nowMs: number, frame: any) => {
      // Chromium takes the first frame's arrival for its time, so the later ones run ahead by its lateness.
      const timeMs = firstFrame ? nowMs - (originMs ?? (firstFrame === "zero" ? nowMs : 0)) : nowMs;
      originMs ??= firstFrame === "zero" ? nowMs : -2000;
      override(frame, { predictedDisplayTime: timeMs + 20 });
      callback(timeMs, frame);
    });
  };

  const getPose = Frame.getPose;
  const rays = new Map<object, { position?: object; orientation: object }>();
  if (input === "hand")
    for (const hand of Object.values<any>(inputs))
      rays.set(hand.inputSource.targetRaySpace, { orientation: { x: 0, y: 0, z: 0, w: 1 } });
  const ownSpaces = new Set(
    Object.values<any>(inputs).flatMap(({ inputSource: it }) => [it.targetRaySpace, it.gripSpace]),
  );
  Frame.getPose = function (space: object, base: object) {
    const ray = rays.get(space);
    if (ray?.position) return { transform: ray };
    const pose = getPose.call(this, space, base);
    const { position, orientation } = pose.transform;
    if (person.hidden && ownSpaces.has(space))
      return guesses ? { emulatedPosition: true, transform: { position: { x: 0, y: 0, z: 0 }, orientation } } : null;
    // The emulator calls every position a guess.
    return ray ? { transform: { position, ...ray } } : { transform: pose.transform, emulatedPosition: false };
  };
  const getJointPose = Frame.getJointPose;
  Frame.getJointPose = function (...given: object[]) {
    return person.hidden ? null : getJointPose.apply(this, given);
  };

  const pinches: Record<string, object> = {};
  if (input === "pinch") Object.defineProperty(Session, "inputSources", { get: () => Object.values(pinches) });
  const wands: Record<string, any> = {};
  if (input === "wand") {
    for (const handedness of ["left", "right"]) {
      const { targetRaySpace, gripSpace } = inputs[handedness].inputSource;
      const playEffect = async (_type: string, { strongMagnitude: strength, duration: durationMs }: any) =>
        page.pulses.push({ hand: handedness, strength, durationMs });
      const gamepad = {
        buttons: [0, 0, 0].map((value) => ({ value })),
        axes: [0, 0],
        vibrationActuator: { playEffect },
      };
      const profiles = ["htc-vive", "generic-trigger-squeeze-touchpad"];
      wands[handedness] = {
        handedness,
        targetRayMode: "tracked-pointer",
        targetRaySpace,
        gripSpace,
        profiles,
        gamepad,
      };
    }
    Object.defineProperty(Session, "inputSources", { get: () => Object.values(wands) });
    override(Session, { supportedFrameRates: undefined });
  }

  if (failsOnce) {
    const context = WebGL2RenderingContext.prototype as any;
    const works = context.makeXRCompatible;
    context.makeXRCompatible = async () => {
      context.makeXRCompatible = works;
      throw new DOMException("The context was lost.", "InvalidStateError");
    };
  }

  page.sounds = [];
  page.AudioContext = class extends AudioContext {
    constructor() {
      super();
      page.sounds.push(this);
    }
  };
  /** Safari hides its window once the session has begun. */
  page.hideWindow = async () => {
    if (!hides) return;
    override(document, { hidden: true, visibilityState: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
    await Promise.all(page.sounds.map((sound: AudioContext) => sound.suspend()));
  };

  const local = (point: object) => page.lagroom.stage.rig.worldToLocal(page.lagroom.stage.eye.clone().copy(point));
  const gazes: Record<string, any> = {};
  const person = (page.person = {
    /** The device cannot see the hands. */
    hidden: false,
    inputs,
    async frames(count = 3) {
      while (count-- > 0) await new Promise((resolve) => device.activeSession.requestAnimationFrame(resolve));
    },
    /** Points a hand, or the eyes, at a point of the world. */
    aim(hand: string, at: object) {
      const from = page.lagroom.stage.eye.clone().copy(input === "pinch" ? device.position : inputs[hand].position);
      const { matrix, quaternion, up } = page.lagroom.stage.rig.clone(false);
      const [x, y, z, w] = quaternion.setFromRotationMatrix(matrix.lookAt(from, local(at), up)).toArray();
      if (input === "pinch") gazes[hand] = { position: from, orientation: { x, y, z, w } };
      else if (input === "hand") rays.set(inputs[hand].inputSource.targetRaySpace, { orientation: { x, y, z, w } });
      else inputs[hand].quaternion.set(x, y, z, w);
    },
    /** `what` is "grip" or "trigger". It takes effect in the next frame. */
    set(hand: string, what: string, on: boolean) {
      if (input === "hand") return inputs[hand].updatePinchValue(Number(on));
      if (input === "wand") return void (wands[hand].gamepad.buttons[what === "grip" ? 1 : 0].value = Number(on));
      if (input === "controller") return inputs[hand].updateButtonValue(what === "grip" ? "squeeze" : what, Number(on));
      const targetRaySpace = {};
      rays.set(targetRaySpace, gazes[hand]);
      const gripSpace = inputs[hand].inputSource.targetRaySpace;
      const source = {
        handedness: "none",
        targetRayMode: "transient-pointer",
        profiles: [],
        targetRaySpace,
        gripSpace,
      };
      const inputSource = (pinches[hand] ??= source);
      const frame = {
        getPose: (space: object) => ({ transform: rays.get(space) ?? { position: inputs[hand].position } }),
      };
      device.activeSession.dispatchEvent(
        Object.assign(new Event(on ? "selectstart" : "selectend"), { inputSource, frame }),
      );
      if (!on) delete pinches[hand];
    },
    async tap(hand: string, what: string) {
      for (const on of [true, false]) {
        person.set(hand, what, on);
        await person.frames();
      }
    },
    /** Clicks a wand's touchpad, or pushes a thumbstick, and lets go. `y` is forwards. */
    async push(x: number, y: number) {
      for (const on of [1, 0]) {
        if (input === "controller") inputs.right.updateAxes("thumbstick", on * x, -on * y);
        else Object.assign(wands.right.gamepad, { axes: [x, -y] }).buttons[2].value = on;
        await person.frames();
      }
    },
    async teleport(towards: object) {
      person.aim("right", towards);
      if (input === "wand" || input === "controller") return person.push(0, 1);
      const { origin } = page.lagroom.headset;
      for (let tries = 0; tries < 5; tries++) {
        let longestMs = 0;
        for (const on of [true, false, true, false]) {
          const startMs = performance.now();
          person.set("right", "grip", on);
          await person.frames(2);
          longestMs = Math.max(longestMs, performance.now() - startMs);
        }
        // The pinches last as long as the page's frames do. If those stalled, they were no double tap, and are made again.
        if (longestMs < 200 || page.lagroom.headset.origin.position.x !== origin.position.x) return;
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
    },
    /** Presses a button of the headset's panel. */
    async press(label: string) {
      const { headset, stage } = page.lagroom;
      for (let aimed; ; await person.frames(2)) {
        const button = headset.panel?.getObjectByName(label);
        // Its words take up no room until their font has loaded, and then everything moves.
        if (!button?.children[0].size.value?.[0] || page.lagroom.panels.top.locked) continue;
        button.updateWorldMatrix(true, false);
        const centre = stage.eye.clone().setFromMatrixPosition(button.matrixWorld);
        if (aimed?.equals(centre)) return person.tap("left", "trigger");
        person.aim("left", (aimed = centre));
      }
    },
    /** Swings the right hand forwards at 3 m/s and lets go. The device loses it for a frame on the way. */
    async throw() {
      const hand = inputs.right;
      const [{ x, y, z }, startMs] = [hand.position, performance.now()];
      // The emulator reads the position as a frame begins, so that is when it must be right.
      hand.onFrameStart = (frame: object) => {
        hand.position.set(x, y, z - 0.003 * (performance.now() - startMs));
        Object.getPrototypeOf(hand).onFrameStart.call(hand, frame);
      };
      for (let frame = 1; frame <= 10; frame++) {
        person.hidden = frame === 4;
        if (frame === 9) person.set("right", "grip", false);
        await person.frames(1);
      }
      delete hand.onFrameStart;
      hand.position.set(x, y, z);
    },
  });
}

export async function installProfile(page: Page, profile: Profile): Promise<void> {
  await page.addInitScript(`(${String(behave)})(${JSON.stringify(PROFILES[profile])})`);
}

/** Presses Enter VR, a second time if the profile's first start fails. */
export async function enterAs(page: Page, profile: Profile): Promise<void> {
  const enter = () => page.getByRole("button", { name: "Enter VR" }).last().click();
  await enter();
  if ("failsOnce" in PROFILES[profile]) {
    await page.getByRole("button", { name: "Close" }).click();
    await enter();
  }
  await page.waitForFunction("lagroom.headset.panel");
  await page.evaluate("hideWindow().then(() => person.frames())");
}

/** Has the page's `person` do something, such as `act(page, "press", "Menu")`. */
export const act = (page: Page, what: string, ...given: unknown[]): Promise<void> =>
  page.evaluate(`person.${what}(...${JSON.stringify(given)})`);

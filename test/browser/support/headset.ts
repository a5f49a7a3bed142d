import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";

const IWER = new URL("../build/iwer.min.js", import.meta.resolve("iwer"));

/** What a test's script finds in the page, beside `device` and `lagroom`. */
function helpers(): void {
  const page = window as any;
  const device = (page.device = new page.IWER.XRDevice(page.IWER.metaQuest3));
  device.installRuntime({ forceInstall: true });
  page.pulses = [];
  for (const hand of ["left", "right"]) {
    const [actuator] = device.controllers[hand].inputSource.gamepad.hapticActuators;
    actuator.pulse = async (strength: number, durationMs: number) => page.pulses.push({ hand, strength, durationMs });
  }
  /** Puts a hand at a point of the world, as the page reports it, and turns it towards another. */
  page.putHand = (hand: string, at: any, towards?: any) => {
    const { stage, headset } = page.lagroom;
    const input = device.primaryInputMode === "hand" ? device.hands[hand] : device.controllers[hand];
    const local = (point: any) => stage.rig.worldToLocal(stage.eye.clone().copy(point));
    const tracked = headset.hands[hand];
    const pointer = stage.rig.clone(false);
    // The palm is a little way from where the device points from.
    const palm = stage.eye.clone().copy(tracked.pose.position).sub(tracked.ray.position);
    if (towards) {
      palm.applyQuaternion(tracked.ray.quaternion.clone().invert());
      pointer.quaternion.setFromRotationMatrix(pointer.matrix.lookAt(local(at), local(towards), pointer.up));
      input.quaternion.set(...pointer.quaternion.toArray());
      palm.applyQuaternion(pointer.quaternion);
    }
    input.position.set(...local(at).sub(palm).toArray());
  };
}

export async function installHeadset(page: Page): Promise<void> {
  await page.addInitScript(
    `${await readFile(IWER, "utf8")};globalThis.__name = (named) => named;(${String(helpers)})()`,
  );
}

export async function enterVr(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Enter VR" }).click();
  await page.waitForFunction("lagroom.headset.panel && !lagroom.headset.hands.right.lost");
}

export async function putHand(page: Page, hand: "left" | "right", at: object, towards?: object): Promise<void> {
  await page.evaluate((args) => (window as any).putHand(...args), [hand, at, towards]);
}

/** `button` is `trigger`, `squeeze`, `b-button` and so on. It returns once a frame has seen it. */
export async function setButton(page: Page, hand: "left" | "right", button: string, value: number): Promise<void> {
  await page.evaluate(`device.controllers.${hand}.updateButtonValue("${button}", ${value})`);
  await headsetFrames(page);
}

export async function headsetFrames(page: Page, count = 3): Promise<void> {
  await page.evaluate(async (left) => {
    while (left-- > 0)
      await new Promise((resolve) => (window as any).device.activeSession.requestAnimationFrame(resolve));
  }, count);
}

/** Points the left controller at a button of the headset's panel, and pulls the trigger. */
export async function pressInVr(page: Page, label: string): Promise<void> {
  await page.evaluate(async (name) => {
    const { lagroom, device, putHand } = window as any;
    const { stage, headset } = lagroom;
    const { left } = device.controllers;
    for (let aimed; ; await new Promise((resolve) => device.activeSession.requestAnimationFrame(resolve))) {
      const button = headset.panel.getObjectByName(name);
      // Its words take up no room until their font has loaded, and then everything moves.
      if (!button?.children[0].size.value?.[0]) continue;
      button.updateWorldMatrix(true, false);
      const centre = stage.eye.clone().setFromMatrixPosition(button.matrixWorld);
      if (aimed?.equals(centre) && button.hoveredList.value.length > 0) return left.updateButtonValue("trigger", 1);
      const from = centre.clone().lerp(stage.eye, 0.25);
      putHand("left", from, (aimed = centre));
      // The ray starts a little way from the palm, so it is brought on to the button's line.
      left.position.set(...stage.rig.worldToLocal(from).toArray());
    }
  }, label);
  await headsetFrames(page);
  await setButton(page, "left", "trigger", 0);
}

// Plays a user's page, which has no hooks for tests, by what it draws.
import { Client } from "@colyseus/sdk";
import { visit } from "../browser/support/browser.ts";

/** Runs in the page. It finds the scene as Three.js's developer tools do, and stops drawing, which is slow in software. */
export function watchScene(draw: boolean): void {
  const page = window as any;
  const scenes = [];
  page.__THREE_DEVTOOLS__ = new EventTarget();
  page.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => {
    if (detail.isScene) scenes.push(detail);
    if (detail.isWebGLRenderer) page.renderer = detail;
  });
  page.drawn = (name) => scenes.flatMap((scene) => scene.getObjectsByProperty("name", name));
  if (!draw)
    for (const name of ["drawElements", "drawArrays", "clear"]) WebGL2RenderingContext.prototype[name] = () => {};
}

export const openPage = (browser, url, headset = false) =>
  visit(browser, url, {
    headset,
    viewport: process.env.SHOTS ? { width: 900, height: 560 } : { width: 480, height: 320 },
    before: (page) => page.addInitScript(watchScene, !!process.env.SHOTS),
  });

/** Runs in a page in VR. The right hand goes to the ball whenever that is within reach, and closes until it has it. */
export function takeBall(reachM: number): void {
  const page = window as any;
  const { right } = page.device.controllers;
  let frames = 0;
  page.taking = true;
  page.device.activeSession.requestAnimationFrame(function frame() {
    if (!page.taking) return;
    page.device.activeSession.requestAnimationFrame(frame);
    const eye = page.renderer.xr.getCamera();
    const ball = page.drawn("ball")[0].position.clone();
    const head = ball.clone().setFromMatrixPosition(eye.matrixWorld);
    if (ball.distanceTo(head) > reachM) return;
    // The emulator's positions are in the room's own space, in which the head is at `device.position`.
    right.position.set(...ball.sub(head).add(page.device.position).toArray());
    if (++frames < 3) return;
    right.updateButtonValue("squeeze", 1);
    page.taking = false;
  });
}

/** Runs in a page in VR. The right hand swings forwards at a lob's velocity, and opens. */
export async function lob([upMps, aheadMps]: number[]): Promise<void> {
  const { device } = window as any;
  const { right } = device.controllers;
  const frame = () => new Promise<number>((resolve) => device.activeSession.requestAnimationFrame(resolve));
  right.position.set(0, 1, 0.2);
  for (let i = 0; i < 20; i++) await frame();
  const startMs = await frame();
  for (let swungS = 0, open = false; !open; swungS = ((await frame()) - startMs) / 1000) {
    right.position.set(0, 1 + upMps * swungS, 0.2 - aheadMps * swungS);
    if ((open = swungS > 0.15)) right.updateButtonValue("squeeze", 0);
  }
}

/** Joins last, as a client that only reads the state. `until` resolves once that passes a test. */
export async function observe(url, name) {
  const room = await new Client(url).join(name);
  room.onMessage("*", () => {});
  const until = (test) =>
    new Promise<void>((resolve) => {
      const look = () => room.state?.shared && test(room.state.shared, room.state) && resolve();
      room.onStateChange(look);
      look();
    });
  return { room, until };
}

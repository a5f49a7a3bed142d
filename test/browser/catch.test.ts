import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Client } from "@colyseus/sdk";
import { describeInBrowser, firstViewBytes, serve } from "./support/index.ts";

const source = (file) => readFileSync(`examples/catch/${file}`, "utf8");

describe("the catch example", () => {
  it("has a room under 25 lines and a page under 40, which is the one in the guide", () => {
    assert.ok(source("room.ts").split("\n").length < 25 && source("page.ts").split("\n").length < 40);
    assert.ok(readFileSync("docs/three.md", "utf8").includes(source("page.ts")));
  });
});

/** Finds the page's scene as Three's developer tools do. It also turns off drawing, which is slow in software. */
const observe = (page) =>
  page.addInitScript(() => {
    const tools = ((window as any).__THREE_DEVTOOLS__ = new EventTarget());
    tools.addEventListener("observe", ({ detail }: any) => detail.isScene && ((window as any).scene ??= detail));
    for (const name of ["drawElements", "drawArrays", "drawElementsInstanced", "clear"])
      WebGL2RenderingContext.prototype[name] = () => {};
  });

/** Runs in the page. The right controller takes the ball whenever that is in its half, and lobs it to seat 2. */
function playInHeadset(): void {
  const { device, scene } = window as any;
  const { right } = device.controllers;
  const FLIGHT_S = 0.8;
  const ball = scene.getObjectByName("ball").position;
  const rig = scene.getObjectByProperty("isCamera", true).parent;
  const [hand, before, home] = [ball.clone(), ball.clone(), ball.clone().set(0, 1.3, 1.7)];
  let [closedFor, lastMs, restUntilMs] = [0, 0, 0];
  const startFrame = right.onFrameStart.bind(right);
  right.onFrameStart = (frame) => {
    const stepS = (frame.predictedDisplayTime - lastMs) / 1000;
    if (closedFor === 0) hand.copy(ball).multiplyScalar(2).sub(before);
    else if (closedFor < 8) hand.copy(home);
    else {
      let tag;
      scene.traverse((object) => object.text?.startsWith("■") && (tag = object));
      hand.lerp(tag.position.clone().setY(1.3 + (9.81 * FLIGHT_S ** 2) / 2), stepS / FLIGHT_S);
    }
    const over = closedFor === 10 || (closedFor === 7 && ball.distanceTo(home) > 0.4);
    closedFor = over || (closedFor === 0 && hand.z < 1.2) ? 0 : closedFor + 1;
    if (over) restUntilMs = frame.predictedDisplayTime + 500;
    if (frame.predictedDisplayTime < restUntilMs) closedFor = 0;
    right.position.set(...rig.worldToLocal(hand.clone()).toArray());
    right.setButtonValueImmediate("squeeze", Number(closedFor > 0));
    before.copy(ball);
    lastMs = frame.predictedDisplayTime;
    startFrame(frame);
  };
}

describeInBrowser("the catch example's page", (open) => {
  let server;
  before(async () => (server = await serve(["examples/catch/server.ts", "0"])));
  after(() => server.stop());
  const options = { viewport: { width: 320, height: 240 }, before: observe };
  const loadsRapier = async (page) => (await firstViewBytes(page)).files.some((file) => /rapier/.test(file));

  it("lets a headset and a mouse throw the ball to each other", async () => {
    const headset = await open(server.url, { ...options, headset: true });
    await headset.getByText("Hold click to fetch it").waitFor();
    const mouse = await open(server.url, options);
    await mouse.getByText("Hold click to fetch it").waitFor();
    assert.ok(await loadsRapier(mouse));
    await headset.getByText("ENTER VR").click();
    await headset.evaluate(playInHeadset);
    const room = await new Client(server.url).join("catch");
    const catchers = new Set();
    let catches = 0;
    room.onStateChange((state) => {
      if (state.catches > catches) catchers.add(state.shared.bodies.get("ball").holder);
      ({ catches } = state);
    });
    await mouse.mouse.move(160, 100);
    // A busy machine makes either of them fumble now and then, and they go on.
    for (;;) {
      await mouse.mouse.down();
      await mouse.getByText("Hold Space to aim a throw").waitFor();
      await mouse.mouse.up();
      if (catchers.has(1) && catchers.has(2)) break;
      await mouse.keyboard.down("Space");
      await mouse.getByText("Let go to throw").waitFor();
      await mouse.keyboard.up("Space");
      await mouse.waitForFunction("scene.getObjectByName('ball').position.z > 1");
    }
    await room.leave();
  });

  it("draws the ball for a watcher, and loads no Rapier", async () => {
    const page = await open(`${server.url}?watch`, options);
    await page.waitForFunction("window.scene?.getObjectByName('ball')");
    assert.equal(await loadsRapier(page), false);
  });
});

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { STAND, startOf } from "../../rooms/fire/rules/layout.ts";
import { readMotion } from "../../schema/shared.ts";
import { flatDistance, length, vec } from "../../schema/vector.ts";
import {
  describeInBrowser,
  enterVr,
  headsetFrames,
  pressInVr,
  putHand,
  setButton,
  until,
  viewOf,
} from "./support/index.ts";

const held = (page: Page, hand: string) =>
  until(page, ({ bodies: [body] }, by) => body.hand === by && !body.claim, hand);
const headOf = async (page: Page) => (await viewOf(page)).avatars[0].head.position;

/** Runs in the page: it shakes the right hand, and `interrupt` comes in mid-swing. */
const swingUntil = (interrupt: string) => `new Promise((resolve) => {
  const { room } = lagroom.match.client.session;
  const watch = () => {
    const body = room.state.shared.bodies.get("extinguisher");
    if (body.holder !== 0) return;
    room.onStateChange.remove(watch);
    resolve(body.toJSON());
  };
  room.onStateChange(watch);
  let frame = 0;
  const stop = lagroom.match.events.on("view", () => {
    device.controllers.right.position.y += 0.03;
    if (++frame < 6) return;
    stop();
    ${interrupt};
  });
})`;

describeInBrowser("a headset that is interrupted in mid-swing", (open) => {
  let page: Page;
  before(async () => await enterVr((page = await open("?game=fire&start=room", { headset: true, keep: true }))));

  /** The speed at which the server let the extinguisher go. */
  async function launchMps(interrupt: string, recover = "") {
    const sessionId = await page.evaluate("lagroom.match.client.session.room.sessionId");
    await until(page, (view) => view.bodies[0].mode === "rest");
    await putHand(page, "right", (await viewOf(page)).bodies[0].pose.position);
    await setButton(page, "right", "squeeze", 1);
    await held(page, "right");
    await headsetFrames(page);
    const speedMps = length(readMotion(await page.evaluate(swingUntil(interrupt))).velocity);
    await page.evaluate(`${letGo}; ${recover}; window.resumed`);
    await headsetFrames(page);
    await page.waitForFunction("!lagroom.headset.hands.right.lost && !lagroom.match.connection.unsure");
    await until(page, (view) => view.seat === 1 && !view.players[0].away && view.bodies[0].holder === 0);
    assert.equal(await page.evaluate("lagroom.match.client.session.room.sessionId"), sessionId);
    return speedMps;
  }
  const letGo = `device.controllers.right.updateButtonValue("squeeze", 0)`;
  const drop = `window.resumed = new Promise((resolve) => lagroom.match.client.session.events.on("resumed", resolve));
    lagroom.match.client.session.room.connection.close(4010)`;
  const visibility = (state: string) => `device.updateVisibilityState("${state}")`;

  it("throws if the hand just opens", async () => assert.ok((await launchMps(letGo)) > 0.02));
  it("throws no faster than the swing, of 3 cm a frame, after a recentre as the hand opens", async () =>
    assert.ok((await launchMps(`device.position.x += 1; device.recenter(); ${letGo}`)) < 0.03 * 90));
  const interruptions = {
    "the system menu": [visibility("visible-blurred"), visibility("visible")],
    "a lost controller": ["device.controllers.right.connected = false", "device.controllers.right.connected = true"],
    "a swap to bare hands": [`device.primaryInputMode = "hand"`, `device.primaryInputMode = "controller"`],
    sleep: [visibility("hidden"), `${drop}; ${visibility("visible")}`],
    "a dropped connection": [`${drop}; ${letGo}`],
  };
  for (const [name, [interrupt, recover]] of Object.entries(interruptions)) {
    it(`drops what it holds after ${name}, and keeps its seat`, async () =>
      assert.equal(await launchMps(interrupt, recover), 0));
  }
});

describeInBrowser("a headset", (open) => {
  async function inVr() {
    const page = await open("?game=fire&start=room", { headset: true });
    await enterVr(page);
    return page;
  }

  it("holds with a pinch of a bare left hand, and sprays with the other", async () => {
    const page = await inVr();
    await page.evaluate(`device.primaryInputMode = "hand"`);
    await page.waitForFunction("lagroom.device === 'hands' && !lagroom.headset.hands.left.lost");
    await putHand(page, "left", STAND.position, vec(3, 1, 0));
    await putHand(page, "right", vec(0.5, 1, 1.7), vec(3, 1, 1.7));
    await headsetFrames(page);
    await page.evaluate("device.hands.left.updatePinchValue(1)");
    await held(page, "left");
    await page.evaluate("device.hands.right.updatePinchValue(1)");
    await until(page, (view) => view.spraying);
    await page.evaluate("device.hands.left.updatePinchValue(0)");
    await until(page, (view) => view.bodies[0].holder === 0);
  });

  it("fits a small room and a chair: teleport, fetching from afar, seated height and the way back", async () => {
    const page = await inVr();
    const stand = startOf(1).position;
    assert.ok(flatDistance(await headOf(page), stand) < 0.01);
    await page.evaluate(`device.controllers.right.updateAxes("thumbstick", 0, -1)`);
    await headsetFrames(page);
    const { head, eye } = await page.evaluate<any>(`new Promise((resolve) => {
      device.controllers.right.updateAxes("thumbstick", 0, 0);
      lagroom.match.events.on("view", ({ avatars: [{ head }] }) => {
        if (head.position.z < 0) resolve({ head: head.position, eye: { ...lagroom.stage.eye } });
      });
    })`);
    assert.ok(flatDistance(head, eye) < 0.01, "the eyes arrive in the same frame as the hands");

    await putHand(page, "right", vec(head.x, 1.2, head.z), STAND.position);
    await setButton(page, "right", "squeeze", 1);
    await until(page, ({ bodies: [body] }) => body.holder === 1 && !body.claim && body.pose.position.z < 0);

    await page.evaluate("device.position.y = 1.1");
    await setButton(page, "right", "b-button", 1);
    assert.ok((await headOf(page)).y < 1.2);
    await pressInVr(page, "Seated");
    await until(page, (view) => view.avatars[0].head.position.y > 1.6);
    assert.ok(flatDistance(await headOf(page), stand) < 0.01);
  });
});

import assert from "node:assert/strict";
import {
  describeInBrowser,
  enterVr,
  fingers,
  frames,
  padAt,
  PHONE,
  press,
  pressInVr,
  until,
  viewOf,
} from "./support/index.ts";

const ALONE = "?game=race&start=play&seats=1&preset=race-200";

/** How far the eye is from the first car. */
const eyeToCarM = (page): Promise<number> =>
  page.evaluate("lagroom.stage.eye.distanceTo(lagroom.match.view.cars[0].pose.position)");

describeInBrowser("the race in a browser", (open) => {
  it("is driven by keys, from above or from the cockpit", async () => {
    const page = await open(ALONE);
    await press(page, "Start");
    await page.keyboard.down("ArrowUp");
    await until(page, ({ cars }) => cars[0].speedMps > 1);
    await page.keyboard.down("ArrowLeft");
    await until(page, ({ cars }) => cars[0].wheel < -0.5);
    assert.ok((await eyeToCarM(page)) > 10);
    await page.keyboard.press("c");
    await frames(page, 3);
    assert.ok((await eyeToCarM(page)) < 0.5);
  });

  it("is driven by a gamepad, and rolls on when it is unplugged", async () => {
    const page = await open(ALONE);
    await press(page, "Start");
    await page.evaluate(`
      window.pad = { mapping: "standard", axes: [0.05, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
      navigator.getGamepads = () => [null, window.pad];
      pad.buttons[7].value = 1`);
    await until(page, ({ cars }) => cars[0].speedMps > 1);
    assert.equal((await viewOf(page)).cars[0].wheel, 0, "a stick at rest steers");
    await page.evaluate("pad.buttons[7].value = 0; pad.buttons[6].value = 1; pad.axes[0] = -1");
    await until(page, ({ cars }) => cars[0].speedMps < -0.2 && cars[0].wheel < -0.5);
    await page.evaluate("pad = null");
    await until(page, ({ cars }) => Math.abs(cars[0].speedMps) < 0.01 && cars[0].wheel > -0.1);
  });

  it("is driven by two thumbs on a phone", async () => {
    const page = await open(ALONE, PHONE);
    await page.getByRole("button", { name: "Start", exact: true }).tap();
    const touch = await fingers(page);
    await until(page, ({ phase }) => phase === "playing");
    await touch(await padAt(page, "button", "Go"), await padAt(page, "slider", "Steer", 0.85));
    await until(page, ({ cars }) => cars[0].speedMps > 1 && cars[0].wheel > 0.5);
    await touch();
    await touch(await padAt(page, "button", "Brake"));
    await until(page, ({ cars }) => cars[0].speedMps < -0.2 && Math.abs(cars[0].wheel) < 0.1);
  });

  it("is driven by thumbsticks, in the cockpit that the rules fix", async () => {
    const page = await open(`${ALONE}&rules.view=cockpit`, { headset: true });
    await enterVr(page);
    await pressInVr(page, "Start");
    await page.evaluate("device.controllers.right.updateAxes('thumbstick', 0.6, -1)");
    await until(page, ({ cars }) => cars[0].speedMps > 1);
    assert.ok((await viewOf(page)).cars[0].wheel > 0.3);
    assert.ok((await eyeToCarM(page)) < 0.5);
  });
});

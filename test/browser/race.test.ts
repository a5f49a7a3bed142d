import assert from "node:assert/strict";
import { describeInBrowser, drawCost, enterVr, frames, press, pressInVr, until, viewOf } from "./support/index.ts";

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
    assert.ok((await drawCost(page)).calls < 60);
    await page.keyboard.press("c");
    await frames(page, 3);
    assert.ok((await eyeToCarM(page)) < 0.5);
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

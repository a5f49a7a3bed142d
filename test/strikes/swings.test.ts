import assert from "node:assert/strict";
import { LINKS } from "../../bench/throws/cells.ts";
import { playSwings, SWING_SCENES } from "../../bench/throws/strikes.ts";

describe("a bat that a wrist swings at 12 m/s, against a pitch at 15 m/s on a rough link,", () => {
  const views = [];
  let swings;
  before(async () => {
    const options = { build: "adaptive", link: LINKS.rough, trials: 7, onFrames: (frames) => views.push(frames[1]) };
    swings = await playSwings(SWING_SCENES["wrist-12-15"], options);
  });

  it("returns it on every screen, and nobody sees it go through", () => {
    for (const { hit, returned, throughM } of swings) {
      assert.deepEqual([hit, returned], [true, [true, true, true]]);
      assert.ok(Math.max(...throughM) <= 0.05, `${throughM}`);
    }
  });

  it("sees the pitch at its true speed from the start", () => {
    for (const view of views) {
      const [first, ...later] = view.filter(({ bodies }) => bodies[0].mode === "flight");
      const speedMps =
        (1000 * (later[14].bodies[0].pose.position.z - first.bodies[0].pose.position.z)) /
        (later[14].nowMs - first.nowMs);
      assert.ok(Math.abs(speedMps - 15) < 0.75, `${speedMps} m/s`);
    }
  });
});

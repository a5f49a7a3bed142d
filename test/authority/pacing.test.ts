import assert from "node:assert/strict";
import { PASS_SCENES, playPasses } from "../../bench/throws/passes.ts";

describe("the pace of a flight", () => {
  async function caught(scene, delayMs, trials = 2) {
    const passes = await playPasses(PASS_SCENES[scene], { build: "adaptive", link: { delayMs }, trials });
    assert.ok(passes.every(({ ghostDrop, sameStory }) => !ghostDrop && sameStory));
    assert.ok(passes.some(({ catcher }) => catcher));
    return passes.filter(({ catcher }) => catcher);
  }

  it("is true on 30 ms links until half a metre from the hand, and adds at most 40 ms", async () => {
    for (const { sights, addedMs } of await caught("triangle", 30))
      assert.ok(addedMs <= 40 && sights.every(({ slowestAfar, fastest }) => slowestAfar >= 0.9 && fastest < 1.1));
  });

  it("falls by degrees on 60 and 100 ms links, and still adds at most 40 ms", async () => {
    for (const [delayMs, leastAfar] of [
      [60, 0.75],
      [100, 0.55],
    ])
      for (const { sights, addedMs } of await caught("triangle", delayMs))
        assert.ok(addedMs <= 40 && sights[0].slowestAfar >= leastAfar, `${delayMs} ms`);
  });

  it("is true for the catcher, and hangs for nobody, beside an idle bystander", async () => {
    for (const { sights } of await caught("idle-0.8", 100))
      assert.ok(sights[1].slowestAfar > 0.97 && sights.every(({ hangMs }) => hangMs < 50));
  });

  for (const scene of ["sprint", "outage-thrower", "outage-catcher"]) {
    it(`has no ghost drop and no jump in the scene ${scene}`, async () => {
      for (const { sights } of await caught(scene, 100, 3)) assert.ok(sights.every(({ jumpM }) => jumpM <= 0.1));
    });
  }
});

import assert from "node:assert/strict";
import { PASS_SCENES, playPasses } from "../../bench/throws/passes.ts";
import { Arbiter } from "../../netcode/authority/arbiter.ts";
import { beginEpoch } from "../../netcode/authority/epoch.ts";
import { whereabouts } from "../../netcode/authority/whereabouts.ts";
import { ORIGIN, still } from "../../schema/pose.ts";
import { BodyState } from "../../schema/shared.ts";
import { distance, vec } from "../../schema/vector.ts";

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

describe("the server's account of a flight", () => {
  it("has the body where room time has reached, and is final only as far as everyone has been shown", () => {
    const body = new Arbiter({}).add("ball", new BodyState(), ORIGIN, "earliest", 800);
    const launch = { ...still(ORIGIN), velocity: vec(2, 0, 0) };
    beginEpoch(body, launch, { mode: "flight", owner: 1, by: 1, act: 1, atMs: 1000, streamed: false });
    body.flight.path.add({ fromStep: 0, knots: [{ ...launch, position: vec(2, 0, 0), step: 60 }], ends: false });
    const ask = () => whereabouts(body, [{ seat: 1 }, { seat: 2 }], 1500);
    const { tenure } = body.state;
    assert.ok(distance(ask().motion.position, vec(1, 0, 0)) < 1e-9);
    body.watches.set(1, { tenure, shownS: 0.4 });
    assert.equal(ask().flight.finalS, 0);
    body.watches.set(2, { tenure, shownS: 0.3 });
    assert.equal(ask().flight.finalS, 0.3);
    body.pending.push({ epoch: tenure, grab: { flightS: 0.2 } });
    assert.equal(ask().flight.finalS, 0.2);
  });
});

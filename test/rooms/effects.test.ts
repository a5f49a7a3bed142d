import assert from "node:assert/strict";
import { Effects } from "../../client/net/effects/effects.ts";
import { mean, measure, worded } from "../../client/net/effects/meter.ts";
import { lag, largestStep } from "../../client/net/effects/motion.ts";
import { catches } from "../../rooms/fire/catches.ts";
import { simulate } from "../../loadtest/index.ts";
import { vec } from "../../schema/index.ts";
import { recordThrow } from "../../scripts/throw/record.ts";

/** What each seat's result would say after one trial of bots. */
async function told(game, condition) {
  const { default: guide } = await import(`../../rooms/${game}/scene/netcode.ts`);
  let lines: string[] = [];
  const onTrial = ({ frames }) =>
    (lines = frames.map((own) => {
      const effects = new Effects(guide.meters);
      for (const view of own) effects.see(view, "");
      return effects.stretches[0].lines.join("\n");
    }));
  await simulate({ game, ...condition, onTrial });
  return lines;
}

const frames = (count, more = (_nowMs) => ({})): any[] =>
  Array.from({ length: count }, (_, i) => ({ nowMs: 10 * i, trial: 1, phase: "playing", ...more(10 * i) }));

describe("what the netcode did to a viewer", () => {
  it("tells catches that looked like drops from true drops, as the benchmark does", async () => {
    for (const netcode of ["reference", "adaptive"] as const) {
      let seen: any[] = [];
      const onTrial = (record) => (seen = record.frames.map((own) => measure(catches(), own)));
      const [{ throws, drops, ghostDrops }]: any[] = (
        await simulate({ game: "fire", preset: "fire-2", seating: "dedicated", netcode, onTrial })
      ).trials;
      for (const { caught } of seen) assert.equal(caught, throws - drops);
      // A catch is a ghost drop to the thrower and the watcher at most, and never to its catcher.
      const total = seen.reduce((sum, own) => sum + own.ghostDrops, 0);
      assert.ok(total >= ghostDrops && total <= 2 * ghostDrops, `${total} seen of ${ghostDrops}`);
      assert.equal(total > 0, netcode === "reference");
    }
  });

  const cases: [string, object, RegExp, number][] = [
    ["balloon", { preset: "balloon-300-0" }, /trailed your hand by (\d+) ms/, 280],
    ["cubes", { links: [{ delayMs: 100 }, {}] }, /trailed your stylus by (\d+) ms/, 150],
    ["race", { preset: "race-200", rules: { laps: 1 } }, /controls (\d+) ms late/, 150],
    ["ring", { links: ["ring-30", {}] }, /jerk: ([\d.]+) N/, 0.005],
  ];
  for (const [game, condition, figure, least] of cases) {
    it(`gives ${game} a count that tells the netcodes apart`, async () => {
      const under = async (netcode) => Number(figure.exec((await told(game, { ...condition, netcode }))[0])?.[1]);
      const [reference, adaptive] = [await under("reference"), await under("adaptive")];
      assert.ok(reference - adaptive >= least, `${reference} and ${adaptive}`);
    });
  }

  it("counts an interval of threshold that was heard of too late", async () => {
    const { default: guide } = await import("../../rooms/threshold/scene/netcode.ts");
    const steps = [
      ["hold", 0],
      ["feel", 0],
      ["feel", 0.5],
      ["answer", 0],
      ["hold", 0],
      ["feel", 0.1],
    ];
    const shown = frames(steps.length, (nowMs) => ({ step: steps[nowMs / 10][0], progress: steps[nowMs / 10][1] }));
    assert.match(measure(guide.meters()[0], shown), /cut short: 1 of 2/);
  });

  it("finds a lag while the hand mostly rests, and blames no jump on a stalled screen", () => {
    const hand = (nowMs) => vec(Math.min(1, Math.max(0, nowMs - 4000) / 1000), 0, 0);
    const trailing = lag(
      ({ nowMs }) => hand(nowMs),
      ({ nowMs }) => hand(nowMs - 120),
    );
    assert.equal(measure(trailing, frames(1000)), 120);
    const stalled = frames(1000).filter(({ nowMs }) => nowMs < 4200 || nowMs > 4800);
    assert.equal(
      measure(
        largestStep(({ nowMs }) => [hand(nowMs)]),
        stalled,
      ).toFixed(3),
      "0.010",
    );
  });

  it("counts each condition apart, leaves out one that was passed through, and starts afresh with a trial", () => {
    const effects = new Effects(() => [
      worded(
        mean(({ nowMs }) => Math.floor(nowMs / 4000)),
        (it) => it.toFixed(0),
      ),
    ]);
    for (const view of frames(800)) effects.see(view, view.nowMs < 3500 ? "a" : view.nowMs < 4000 ? "b" : "c");
    assert.deepEqual(effects.stretches, [
      { condition: "a", lines: ["0"] },
      { condition: "c", lines: ["1"] },
    ]);
    effects.see({ ...frames(1)[0], trial: 2, phase: "countdown" }, "c");
    assert.deepEqual(effects.stretches, []);
  });

  it("records one throw that lands under the paper's netcode, and is slowed but caught under ours", async () => {
    const { seen, flightS } = await recordThrow();
    const { reference, adaptive } = seen;
    assert.ok(reference.floorS < reference.caughtS && reference.step.lengthM > 1);
    assert.ok(adaptive.floorS === undefined && adaptive.step.lengthM < 0.3 && adaptive.caughtS > flightS);
    const [a, b] = [reference, adaptive].map(({ frames }) => frames.find(({ holder }) => holder === "catcher").body);
    assert.ok(Math.hypot(a[0] - b[0], a[1] - b[1]) < 0.3, "It is the same throw, caught in the same place.");
  });
});

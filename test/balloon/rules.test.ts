import assert from "node:assert/strict";
import fc from "fast-check";
import { balloonAt, bursts, dented, forceOf, press, volumeAt } from "../../rooms/balloon/rules/dent.ts";
import { estimates } from "../../rooms/balloon/rules/estimates.ts";
import { burstAtMs } from "../../rooms/balloon/rules/evidence.ts";
import { BUILDS } from "../../rooms/balloon/rules/layout.ts";
import { simulate } from "../../loadtest/index.ts";
import { BALLOON_KINDS } from "../../rooms/balloon/state.ts";
import { lerp, vec, ZERO } from "../../schema/vector.ts";

/** Pushes straight through from the front, `aside` radii off the middle, until it bursts. */
function push(kind, { aside = 0, burstN = 0, steps = 400 } = {}) {
  const balloon = balloonAt(ZERO, BUILDS[kind], burstN);
  const [from, to] = [1.2, -1.2].map((z) => vec(aside * balloon.radiiM.x, 0, z * balloon.radiiM.z));
  const tips = [{ timeMs: 0, tip: from }];
  let dent;
  for (let i = 1; i <= steps && !bursts(balloon, dent); i++) {
    tips.push({ timeMs: 200 * i, tip: lerp(from, to, i / steps) });
    dent = press(balloon, dent, tips.at(-2).tip, tips.at(-1).tip);
  }
  return { balloon, dent, tips, burst: bursts(balloon, dent), forceN: forceOf(balloon, dent).z };
}

describe("a balloon", () => {
  it("bursts when the dented shape has 90% of its volume", () => {
    const { dent } = push("standard");
    // Counted on a grid of columns, which shares nothing with the slices of `volumeAt`.
    let kept = 0;
    for (let x = -0.995; x < 1; x += 0.01) {
      for (let y = -0.995; y < 1; y += 0.01) {
        const z = Math.sqrt(1 - x * x - y * y);
        if (z > 0) kept += ((dented(vec(x, y, z), dent).z + z) * 1e-4) / ((4 / 3) * Math.PI);
      }
    }
    assert.ok(Math.abs(kept - 0.9) < 0.002 && Math.abs(volumeAt(dent.depth) - 0.9) < 1e-9, `${kept}`);
  });

  it("pushes back twice as hard when hard and half as hard when soft, and needs a longer push when hard", () => {
    const [soft, standard, hard] = ["soft", "standard", "hard"].map((kind) => push(kind));
    assert.deepEqual(
      [soft, hard].map(({ forceN }) => (forceN / standard.forceN).toFixed(3)),
      ["0.500", "2.000"],
    );
    assert.ok(soft.tips.length < standard.tips.length && standard.tips.length < hard.tips.length);
  });

  it("bursts at the chosen force instead, whatever its kind", () => {
    for (const kind of BALLOON_KINDS) assert.equal(push(kind, { burstN: 6.5 }).forceN.toFixed(3), "6.500");
  });

  it("lets a tip that is far off its middle slip off", () => {
    const { burst, dent } = push("small", { aside: 0.7 });
    assert.deepEqual([burst, dent, push("small", { aside: 0.15 }).burst], [false, undefined, true]);
  });

  it("is burst by a jab that passes through it within one frame", () => assert.ok(push("small", { steps: 1 }).burst));

  it("is not dented by a tip that it appears around", () => {
    assert.equal(press(balloonAt(ZERO, BUILDS.soft, 0), undefined, vec(0, 0, 0.1), ZERO), undefined);
  });

  it("gives the server evidence of every real burst, and only once", () => {
    const options = fc.record({
      aside: fc.double({ min: 0, max: 0.6, noNaN: true }),
      burstN: fc.nat(7),
      steps: fc.integer({ min: 1, max: 60 }),
    });
    fc.assert(
      fc.property(fc.constantFrom(...BALLOON_KINDS), options, (kind, given) => {
        const { balloon, tips, burst } = push(kind, given);
        fc.pre(burst);
        const atMs = burstAtMs(balloon, tips, 0);
        assert.ok(atMs !== undefined);
        assert.equal(burstAtMs(balloon, tips, atMs), undefined);
      }),
      { seed: 1 },
    );
  });

  it("gives no evidence for a push that is over, unless the player sees it that late", () => {
    const { balloon, tips } = push("standard", { steps: 4 });
    const [{ tip }, { timeMs }] = [tips[0], tips.at(-1)];
    const later = [...tips, { timeMs: timeMs + 30, tip }, { timeMs: timeMs + 500, tip }];
    assert.equal(burstAtMs(balloon, later, 0), undefined);
    assert.ok(burstAtMs(balloon, later, 0, 500) <= timeMs);
  });

  it("gives no evidence for a touch", () => {
    const { balloon, tips } = push("standard");
    assert.equal(burstAtMs(balloon, tips.slice(0, 60), 0), undefined);
  });
});

describe("the balloon game", () => {
  it("estimates opinions by the paper's regressions, and only where it fitted them", () => {
    const played = { kind: BALLOON_KINDS.indexOf("standard"), sharedBalloons: false, burstN: 0, lagsMs: [100, 0] };
    const { estimatedOperabilityMos, estimatedFairnessMos } = estimates(played);
    assert.deepEqual(
      [...estimatedOperabilityMos, estimatedFairnessMos].map((mos) => mos.toFixed(3)),
      ["4.112", "4.812", "3.376"],
    );
    assert.deepEqual(Object.keys(estimates({ ...played, kind: BALLOON_KINDS.indexOf("hard") })), [
      "estimatedOperabilityMos",
    ]);
    for (const change of [{ lagsMs: [501, 0] }, { sharedBalloons: true }, { burstN: 5 }])
      assert.deepEqual(estimates({ ...played, ...change }), {});
  });

  it("costs a lone bot as many bursts at 500 ms as it cost people, and none under adaptive", async () => {
    const alone = async (netcode, link) =>
      (await simulate({ game: "balloon", netcode, links: [link], trials: 2 })).trials;
    const bursts = (trials) => trials[0].scores[0] + trials[1].scores[0];
    const [clean, lagged] = [await alone("reference", "clean"), await alone("reference", "balloon-500")];
    assert.ok(Math.abs(bursts(lagged) / bursts(clean) - 0.39) < 0.07);
    assert.deepEqual([lagged[0].lagsMs, lagged[0].estimatedOperabilityMos], [[500], [1.312]]);
    assert.ok(bursts(await alone("adaptive", "balloon-500")) >= 0.95 * bursts(clean));
  });

  it("lags whoever sends over the delay under reference, as the paper does", async () => {
    const lagsMs = async (link) =>
      (await simulate({ game: "balloon", netcode: "reference", links: [{}, link] })).trials[0].lagsMs;
    assert.deepEqual(await lagsMs({ up: { delayMs: 200 } }), [0, 200]);
    assert.deepEqual(await lagsMs({ down: { delayMs: 200 } }), [200, 0]);
  });

  it("shows each player the other's dents and pops, and a force of their own", async () => {
    let frames;
    const rules = { kind: "soft", burstN: 5 };
    const { trials } = await simulate({
      game: "balloon",
      preset: "satellite",
      rules,
      onTrial: (record) => (frames = record.frames[0]),
    });
    const pops = frames.at(-1).balloons.map(({ pops }) => pops);
    assert.ok(Math.abs(pops[2] + pops[3] - trials[0].scores[1]) <= 1 && pops[0] + pops[1] === trials[0].scores[0]);
    assert.ok(frames.some(({ balloons }) => balloons[3].dents[0]?.depth > 0.5));
    assert.ok(frames.some(({ force }) => force.z > 4));
  });

  it("refuses a force that the balloon cannot reach", async () => {
    await assert.rejects(simulate({ game: "balloon", rules: { kind: "soft", burstN: 9 } }), /burstN is 9.*at most 7 N/);
  });
});

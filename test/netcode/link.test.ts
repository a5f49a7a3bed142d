import assert from "node:assert/strict";
import fc from "fast-check";
import { LinkEstimate } from "../../netcode/link.ts";

describe("the estimate of a link", () => {
  it("follows a change of round trip, but not one spike", () => {
    const link = new LinkEstimate();
    const seen = [50, 50, 900, 50, 50, 300, 300].map((tripMs, i) => (link.timeTrip(tripMs, 1000 * i), link.rttMs));
    assert.deepEqual(seen, [50, 50, 50, 50, 50, 50, 300]);
  });

  it("allows for a stall while it lasts, and half of it 15 s later", () => {
    const link = new LinkEstimate();
    link.hear(0);
    assert.deepEqual([link.stallMs(800), link.silent(800), link.silent(1001)], [800, false, true]);
    for (let nowMs = 800; nowMs <= 15_800; nowMs += 30) link.hear(nowMs);
    assert.equal(Math.round(link.stallMs(15_800)), 400);
  });

  it("counts as silence only the time in which this end listened", () => {
    const spells = fc.array(fc.tuple(fc.nat(400), fc.nat(60_000)));
    const property = fc.property(spells, (given) => {
      const link = new LinkEstimate();
      let [nowMs, listenedMs] = [0, 0];
      link.hear(0);
      for (const [awakeMs, stalledMs] of given) {
        listenedMs += awakeMs;
        link.excuse(stalledMs, (nowMs += awakeMs + stalledMs));
      }
      assert.equal(link.silenceMs(nowMs), listenedMs);
    });
    fc.assert(property, { seed: 1 });
  });
});

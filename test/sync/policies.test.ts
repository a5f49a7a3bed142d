import assert from "node:assert/strict";
import fc from "fast-check";
import { SCHEMES } from "../../netcode/policies/index.ts";

const STEADY = { transitMs: 0, safeMs: 0 };
const link = (upMs, downMs = 0) => ({ upMs, downMs });
/** Each player's timing. */
const timings = (scheme, links, source = STEADY) =>
  links.map((own, i) => SCHEMES[scheme].policy(source, { own, others: links.toSpliced(i, 1) }));
const holds = (scheme, links) => timings(scheme, links).map(({ holdMs }) => holdMs);
const anyLinks = fc.array(fc.record({ upMs: fc.nat(600), downMs: fc.nat(600) }), { minLength: 1, maxLength: 4 });

describe("the sync schemes", () => {
  it("local-lag holds input for the delay to the other player, and delta-causality for the larger", () => {
    const links = [link(300, 20), link(100, 40)];
    assert.deepEqual(holds("local-lag", links), [340, 120]);
    assert.deepEqual(holds("delta-causality", links), [340, 340]);
    // Seat 2's input reaches seat 1 after 120 ms, and waits there until seat 2 sees it too.
    assert.deepEqual(
      timings("delta-causality", links).map(({ bufferMs }) => bufferMs),
      [220, 0],
    );
  });

  it("bounded-causality keeps both allowances, and raises no lag further than they need", () => {
    assert.deepEqual(holds("bounded-causality", [link(60), link(0)]), [60, 0]);
    assert.deepEqual(holds("bounded-causality", [link(120), link(0)]), [120, 45]);
    assert.deepEqual(holds("bounded-causality", [link(500), link(0)]), [150, 75]);
    fc.assert(
      fc.property(anyLinks, (links) => {
        const lags = holds("bounded-causality", links);
        assert.ok(Math.max(...lags) <= 150 && Math.max(...lags) - Math.min(...lags) <= 75);
      }),
      { seed: 1 },
    );
  });

  it("group-sync shows the server's state on every screen at one moment", () => {
    fc.assert(
      fc.property(anyLinks, (links) => {
        const shownMs = timings("group-sync", links).map(({ bufferMs }, i) => links[i].downMs + bufferMs);
        assert.equal(new Set(shownMs).size, 1);
      }),
      { seed: 1 },
    );
  });

  it("virtual-time buffers for the jitter, up to its limit, and skipping never does", () => {
    const buffer = (scheme, safeMs) => timings(scheme, [link(0)], { transitMs: 100, safeMs })[0].bufferMs;
    assert.deepEqual([buffer("virtual-time", 130), buffer("virtual-time", 400), buffer("skipping", 400)], [30, 60, 0]);
  });
});

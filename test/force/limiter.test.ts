import assert from "node:assert/strict";
import fc from "fast-check";
import { Limiter } from "../../client/net/force/limiter.ts";
import { distance, length, ZERO } from "../../schema/vector.ts";

const anyNumber = fc.oneof(fc.double(), fc.double({ min: -50, max: 50, noNaN: true }));
const turn = fc.record({
  stepMs: fc.oneof(fc.constant(0), fc.double({ min: 0, max: 5, noNaN: true }), fc.integer({ min: 100, max: 2000 })),
  wanted: fc.option(fc.record({ x: anyNumber, y: anyNumber, z: anyNumber }), { nil: undefined }),
  stiffnessNpm: anyNumber.map(Math.abs),
});

describe("the limits on a device's force", () => {
  it("keep it finite, small and gradual, whatever is asked and whenever", () => {
    const property = fc.property(anyNumber, fc.array(turn, { maxLength: 60, size: "max" }), (maxN, turns) => {
      const limiter = new Limiter(maxN);
      let [nowMs, before] = [0, ZERO];
      for (const { stepMs, wanted, stiffnessNpm } of turns) {
        const force = limiter.step((nowMs += stepMs), ZERO, wanted, stiffnessNpm);
        assert.ok(length(force) <= (maxN > 0 ? Math.min(maxN, 10) : 0) + 1e-9);
        assert.ok(distance(force, before) <= Math.min(stepMs, 2) + 1e-9);
        before = force;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

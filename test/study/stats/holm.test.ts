import assert from "node:assert/strict";
import fc from "fast-check";
import { holm } from "../../../study/index.ts";
import { close, refuses } from "./support.ts";

describe("Holm's correction", () => {
  it("gives the answer that Pingouin publishes for its multicomp", () => {
    close(holm([0.5, 0.003, 0.32, 0.054, 0.0003]), [0.64, 0.012, 0.64, 0.162, 0.0015]);
  });

  it("rejects just what the sequential procedure does, at any level", () => {
    const chance = fc.integer({ min: 0, max: 1024 }).map((it) => (it / 1024) ** 2);
    fc.assert(
      fc.property(fc.array(chance), fc.constantFrom(0.01, 0.05, 0.3), (family, level) => {
        const kept = family.toSorted((a, b) => a - b).find((p, rank) => p > level / (family.length - rank)) ?? 2;
        const corrected = holm(family);
        assert.deepEqual(
          corrected.map((p) => p <= level),
          family.map((p) => p < kept),
        );
        assert.ok(corrected.every((p, i) => p >= family[i] && p <= 1));
      }),
      { seed: 1 },
    );
  });

  it("names what is no p-value", () => {
    refuses(() => holm([0.1, NaN]), /P-value 2 is NaN/);
    refuses(() => holm([5]), /P-value 1 is 5, and must be from 0 to 1/);
    refuses(() => holm(0.1 as any), /Give a list/);
  });
});

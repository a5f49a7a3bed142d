import assert from "node:assert/strict";
import { mean } from "simple-statistics";
import play from "../../bench/motion/cell.ts";

describe("hands drawn from recordings of people, on 30 ms links,", () => {
  it("err by at most 0.45 of what snapshot interpolation does, and are at most 1.5 times as rough as the truth", async () => {
    const errorsOf = async (contender) =>
      Object.values((await play({ contender, links: [{ delayMs: 30 }], playMs: 10_000 }))[0].recordings);
    const [ours, theirs] = [await errorsOf("lagroom"), await errorsOf("geckos")];
    const meanCm = (errors) => mean(errors.map(({ meanCm }) => meanCm));
    assert.ok(ours.length >= 5 && meanCm(ours) <= 0.45 * meanCm(theirs), `${meanCm(ours)} against ${meanCm(theirs)}`);
    for (const { roughness } of ours) assert.ok(roughness <= 1.5, `a roughness of ${roughness}`);
  });
});

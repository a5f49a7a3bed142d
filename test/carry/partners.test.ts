// The benchmark's partners, who need each other, in a plain room with a bad link.
import assert from "node:assert/strict";
import { CARGOES } from "../../bench/carry/cargo.ts";
import { playCell } from "../../bench/carry/cell.ts";
import { runner } from "../../bench/carry/partners.ts";
import { play } from "../../bench/carry/yard.ts";
import { loadLibrary } from "../../bench/throws/library.ts";
import { vec } from "../../schema/vector.ts";

const lossy = (delayMs) => ({ delayMs, loss: { rate: 0.3, burstMs: 60.18, recovery: "redundant" } });

describe("partners who need each other", () => {
  it("keep the ring through a sudden stop that drops it under reference", async () => {
    const { ring: cargo } = CARGOES;
    const outcomes = [];
    for (const build of ["reference", "adaptive"]) {
      const partners = [runner(vec(0.6, 0, 0), 1.2), runner(vec(0.6, 0, 0))];
      const carry = { cargo, from: cargo.clear, partners, limitS: 5 };
      outcomes.push((await play(await loadLibrary(build), build, carry, [{}, lossy(200)], 1)).outcome);
    }
    assert.deepEqual(outcomes, ["dropped", "done"]);
  });

  for (const cargo of ["crate", "stretcher"]) {
    it(`carry a ${cargo} at 400 ms, with one following by force alone`, async () => {
      const cell = await playCell("adaptive", { task: "brisk", cargo, link: lossy(400), trials: 1 });
      assert.ok(cell.doneS < 18 && cell.outOfLineM < 0.13 && cell.joltM < 0.0005, JSON.stringify(cell));
    });
  }

  for (const [cargo, name, link] of [
    ["ring", "at 400 ms", lossy(400)],
    ["crate", "on a clean link, whatever lifting it took from their tanks", {}],
  ]) {
    it(`feel nearly all of a push through a ${cargo} ${name}`, async () => {
      const { pullsM } = await playCell("adaptive", { task: "push", cargo, link, trials: 2 });
      assert.ok(pullsM[1][100] > 0.012, `${pullsM[1][100]} m of 0.015`);
    });
  }
});

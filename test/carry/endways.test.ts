// Bodies that travel along the line between their grips, where a late partner looks like one who lets go.
import assert from "node:assert/strict";
import { CARGOES } from "../../bench/carry/cargo.ts";
import { LETTING_GO, PARTING_MPS, playCell } from "../../bench/carry/cell.ts";
import { braced, follower, leader, runner } from "../../bench/carry/partners.ts";
import { play } from "../../bench/carry/yard.ts";
import { loadLibrary } from "../../bench/throws/library.ts";
import { vec } from "../../schema/vector.ts";

const lossy = (delayMs) => ({ delayMs, loss: { rate: 0.3, burstMs: 60.18, recovery: "redundant" } });

async function carry(cargo, partners, link, limitS) {
  const library = await loadLibrary("adaptive");
  return (await play(library, "adaptive", { cargo, from: cargo.clear, partners, limitS }, [{}, link], 1)).outcome;
}

describe("a body that is carried along the line between its grips", () => {
  it("arrives at 400 ms, whether the leader pulls or pushes", async () => {
    const cell = await playCell("adaptive", { task: "brisk", cargo: "endways", link: lossy(400), trials: 2 });
    assert.ok(cell.done === 2 && cell.doneS < 17, JSON.stringify(cell));
  });

  it("is kept when the one behind stops without warning", async () => {
    const partners = [runner(vec(0, 0, 0.6)), runner(vec(0, 0, 0.6), 1.2)];
    assert.equal(await carry(CARGOES.endways, partners, lossy(200), 5), "done");
  });

  it("is kept when a leader sets off sharply, and when they turn back", async () => {
    const going = (z) =>
      leader({ ...CARGOES.ring, course: { ...CARGOES.ring.course, heading: () => vec(0, 0, z) } }, 0.2);
    const [out, back] = [going(1), going(-1)];
    const turning = { intend: (sensed, sinceS) => (sinceS < 4 ? out : back).intend(sensed, sinceS) };
    assert.equal(await carry(CARGOES.ring, [turning, follower()], lossy(400), 8), "done");
  });

  for (const [task, cargo, withinS] of [
    ["letGo", "crate", 1],
    ["letGoLater", "endways", 1],
    ["letGo", "endways", 3],
  ] as const)
    it(`drops within ${withinS} s at 400 ms, in the task ${task} with the ${cargo} cargo`, async () => {
      const cell = await playCell("adaptive", { task, cargo, link: lossy(400), trials: 1 });
      const afterS = cell.lastedS - LETTING_GO.atS;
      assert.ok(cell.dropped === 1 && afterS > 0 && afterS < withinS, `${afterS} s`);
    });

  it("drops from a hand that opens by only a little more than the squeeze, and stays there", async () => {
    assert.equal(await carry(CARGOES.endways, [braced(vec(0, 0, 0.18), 0.5), braced()], lossy(400), 3), "dropped");
  });

  it("is torn from handles at 400 ms within twice their stretch", async () => {
    const cell = await playCell("adaptive", { task: "part", cargo: "stretcher", link: lossy(400), trials: 1 });
    assert.ok(cell.dropped === 1 && cell.lastedS * PARTING_MPS < 0.6, JSON.stringify(cell));
  });
});

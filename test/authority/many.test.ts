import assert from "node:assert/strict";
import { mock } from "node:test";
import { Encoder } from "@colyseus/schema";
import { type Fall, fell } from "../../bench/tower/fall.ts";
import { Budget } from "../../netcode/budget.ts";
import { accumulate } from "../../netcode/priority.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";

describe("A tower that comes down", () => {
  const falls: Fall[] = [
    { blocks: 60, links: ["clean", "clean"] },
    { blocks: 60, links: ["wifi-congested", "wifi-congested"], meanwhile: "join" },
    { blocks: 60, links: ["3g", "3g"], meanwhile: "leave" },
    { blocks: 100, links: ["2g", "2g"] },
    { blocks: 60, links: ["clean", "2g"] },
  ];
  for (const fall of falls)
    it(`ends the same in every view, on ${fall.links.join(" and ")}${fall.meanwhile ? `, with a ${fall.meanwhile}` : ""}`, async () => {
      const { lost, refusals, moved, settledMs, worstTripMs } = await fell(fall);
      assert.deepEqual({ lost, refusals }, { lost: 0, refusals: 0 });
      assert.ok(moved > 0.8 * fall.blocks, `only ${moved} blocks moved`);
      assert.ok(settledMs < 20_000, `it took ${settledMs} ms`);
      // An empty 2g link takes 1300 ms, so little was left to queue in it.
      assert.ok(worstTripMs < 3500, `a round trip took ${worstTripMs} ms`);
    });
});

describe("A link's budget", () => {
  /** Spends all that it may for 20 s, and returns the rate and the longest wait in the link's queue of the last 5 s. */
  function saturate(bytesPerS: number, tripMs: number) {
    const budget = Object.assign(new Budget(), { short: true });
    const answersMs: number[] = [];
    let [freeMs, sent, queuedMs] = [0, 0, 0];
    for (let nowMs = 0; nowMs < 20_000; nowMs += 66) {
      budget.answered(
        answersMs.findLastIndex((atMs) => atMs <= nowMs),
        nowMs,
      );
      const bytes = Math.max(40, budget.spareBytes(nowMs));
      budget.spend(bytes);
      freeMs = Math.max(freeMs, nowMs) + (1000 * bytes) / bytesPerS;
      budget.sent(answersMs.push(freeMs + tripMs) - 1, nowMs);
      if (nowMs > 15_000) [sent, queuedMs] = [sent + bytes, Math.max(queuedMs, freeMs - nowMs)];
    }
    return { rate: sent / 5, queuedMs };
  }

  for (const [bytesPerS, tripMs] of [
    [4000, 1300],
    [10_000, 40],
    [48_000, 50],
    [96_000, 300],
    [1e7, 0],
  ])
    it(`finds ${bytesPerS} bytes a second at ${tripMs} ms, and keeps the queue short`, () => {
      const { rate, queuedMs } = saturate(bytesPerS, tripMs);
      assert.ok(rate > 0.75 * Math.min(bytesPerS, 80_000) && rate < 100_000, `${rate} bytes a second`);
      assert.ok(queuedMs < 800, `a queue of ${queuedMs} ms`);
    });

  it("goes to large errors most often, and to small ones in the end", () => {
    const bodies = [1, 0.1, 0].map((error) => ({ error, priority: 0, sent: 0 }));
    for (let turn = 0; turn < 100; turn++) {
      const [first] = accumulate(bodies, ({ error }) => error);
      Object.assign(first, { priority: 0, sent: first.sent + 1 });
    }
    assert.deepEqual(
      bodies.map(({ sent }) => sent),
      [91, 9, 0],
    );
  });
});

describe("AuthorityPlugin, with many bodies,", () => {
  const current = useTable();

  for (const [count, link] of [
    [2000, "3g"],
    [800, "2g"],
  ] as const)
    it(`gives a player and a newcomer all ${count} on ${link}, with no warning and no change to Colyseus's setting`, async () => {
      const { table } = current;
      const size = Encoder.BUFFER_SIZE;
      const warn = mock.method(console, "warn", () => {});
      try {
        const first = await table.join(0, 0, link, 1);
        for (let i = 0; i < count; i++)
          table.authority.add(`block ${i}`, { kind: "block", position: vec(-(i % 50) / 4, 0.1, 5 + i / 200) });
        const second = await table.join(1, 0, link, 1);
        await table.time.until(() => [first, second].every(({ seen }) => seen?.bodies.length === count));
        assert.equal(warn.mock.callCount(), 0);
        assert.equal(Encoder.BUFFER_SIZE, size);
      } finally {
        warn.mock.restore();
      }
    });

  it("believes a late report of a meeting only at a place where both bodies have been", async () => {
    const { table } = current;
    const thrower = await table.join(0, 0, "clean");
    const hits = [];
    table.authority.on("hit", ({ other }) => hits.push(other));
    await table.give(thrower);
    const places = { near: vec(1, 0.1, 2), far: vec(1, 0.1, 30) };
    for (const [id, position] of Object.entries(places)) table.authority.add(id, { kind: "block", position });
    thrower.throwAt(vec(1, 0.1, -30), 2);
    await table.time.advance(4000);
    const report = async (other, position) => {
      const meet = { type: "meet", body: "ball", act: 99, tenure: table.body.tenure, other, position, speedMps: 5 };
      thrower.session.outbox.post([], [], [{ ...meet, agoMs: 3600_000 }]);
      await table.time.advance(200);
    };
    await report("far", places.far);
    await report("far", vec(1, 1, 0));
    assert.deepEqual(hits, []);
    await report("near", vec(1, 1, 0));
    assert.deepEqual(hits, ["near"]);
  });

  it("refuses a late report from a player who moves nothing, or of more than the body's speed allows", async () => {
    const { table } = current;
    const [idle, holder] = [await table.join(0, 0, "clean"), await table.join(1, 0, "clean")];
    await table.give(holder);
    const block = table.authority.add("block", { position: vec(2, 0.1, 0), maxSpeedMps: 2 });
    const report = async ({ session }, agoMs) => {
      const pose = { position: vec(4, 0.1, 0), rotation: IDENTITY };
      session.outbox.post([], [], [{ type: "rest", body: "block", act: 99, tenure: 1, pose, agoMs }]);
      await table.time.advance(200);
    };
    await report(idle, 1000);
    await report(holder, 100);
    assert.deepEqual([reasons(idle), reasons(holder), block.x], [["not-owner"], ["implausible"], 2]);
    await report(holder, 1000);
    assert.deepEqual([block.x, block.mode, block.tenure], [4, "rest", 2]);
  });
});

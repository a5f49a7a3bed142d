import assert from "node:assert/strict";
import fc from "fast-check";
import { loadTest } from "../../loadtest/index.ts";
import { inheritedFlags } from "../../loadtest/load/child.ts";
import { judge, parseLimit } from "../../loadtest/load/limits.ts";
import { planOf } from "../../loadtest/load/options.ts";
import { Ledger } from "../../loadtest/load/result.ts";
import { bisect } from "../../loadtest/load/search.ts";
import { Tally } from "../../loadtest/load/tally.ts";
import { here } from "./support.ts";

const counter = { game: "counter", script: here("counter.ts") };

/** Runs until the result so far satisfies `done`, however long a busy machine takes over that. */
async function runUntil(options, done) {
  const stop = new AbortController();
  const onMoment = (_, soFar) => done(soFar()) && stop.abort();
  const result = await loadTest({ ...options, durationS: 120 }, { signal: stop.signal, onMoment });
  assert.ok(result.interrupted, `It never came to ${done}: ${JSON.stringify({ ...result, timeline: undefined })}`);
  return result;
}

describe("load tests", function () {
  this.timeout(180_000);

  it("shares rooms between workers, mixes links, and replaces bots and rooms without an error", async () => {
    const links = [{ link: "clean" }, { link: { delayMs: 100 } }];
    const result = await runUntil(
      { ...counter, rooms: 5, workers: 2, churn: 90, links },
      // Newcomers came, and new rooms, on both links.
      ({ joined, trials, timeline }) =>
        joined > 15 && trials > 5 && timeline.some(({ roundTripMs }) => roundTripMs?.max >= 199),
    );
    assert.deepEqual(result.causes, {});
    assert.equal(result.joined, result.clients);
    assert.ok(result.timeline.every(({ playing }) => playing <= 10));
  });

  it("mixes light clients with full bots in a user's own game, and replaces their rooms", async () => {
    const result = await runUntil(
      { game: here("stand.ts"), rooms: 4, fullRooms: 1, churn: 6, links: [{ link: "lte" }] },
      ({ completed, replays }) => completed > 0 && replays > 3,
    );
    assert.deepEqual([result.causes, result.refusals, result.lostReplays], [{}, 0, 0]);
    assert.ok(result.timeline.every(({ playing }) => playing <= 8));
  });

  it("says that light clients need a game", async () => {
    await assert.rejects(loadTest({ ...counter, light: true }), /Give a game without a script/);
  });

  it("tells a preset's own round trip from the rest, and has the traffic and the server's figures", async () => {
    const { errors } = await runUntil(
      { ...counter, rooms: 1, links: [{ link: "fire-2" }], seating: "dedicated" },
      ({ roundTripMs, extraTripMs, upBytesPerS, downBytesPerS, server }) =>
        roundTripMs?.p50 >= 995 &&
        extraTripMs?.p50 < roundTripMs.p50 - 900 &&
        Math.min(upBytesPerS, downBytesPerS) > 0 &&
        server?.memoryMb > 10,
    );
    assert.equal(errors, 0);
  });

  it("fails a run whose server dies, and counts each broken connection once", async () => {
    const { passed, disconnects, causes } = await runUntil(
      { ...counter, rooms: 1, joinOptions: { mode: "crash" } },
      ({ errors }) => errors >= 2,
    );
    assert.deepEqual([passed, disconnects], [false, 2]);
    assert.deepEqual(causes, { "A connection broke, and the server did not take it back.": 2 });
  });

  it("can be interrupted while its workers start", async () => {
    const interrupt = new AbortController();
    const running = loadTest({ ...counter, rooms: 1 }, { signal: interrupt.signal });
    interrupt.abort();
    const { interrupted, clients } = await running;
    assert.deepEqual([interrupted, clients], [true, 0]);
  });

  it("does not have its workers run a program that Node was given as text", () => {
    const flags = ["--import", "tsx", "--input-type=module", "-e", "loadTest()", "--inspect=9229", "--no-warnings"];
    assert.deepEqual(inheritedFlags(flags), ["--import", "tsx", "--no-warnings"]);
  });

  it("says why when no bot can join", async () => {
    await assert.rejects(
      loadTest({ ...counter, room: "nowhere", rooms: 1 }),
      /No bot could join "nowhere".*not defined/,
    );
  });

  it("refuses bad options by name", async () => {
    const cases = [
      [{ game: "chess" }, /Unknown game "chess"/],
      [{ rooms: 0 }, /rooms is 0/],
      [{ url: "localhost:2567" }, /url is "localhost:2567".*ws:\/\/localhost:2567/],
      [{ links: [{ link: "fire-9" }] }, /Unknown preset "fire-9"/],
      [{ limits: ["lag=3"] }, /Unknown figure "lag"/],
      [{ limits: ["errors"] }, /FIGURE=MOST/],
      [{ script: here("support.ts") }, /must export a function/],
    ];
    for (const [options, message] of cases)
      await assert.rejects(loadTest({ game: "fire", ...options }), { name: "LagroomError", message });
  });

  it("fails a limit on a figure that was not measured", () => {
    assert.equal(judge({ server: null }, parseLimit("server.loopDelayMs.p99=50")).held, false);
    assert.equal(judge({ trials: 3 }, parseLimit("trials >= 3")).held, true);
    assert.equal(judge({ trials: 2 }, parseLimit("trials >= 3")).held, false);
  });

  it("takes percentiles over all workers, leaves the ramp out, and judges validity by the slowest worker", async () => {
    const worker = (count, ms) => {
      const tally = new Tally();
      for (let i = 0; i < count; i++)
        for (const name of ["extraTripMs", "generatorLagMs"]) tally.times[name].record(ms);
      return tally.take();
    };
    const ledger = new Ledger(await planOf({ game: "fire" }));
    ledger.add([worker(100, 5000), worker(100, 5000)], 1, true, null);
    ledger.add([worker(980, 2), worker(20, 400)], 1, false, null);
    const { extraTripMs, valid } = ledger.result(false);
    assert.ok(Math.abs(extraTripMs.p95 - 2) <= 0.02 && Math.abs(extraTripMs.p99 - 400) <= 4);
    assert.equal(valid, false);
  });

  it("finds the most rooms to within a tenth, and says whether the server or the generator stopped it", async () => {
    const count = fc.integer({ min: 1, max: 2000 });
    await fc.assert(
      fc.asyncProperty(count, count, fc.nat(2000), fc.boolean(), async (first, most, holds, byServer) => {
        const run = async (rooms) => ({ passed: !byServer || rooms <= holds, valid: byServer || rooms <= holds });
        const { mostRooms, stoppedBy, runs } = await bisect(first, most, run);
        const truth = Math.min(holds, most);
        assert.ok(mostRooms <= truth && truth <= 1.1 * mostRooms && runs.length <= 16);
        assert.equal(stoppedBy, holds >= most ? "maxRooms" : byServer ? "limits" : "generator");
      }),
      { seed: 1 },
    );
  });
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { loadTest } from "../../loadtest/index.ts";
import { judge, parseLimit } from "../../loadtest/load/limits.ts";
import { planOf } from "../../loadtest/load/options.ts";
import { Ledger } from "../../loadtest/load/result.ts";
import { bisect } from "../../loadtest/load/search.ts";
import { Tally } from "../../loadtest/load/tally.ts";
import { here } from "./support.ts";

const counter = { game: "counter", script: here("counter.ts") };

describe("load tests", function () {
  this.timeout(180_000);

  it("shares rooms between workers, mixes links, and replaces bots and rooms without an error", async () => {
    const links = [{ link: "clean" }, { link: { delayMs: 100 } }];
    const result = await loadTest({ ...counter, rooms: 5, workers: 2, durationS: 3, churn: 90, links });
    assert.deepEqual(result.causes, {});
    assert.equal(result.joined, result.clients);
    assert.ok(result.joined > 10 && result.trials > 5, "newcomers came, and new rooms");
    assert.ok(result.timeline.every(({ playing }) => playing <= 10));
    assert.ok(result.roundTripMs.max >= 199);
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

  it("takes percentiles over all workers, leaves the ramp out, and judges validity by the slowest worker", () => {
    const worker = (count, ms) => {
      const tally = new Tally();
      for (let i = 0; i < count; i++)
        for (const name of ["extraTripMs", "generatorLagMs"]) tally.times[name].record(ms);
      return tally.take();
    };
    const ledger = new Ledger(planOf({ game: "fire" }));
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
    );
  });
});

import assert from "node:assert/strict";
import FakeTimers from "@sinonjs/fake-timers";
import fc from "fast-check";
import { scheduler } from "../../core/scheduler.ts";

describe("the scheduler", () => {
  let clock;
  beforeEach(() => {
    scheduler.clear();
    clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  });
  afterEach(() => {
    scheduler.clear();
    clock.uninstall();
  });

  it("runs tasks by time and then by the order given, on time, and none that was cancelled", () => {
    const waitMs = fc.oneof(fc.constantFrom(1, 5, 261), fc.double({ min: 0.5, max: 30, noNaN: true }));
    const step = fc.record({ afterMs: fc.nat(3), waitMs, way: fc.constantFrom("at", "add", "cancelled") });
    fc.assert(
      fc.property(fc.array(step, { size: "medium" }), (steps) => {
        const [ran, expected] = [[], []];
        for (const { afterMs, waitMs, way } of steps) {
          clock.tick(afterMs);
          const run = () => {
            assert.equal(performance.now(), Math.ceil(task.atMs));
            ran.push(task);
          };
          const task = { atMs: performance.now() + waitMs, run, order: 0, lane: 0, next: undefined };
          if (way === "add") scheduler.add(task, performance.now());
          else if (way === "at") scheduler.at(task.atMs, run);
          else scheduler.at(task.atMs, run)();
          if (way !== "cancelled") expected.push(task);
        }
        clock.tick(300);
        expected.sort((a, b) => a.atMs - b.atMs);
        assert.deepEqual([ran, clock.countTimers()], [expected, 0]);
      }),
      { numRuns: 200, seed: 1 },
    );
  });

  it("sleeps through a wait that is longer than a timer can hold", () => {
    scheduler.at(2 ** 32, () => {});
    clock.next();
    assert.equal(performance.now(), 2 ** 31 - 1);
  });

  it("refuses a time that is not a number", () => {
    assert.throws(() => scheduler.at(NaN, () => {}), /NaN/);
  });
});

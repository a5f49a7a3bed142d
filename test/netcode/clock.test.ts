import assert from "node:assert/strict";
import fc from "fast-check";
import { ClockSync } from "../../netcode/clock.ts";

describe("clock sync", () => {
  it("never runs backwards, and settles within half of the quickest trip's jitter", () => {
    const trips = fc.array(fc.tuple(fc.nat(200), fc.nat(200)), { minLength: 20, maxLength: 25 });
    const property = fc.property(fc.integer(), fc.nat(1000), trips, (offsetMs, delayMs, jitters) => {
      const clock = new ClockSync();
      let [localMs, lastMs] = [0, -Infinity];
      for (const [upMs, downMs] of jitters) {
        const sentMs = (localMs += 1000);
        localMs += 2 * delayMs + upMs + downMs;
        clock.sample(sentMs, sentMs + delayMs + upMs + offsetMs, localMs);
        assert.ok(clock.roomMs(localMs) > lastMs);
        lastMs = clock.roomMs(localMs);
      }
      const errorMs = clock.roomMs(localMs + 20_000) - (localMs + 20_000 + offsetMs);
      assert.ok(Math.abs(errorMs) <= Math.min(...jitters.map(([upMs, downMs]) => upMs + downMs)) / 2 + 0.01);
    });
    fc.assert(property, { seed: 1 });
  });
});

import assert from "node:assert/strict";
import { readMotion } from "../../schema/shared.ts";
import { addScaled, distance, vec } from "../../schema/vector.ts";
import { stepClock } from "../support/clock.ts";
import { reasons, useTable } from "../support/table.ts";

const LINK = { delayMs: 60, jitterMs: 10 };
const SWING_MPS = vec(-3.5, 3.5, 0);

describe("a throw, 3 s after the thrower's clock stepped", () => {
  const current = useTable();

  for (const [byMs, dayToo] of [
    [-60_000, false],
    [1500, false],
    [60_000, false],
    [1500, true],
    [60_000, true],
  ]) {
    it(`has the hand's speed, is seen on time and is caught: ${byMs} ms${dayToo ? ", with the time of day" : ""}`, async () => {
      const { table } = current;
      const { time } = table;
      const [thrower, catcher] = [await table.join(0, 0, LINK), await table.join(-3, 0, LINK)];
      await table.give(thrower);
      stepClock(thrower.session, time.nowMs, byMs, dayToo);
      await time.advance(2900);
      thrower.refusals.length = 0;

      const [from, fromMs] = [thrower.hand, time.nowMs];
      thrower.script = (localMs) => {
        thrower.hand = addScaled(from, SWING_MPS, (localMs - fromMs) / 1000);
        if (localMs - fromMs > 100) Object.assign(thrower, { grip: false, script: undefined });
      };
      catcher.catchWithin(0.8);
      await time.until(() => catcher.seen.mode === "flight", 500);
      const { velocity } = readMotion(table.body);
      assert.ok(distance(velocity, SWING_MPS) < 0.2, `it left at ${Object.values(velocity)} m/s`);
      await time.until(() => thrower.seen.holder === catcher.seat, 1500);
      const story = table.events.map(({ name }) => name);
      assert.deepEqual([story, reasons(thrower), reasons(catcher)], [["grab", "release", "grab", "catch"], [], []]);
    });
  }
});

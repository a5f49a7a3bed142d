import assert from "node:assert/strict";
import { seatDevice } from "../../study/server/devices.ts";

describe("what a study stores of a force-feedback device", () => {
  const stored = (...readings) => {
    const frames = readings.map((forceDevice, i) => ({ nowMs: 16 * i, ...(forceDevice && { forceDevice }) }));
    const { forceDevice, fullForceShare, meanForceStrength } = seatDevice(1, "mouse", frames, []);
    return [forceDevice, fullForceShare, meanForceStrength];
  };

  it("is its name, for how much of the trial it was at full strength, and its mean strength", () => {
    const at = (strength) => ({ name: "Inverse3", strength });
    assert.deepEqual(stored(undefined, at(0.4), at(1), at(1)), ["Inverse3", 0.5, 0.6]);
  });

  it("is nothing where none was on, or where the frames make no sense", () => {
    assert.deepEqual(stored(undefined, { name: 7 }, "on"), [undefined, undefined, undefined]);
  });
});

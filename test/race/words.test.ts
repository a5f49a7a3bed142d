import assert from "node:assert/strict";
import { results } from "../../rooms/race/scene/words.ts";

describe("a race's result", () => {
  it("lists each driver's laps in the order of the finish, and marks the best of several", () => {
    const players = ["Ada", "Bob", "Cy"].map((name, i) => ({ seat: i + 1, name }));
    const cars = [
      { seat: 1, place: 2, lapsS: [14.5] },
      { seat: 2, place: 1, lapsS: [13.004, 11.25, 12], finishS: 36.254 },
      { seat: 3, place: 3, lapsS: [] },
    ];
    assert.deepEqual(results({ seat: 0, players, cars } as any), [
      "■ Bob wins",
      "1. ■ Bob: 36.25 s\nLaps: 13.00, 11.25\u00a0(best), 12.00",
      "2. ● Ada: did not finish\nLaps: 14.50",
      "3. ▲ Cy: did not finish",
    ]);
  });
});

import assert from "node:assert/strict";
import { record, replay } from "../../bench/race/replay.ts";
import { under } from "../../bench/race/rig.ts";
import { simulate } from "../../loadtest/simulate/simulate.ts";

const race = async (options): Promise<any> => (await simulate({ game: "race", ...options })).trials[0];
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

describe("race: simulated drivers", () => {
  it("lap within 3% of a clean link at 200 ms, and within 10% at 500 ms", async () => {
    const clean = await race({ preset: "race-0" });
    assert.ok(clean.completed && clean.bestLapS < clean.meanLapS && clean.meanErrorM < 0.005);
    assert.ok((await race({ preset: "race-200" })).meanLapS < clean.meanLapS * 1.03);
    assert.ok((await race({ preset: "race-500" })).meanLapS < clean.meanLapS * 1.1);
  });

  it("slow down, zigzag and leave the road under the static delay, as the paper's did", async () => {
    const alone = (skill, delayMs) =>
      race({ netcode: "reference", preset: `race-${delayMs}`, seats: 1, skills: [skill], rules: { laps: 2 } });
    const [clean, late, lost] = [await alone("average", 0), await alone("average", 200), await alone("average", 500)];
    assert.ok(late.meanLapS > clean.meanLapS * 1.3 && lost.meanLapS > clean.meanLapS * 2.5);
    assert.ok(late.zigzagM > clean.zigzagM * 2 && late.departuresPerLap > clean.departuresPerLap);
    assert.ok((await alone("expert", 0)).meanLapS < clean.meanLapS);
    assert.ok((await alone("beginner", 0)).meanLapS > clean.meanLapS);
  });

  it("are drawn with at most a third of dead reckoning's error, on the same laps", async () => {
    const rules = { laps: 2 };
    const tape = await record({ rules });
    for (const preset of ["race-100", "race-200"]) {
      const ours = await replay(tape, { rules, preset });
      const straight = await replay(tape, { rules, preset, ...under("dead-reckoning") });
      assert.deepEqual([ours.fields, straight.fields], [tape.fields, tape.fields]);
      assert.ok(mean(ours.errorsM) < mean(straight.errorsM) / 3, preset);
    }
  });

  it("race the same way for the same seed", async () => {
    const options = { links: [{ delayMs: 50, jitterMs: 20 }, {}], rules: { laps: 1 }, seed: 7 };
    assert.deepEqual(await race(options), await race(options));
  });
});

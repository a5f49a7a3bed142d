import assert from "node:assert/strict";
import { linksFor } from "../../bench/race/consistency.ts";
import { experiment, findings } from "../../bench/race/fit.ts";
import { record, replay } from "../../bench/race/replay.ts";
import { under } from "../../bench/race/rig.ts";
import { solo } from "../../bench/race/solo.ts";
import { SKILLS } from "../../rooms/race/driver/skills.ts";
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

  it("meet the paper's findings under the static delay", () => {
    assert.deepEqual(
      findings(experiment(12)).filter(({ met }) => !met),
      [],
    );
  });

  it("find out a delay from the screen, and lap quicker for getting used to it", () => {
    const [used, unused] = [SKILLS.average, { ...SKILLS.average, learnsMs: 0 }].map((skill) => solo(skill, 200, 1));
    assert.ok(+unused.meanLapS > +used.meanLapS * 1.2 && +unused.departuresPerLap > +used.departuresPerLap);
  });

  it("lap in a room as they do on the rules alone", async () => {
    const { meanLapS } = await race({ netcode: "reference", preset: "race-200", seats: 1, skills: ["expert"] });
    const alone = mean([1, 2, 3].map((seed) => solo(SKILLS.expert, 200, seed).meanLapS));
    assert.ok(Math.abs(meanLapS / alone - 1) < 0.1, `${meanLapS} s against ${alone} s`);
  });

  it("are drawn with at most a third of dead reckoning's error, on the same laps", async () => {
    const rules = { laps: 2 };
    const tape = await record({ rules });
    for (const preset of ["race-100", "race-200"]) {
      const ours = await replay(tape, { rules, preset });
      const straight = await replay(tape, { rules, preset, ...under("dead-reckoning") });
      assert.ok(mean(ours.rivalsM) < mean(straight.rivalsM) / 3, preset);
    }
  });

  it("see their own car near its true place through the collisions of reckless drivers", async () => {
    const rules = { laps: 2 };
    const tape = await record({ rules }, SKILLS.reckless);
    assert.ok(+tape.fields.collisions >= 3);
    const unforeseen = await replay(tape, { rules, preset: "race-200", ...under("dead-reckoning") });
    assert.ok(Math.max(...unforeseen.ownM) > 0.25);
    for (const equal of [true, false]) {
      const { ownM, falseBumps } = await replay(tape, { rules, links: linksFor(200, equal) });
      assert.ok(
        Math.max(...ownM) < 0.12 && falseBumps < +tape.fields.collisions / 3,
        `${Math.max(...ownM)} m, ${falseBumps} false bumps`,
      );
    }
  });

  it("race the same way for the same seed", async () => {
    const options = { links: [{ delayMs: 50, jitterMs: 20 }, {}], rules: { laps: 1 }, seed: 7 };
    assert.deepEqual(await race(options), await race(options));
  });
});

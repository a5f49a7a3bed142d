import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { defineGame, RaceRoom } from "../../../index.ts";
import { readPlan } from "../../../study/plan/load.ts";
import { gameChecks } from "../../../study/server/games.ts";
import { scratch } from "../run/support.ts";
import { reported, synthetic } from "./synthetic.ts";

const PLAN = `
name: darts
game: darts
seats: 1
conditions: [{ factors: { delayMs: [0, 100, 200] }, links: [$delayMs] }]
report: { experiment: aim }
`;

const dartsWith = (study) =>
  defineGame({
    ...{ name: "darts", title: "Darts", sentence: "Hit the board.", room: class extends RaceRoom {} },
    client: () => import("../../../rooms/race/client.ts"),
    study,
  });

describe("a study of a user's own game", () => {
  let darts, dir;
  before(() => {
    const plans = scratch();
    writeFileSync(join(plans, "darts-delay.yaml"), PLAN);
    darts = dartsWith({
      plans: pathToFileURL(plans),
      fields: { misses: { label: "Misses", meaning: "Darts that missed the board" } },
      experiments: {
        aim: {
          source: "An <earlier> study",
          results(data, { compare, regressionOf, meansPlot }) {
            const [misses, delay] = [data.field("misses"), data.factor("delayMs")];
            return {
              comparisons: [compare("Misses", "They rise with delay.", "", regressionOf(misses, delay))],
              figures: [meansPlot(misses, { ...delay, label: "lag" })],
            };
          },
        },
      },
    });
    dir = synthetic(readPlan("darts-delay", gameChecks(undefined, [darts])));
  });

  it("finds its plan by name, and reports its own experiment and fields", async () => {
    const { here, titles, all, table } = await reported(dir, { games: [darts] });
    assert.match(here.Misses, / \+ 0\.0(49|50)\d × delayMs/);
    assert.ok(titles.includes("Misses by lag"));
    assert.equal(all(".beside th")[1].textContent, "An <earlier> study");
    assert.equal(
      table("dictionary.csv").find(({ column }) => column === "misses")!.meaning,
      "Darts that missed the board",
    );
  });

  it("is still reported where the game's definition is not given", async () => {
    const { text, titles } = await reported(dir);
    assert.match(text, /the experiment aim, which no game here defines/);
    assert.ok(titles.includes("misses by delayMs"));
  });

  it("names a mistake in the definition", () => {
    assert.throws(() => dartsWith({ experiments: { aim: { source: "Us" } } }), /study\.experiments\.aim\.results/);
    const lost = dartsWith({ plans: pathToFileURL(join(scratch(), "none")) });
    assert.throws(() => readPlan("darts-delay", gameChecks(undefined, [lost])), /The plans of darts are not at .*none/);
  });
});

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { readTrace } from "../../../impairment/index.ts";
import { gameChecks } from "../../../study/server/games.ts";
import { planJsonSchema, schedule } from "../../../study/index.ts";
import { latinRow } from "../../../study/plan/schedule.ts";
import { parsePlan, readPlan, shippedPlans } from "../../../study/plan/load.ts";
import { countTrials } from "../../../study/plan/schedule.ts";
import { GAMES } from "../../../rooms/index.ts";
import { planOf, scratch, SMALL } from "./support.ts";

const HEAD = "name: mine\ngame: balloon\nconditions:\n  - preset: balloon-0\n";
const COMPARE = "report:\n  compare: { factor: side }\n";

describe("a study's plan", () => {
  const mistakes: [string, string, RegExp][] = [
    ["a misspelt key", `${HEAD}repeets: 2\n`, /^mine\.yaml:5: repeets: Unknown key.*repeats/],
    ["a wrong value", `${HEAD}order: random\n`, /^mine\.yaml:5: order: It is "random".*blocks/],
    ["an unknown game", HEAD.replace("balloon\n", "chess\n"), /^mine\.yaml:2: game: .*"chess".*fire/],
    ["an unknown preset", `${HEAD}  - name: b\n    preset: fire-9\n`, /^mine\.yaml:6: conditions\.1\.preset: .*fire-5/],
    ["a bad link", `${HEAD}  - links:\n      - 0\n      - { delayMs: -5 }\n`, /^mine\.yaml:7: .*delayMs is -5/],
    ["too few links", `${HEAD}  - links: [10]\n`, /^mine\.yaml:5: .*2 seats/],
    ["a rule that the game lacks", `${HEAD}rules: { kind: huge }\n`, /^mine\.yaml:5: rules: .*"huge".*standard/],
    ["an unknown factor", `${HEAD}  - preset: balloon-$lag\n`, /^mine\.yaml:5: .*no factor "lag"/],
    ["one name twice", `${HEAD}  - preset: balloon-0\n`, /^mine\.yaml:5: .*Rename one/],
    ["people who never play", `${HEAD}participants: 3\n`, /^mine\.yaml:5: .*rotate: true/],
    ["a staircase on no number", `${HEAD}order: staircase\nstaircase:\n  field: speed\n`, /^mine\.yaml:7: .*"speed"/],
    [
      "an item with no text",
      `${HEAD}questionnaires:\n  - name: q\n    when: after\n    items:\n      - { id: a, type: mos }\n`,
      /^mine\.yaml:9: .*text: It is missing/,
    ],
    [
      "an unknown experiment",
      `${HEAD}report: { experiment: fier }\n`,
      /^mine\.yaml:5: report\.experiment: .*"fier".*ring-delay/,
    ],
    ["a comparison of no factor", `${HEAD}report: { compare: { factor: side } }\n`, /^mine\.yaml:5: .*factor "side"/],
    ["a comparison of one level", `${HEAD}    factors: { side: a }\n${COMPARE}`, /^mine\.yaml:7: .*"side" alone/],
    [
      "a comparison that would pool two links",
      `${HEAD}    factors: { side: [a, b] }\n  - { name: far, preset: 3g, factors: { side: a } }\n${COMPARE}`,
      /^mine\.yaml:8: .*tells them apart/,
    ],
    [
      "a primary outcome that is not measured",
      `${HEAD}    factors: { side: [a, b] }\nreport: { measures: [scores], compare: { factor: side, primary: [fun] } }\n`,
      /^mine\.yaml:6: report\.compare\.primary\.0: It is "fun".*scores/,
    ],
    ["a tab", `${HEAD}practice:\n\ttrials: 1\n`, /^mine\.yaml:6: .*indent/],
    ["a later version", `version: 2\n${HEAD}`, /^mine\.yaml:1: version: .*version 1/],
    ["an alias without its anchor", `${HEAD}consent: *text\n`, /^mine\.yaml:\d: .*text/],
    ["too many trials", `${HEAD}repeats: 100\nruns: 100\n`, /over 5000 trials/],
    ["nothing", "", /^mine\.yaml:1: .*name, game and conditions/],
  ];
  for (const [what, text, message] of mistakes)
    it(`is refused with its file, line and mend for ${what}`, () => {
      assert.throws(() => parsePlan(text, "mine.yaml", gameChecks()), { name: "LagroomError", message });
    });

  it("reads the same from JSON, from Windows and from UTF-16", () => {
    const text = JSON.stringify(SMALL, null, 2);
    const forms = [
      text,
      text.replaceAll("\n", "\r").replaceAll("  ", "\u00a0"),
      `\uFEFF${text.replaceAll("\n", "\r\n")}`,
      Buffer.from(`\uFEFF${text}`, "utf16le"),
    ];
    for (const form of forms) {
      const file = join(scratch(), "plan.json");
      writeFileSync(file, form);
      assert.deepEqual(readPlan(file, gameChecks()), planOf());
    }
  });

  it("crosses factors, and puts their levels into links and rules", () => {
    const condition = {
      factors: { kind: ["hard", "soft"], ms: [0, 80] },
      links: [0, { up: { delayMs: "$ms" } }],
      rules: { kind: "$kind" },
    };
    const { conditions } = planOf({ conditions: [condition] });
    assert.deepEqual(
      conditions.map(({ name }) => name),
      ["kind=hard ms=0", "kind=hard ms=80", "kind=soft ms=0", "kind=soft ms=80"],
    );
    assert.deepEqual(conditions[3].setting, {
      links: [{ delayMs: 0 }, { up: { delayMs: 80 } }],
      rules: { kind: "soft" },
    });
  });

  it("names conditions by their factors where they share a preset", () => {
    const { conditions } = planOf({
      conditions: [
        { preset: "lte", factors: { hand: ["left", "right"] } },
        { preset: "3g", factors: { hand: "left" } },
      ],
    });
    assert.deepEqual(
      conditions.map(({ name }) => name),
      ["hand=left", "hand=right", "3g"],
    );
  });

  it("finds a trace beside itself, and keeps the samples", () => {
    const dir = scratch();
    writeFileSync(join(dir, "wifi.csv"), "timeMs,delayMs\n0,10\n100,30\n200,20\n");
    writeFileSync(join(dir, "plan.json"), JSON.stringify({ ...SMALL, conditions: [{ links: [0, "wifi.csv"] }] }));
    const { links } = readPlan(join(dir, "plan.json"), gameChecks()).conditions[0].setting as any;
    assert.deepEqual(links[1].trace, readTrace(join(dir, "wifi.csv")).trace);
  });

  it("is shipped for each of the papers' experiments", () => {
    const experiments = shippedPlans().flatMap((name) => readPlan(name, gameChecks()).report.experiment ?? []);
    assert.deepEqual(experiments.sort(), GAMES.flatMap(({ study }) => Object.keys(study!.experiments!)).sort());
  });

  it("has a published JSON Schema that is current", () => {
    const published = JSON.parse(readFileSync("study/plans/plan.schema.json", "utf8"));
    assert.deepEqual(published, planJsonSchema(), "Run: lagroom study --schema > study/plans/plan.schema.json");
  });
});

describe("a group's schedule", () => {
  it("balances a Latin square's places and neighbours", () => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 12 }), (size) => {
        const rows = Array.from({ length: size % 2 ? 2 * size : size }, (_, row) => latinRow(size, row));
        const counts = (keys) => new Set(keys.map((key) => keys.filter((other) => other === key).length));
        const places = rows.flatMap((row) => row.map((condition, i) => `${condition}@${i}`));
        const pairs = rows.flatMap((row) => row.slice(1).map((condition, i) => `${row[i]}>${condition}`));
        for (const keys of [places, pairs]) assert.deepEqual(counts(keys), new Set([rows.length / size]));
      }),
      { seed: 1 },
    );
  });

  it("gives each of the fire paper's participants each preset in each seat, with waiting ones too", () => {
    for (const participants of [3, 4, 5]) {
      const plan = { ...readPlan("fire", gameChecks()), participants };
      const slots = schedule(plan, 1);
      assert.equal(slots.length, countTrials(plan));
      for (let person = 0; person < participants; person++) {
        const own = slots.filter(({ seats }) => seats.includes(person));
        const cells = own
          .filter(({ round }) => round > 0)
          .map(({ seats, condition }) => `${seats.indexOf(person)}/${condition}`);
        assert.deepEqual([cells.length, new Set(cells).size, own[0].condition], [15, 15, null]);
      }
    }
  });

  it("depends on the seed and the group, and on nothing else", () => {
    const plan = readPlan("fire", gameChecks());
    assert.deepEqual(schedule(plan, 2), schedule(plan, 2));
    assert.notDeepEqual(schedule(plan, 2), schedule(plan, 3));
    assert.notDeepEqual(schedule(plan, 2), schedule({ ...plan, seed: 2 }, 2));
  });

  it("keeps a factor's levels together", () => {
    const plan = readPlan("balloon", gameChecks());
    const kinds = schedule(plan, 1).flatMap(({ condition }) => plan.conditions[condition ?? -1]?.factors.kind ?? []);
    assert.equal(kinds.filter((kind, i) => kind !== kinds[i - 1]).length, 4);
  });
});

// Made-up studies with effects of known size, to test the report. No person or bot gave any of these numbers.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { parseHTML } from "linkedom";
import { Random } from "../../../core/random.ts";
import { presetNamed } from "../../../impairment/presets.ts";
import { conditionsOf, nominalDelayMs } from "../../../impairment/profile.ts";
import { gameChecks } from "../../../study/server/games.ts";
import { seatLinks } from "../../../study/plan/expand.ts";
import { readPlan } from "../../../study/plan/load.ts";
import { writeReport } from "../../../study/report/index.ts";
import { Staircase } from "../../../gamekit/study/staircase.ts";
import { Folder } from "../../../study/store/folder.ts";
import { journalText } from "../../../study/store/journal.ts";
import { journalPath, recordingPath, trialId } from "../../../study/store/layout.ts";
import { scratch } from "../run/support.ts";

export const shipped = (name) => readPlan(name, gameChecks());

const AT = "2000-01-01T00:00:00.000Z";

function delaysOf(setting, seats) {
  return seatLinks(setting, seats).map((link, i) => {
    const way = (direction) => {
      const ms = nominalDelayMs(
        conditionsOf(typeof link === "string" ? presetNamed(link).profile : (link as any), direction),
      );
      return { nominalMs: ms, meanMs: ms, maxMs: ms, frames: 1, held: 0, lost: 0 };
    };
    return { seat: i + 1, rttMs: 0, up: way("up"), down: way("down") };
  });
}

/** By game: an outcome that follows its paper's, with a little noise, and the opinion that goes with it, from 0 to 1. */
const MODELS = {
  fire({ factors: { delayMs = 0, bursts = "none" } }, noise) {
    const level = ["none", "mild", "heavy"].indexOf(bursts);
    const seatDrops = [0, level, level].map((drops) => Math.max(0, Math.round(drops + noise(0.6))));
    const fields = { drops: seatDrops[0] + seatDrops[1] + seatDrops[2], seatDrops };
    return { completionS: 50 + delayMs / 100 + noise(1), fields, liking: 0.95 - delayMs / 2500 - level / 4 };
  },
  ring({ factors: { lossPercent = 0, delayMs = 0 } }, noise) {
    const completionS = 20.11 + 0.834 * lossPercent + delayMs / 10 + noise(0.2);
    const fields = {
      drops: 0,
      forceJumpN: 0.1 + lossPercent / 50 + noise(0.01),
      force1N: [1, 2, 3],
      force2N: [4, 5, 6],
    };
    return { completionS, completed: delayMs < 300, fields, liking: 0.9 - lossPercent / 100 };
  },
  threshold({ seed }, noise) {
    const stairs = new Staircase({}, new Random(seed));
    while (stairs.level !== undefined) stairs.answer(stairs.level > 45 + noise(2));
    const each = (key) => stairs.answers.map((answer) => Number(answer[key]));
    return {
      fields: {
        thresholdMs: stairs.threshold,
        levelsMs: each("level"),
        felt: each("noticed"),
        staircases: each("staircase"),
      },
    };
  },
  cubes({ delays: [first, second] }, noise) {
    const share = 0.5 - (second.down.nominalMs - first.down.nominalMs) / 200 + noise(0.01);
    return { fields: { shares: [1 - share, share] }, liking: 2 * share };
  },
  balloon({ delays }, noise) {
    const [first, second = 0] = delays.map(({ up }) => up.nominalMs);
    const scores = delays.map(({ up }) => 12 - 0.02 * up.nominalMs + noise(0.02));
    return { fields: { scores, estimatedFairnessMos: 3 }, liking: 1 - Math.abs(first - second) / 600 };
  },
  darts: ({ factors: { delayMs } }, noise) => ({ fields: { misses: 2 + delayMs / 20 + noise(0.05) } }),
  race({ factors: { delayMs = 0 } }, noise) {
    const meanLapS = 15 + delayMs / 20 + noise(0.3);
    const fields = { meanLapS, bestLapS: meanLapS - 1, departuresPerLap: delayMs / 100 + noise(0.1), zigzagM: null };
    return { fields, liking: 1 - delayMs / 500 };
  },
};

function answerTo(item, liking, random) {
  const points = item.points ?? item.grades?.length;
  if (points) return Math.min(points, Math.max(1, Math.round(1 + (points - 1) * (liking + random.normal(0.12)))));
  if (item.type === "choice") return random.shuffled(item.choices)[0];
  return { yesno: random.uniform(0, 1) < 0.7, number: 30, text: "Made up" }[item.type];
}

/** Writes a data folder without recordings. `model` gives each outcome, and `edit` may change each group's entries. */
export function synthetic(
  plan,
  {
    groups = 4,
    simulated = false,
    dir = scratch(),
    edit = (entries, _group) => entries,
    model = MODELS[plan.game],
  } = {},
) {
  const folder = new Folder(dir);
  for (const { id: group, number, participants, schedule } of folder.addGroups(plan, simulated, groups)) {
    const random = new Random(number);
    const entries: any[] = [];
    const ask = (when, who, liking, occasion = {}) => {
      for (const { name, items } of plan.questionnaires.filter((it) => it.when === when))
        for (const participant of who)
          for (const item of items) {
            const value = answerTo(item, liking, random);
            entries.push({ type: "answer", participant, questionnaire: name, when, item: item.id, value, ...occasion });
          }
    };
    ask("before", participants, 0.5);
    for (const { condition, seats, ...slot } of schedule) {
      const { name = "practice", factors = {}, setting = plan.practice.setting } = plan.conditions[condition!] ?? {};
      const id = trialId(group, slot.trial, 1);
      const trial = {
        ...{ type: "trial", id, group, attempt: 1, ...slot, practice: condition === null, game: plan.game },
        ...{ condition: name, factors, setting: { netcode: "adaptive", ...setting }, seed: number * 1000 + slot.trial },
        ...{ participants: seats.map((i) => participants[i]), packageVersion: "synthetic", simulated, startedAt: AT },
        ...{ status: "finished", completed: true, completionS: 30, flags: [], recording: recordingPath(id) },
        delays: delaysOf(setting, plan.seats),
      };
      const { liking, ...outcome } = model(trial, (sd) => random.normal(sd));
      entries.push({ ...trial, ...outcome });
      if (!trial.practice) ask("trial", trial.participants, liking, { trialId: id });
    }
    ask("after", participants, 0.5);
    entries.push({ type: "closed", reason: "finished" });
    writeFileSync(
      join(dir, journalPath(group)),
      journalText(edit(entries, number).map((entry) => ({ at: AT, ...entry }))),
    );
  }
  folder.release();
  return dir;
}

const tidy = (node) => node.textContent.replace(/\s+/g, " ").trim();

/** Writes the report, and reads it back. */
export async function reported(dir, options = {}) {
  const result = await writeReport(dir, options);
  const read = (file) => readFileSync(join(dir, file), "utf8");
  const { document } = parseHTML(read("report.html"));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const rows = (selector) => all(`${selector} tbody tr`).map((row) => [...row.children].map(tidy));
  return {
    ...{ ...result, dir, read, all, rows },
    text: all("main p, main td, main h2, main figcaption").map(tidy).join("\n"),
    titles: all("figure h2").map(tidy),
    /** Our result, by the name of its row beside the paper's. */
    here: Object.fromEntries(rows(".beside").map(([what, , here]) => [what, here])),
    table: (file) => parse(read(file), { columns: true, bom: true }) as Record<string, string>[],
  };
}

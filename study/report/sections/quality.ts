// What was collected, and what disturbed it.
import { mean } from "simple-statistics";
import { count } from "../../../core/count.ts";
import { type Content, html, table } from "../../plot.ts";
import { entriesOf } from "../../store/read.ts";
import type { ReadTrial, SeatDelay } from "../../store/types.ts";
import { folded, wordsTable } from "../blocks.ts";
import { type Data, itemOf } from "../data.ts";
import { distinct, grouped } from "../points.ts";
import { num, some } from "../words.ts";
import { devicesTable } from "./devices.ts";

export function headline({ study, plan, trials }: Data): Content {
  const { groups, simulated } = study;
  const played = distinct(trials.map(({ group }) => group)).length;
  const players = distinct(trials.flatMap(({ participants }) => participants.filter(Boolean))).length;
  const netcodes = distinct(trials.map(({ setting }) => setting.netcode)).join(" and ");
  const days = distinct(study.trials.map(({ startedAt }) => startedAt.slice(0, 10))).sort();
  const open = groups.filter(({ closed }) => !closed).map(({ id }) => id);
  const plans = distinct(
    groups.map(({ plan }) => JSON.stringify([plan.conditions, plan.questionnaires, plan.staircase])),
  );
  const withdrawn = groups.flatMap(({ entries }) => entriesOf(entries, "withdrawn").map((it) => it.participant));
  const warnings = [
    withdrawn.length > 0 &&
      `Withdrawn, but not deleted yet: ${some(withdrawn)}. Let the study delete their data, and make this report again.`,
    simulated &&
      html`<strong>This data is simulated.</strong> Bots played it. They are models of people, so it shows that the plan
        runs and what the network does to them, and not what people would do. Bots give no opinion scores.`,
    trials.length === 0 &&
      "No trial counts yet, so there is nothing to analyse. Practice and broken trials do not count.",
    played === 1 &&
      "Only one group has played. The figures describe that group, and tests over groups need at least two.",
    open.length > 0 && `Not finished yet: ${some(open)}.`,
    plans.length > 1 &&
      "The plan was changed between groups. Conditions and items with the same name are pooled: check that they mean the same.",
  ];
  return html`${warnings.map((warning) => warning && html`<p class="warning">${warning}</p>`)}
  ${
    trials.length > 0 &&
    html`<p>
      ${count(trials.length, "trial")} of the ${plan.game} game, by ${count(players, simulated ? "bot" : "participant")}
      in ${count(played, "group")}, with the ${netcodes} netcode. Played
      ${days.length > 1 ? `from ${days[0]} to ${days.at(-1)}` : `on ${days[0]}`}.
    </p>`
  }`;
}

function delaysTable({ trials, condition: { order = [] } }: Data): Content {
  const seats = trials.flatMap(({ condition, delays }) => delays.map((delay) => ({ condition, ...delay })));
  seats.sort((a, b) => order.indexOf(a.condition) - order.indexOf(b.condition) || a.seat - b.seat);
  const rows = grouped(seats, ({ condition, seat }) => [condition, seat]).map((own) => {
    const average = (part: (delay: SeatDelay) => number): string => num(mean(own.map(part)));
    const ways = (["up", "down"] as const).flatMap((way) => [
      average((it) => it[way].nominalMs),
      average((it) => it[way].meanMs),
    ]);
    return [own[0]!.condition, own[0]!.seat, ...ways, average(({ rttMs }) => rttMs)];
  });
  return html`${table(["Condition", "Seat", "Up: asked", "Up: added", "Down: asked", "Down: added", "Round trip"], rows)}
    <p class="note">Means in ms. What was added includes bursts and loss, and the round trip the real network too.</p>`;
}

export function qualitySection(data: Data, unread: string[]): Content {
  const { study, trials } = data;
  const entries = study.groups.flatMap(({ entries }) => entries);
  const tally = (test: (trial: ReadTrial) => boolean): number => study.trials.filter(test).length;
  const flagged = study.trials.filter(({ flags }) => flags.length > 0);
  const notes = study.groups.flatMap(({ id, notes }) => notes.map(({ trial, text }) => [id, trial, text]));
  const counts = {
    Analysed: trials.length,
    "of which flagged": tally(({ counts, flags }) => counts && flags.length > 0),
    "of which short of the goal": tally(({ counts, completed }) => counts && !completed),
    Practice: tally(({ practice, status }) => practice && status === "finished"),
    Broken: tally(({ status }) => status === "broken"),
    Repeated: tally(({ counts, practice, status }) => !counts && !practice && status === "finished"),
    Skipped: study.groups.flatMap(({ skipped }) => skipped).length,
  };
  const deleted = entriesOf(entries, "deleted").length;
  const pauses = entriesOf(entries, "pause").length;
  const unplanned = study.groups.flatMap(({ id, plan, answers }) =>
    answers
      .filter((answer) => !itemOf(plan, answer))
      .map(({ questionnaire, item }) => `${questionnaire}/${item} in ${id}`),
  );
  const flagRows = flagged.map(({ id, condition, counts, flags }) => [
    ...[id, condition, counts ? "yes" : "no"],
    distinct(flags.map(({ kind, seat }) => (seat ? `${kind} (seat ${seat})` : kind))).join(", "),
  ]);
  return [
    table(["", ...Object.keys(counts)], [["Trials", ...Object.values(counts)]]),
    pauses > 0 &&
      html`<p>The experimenter made ${count(pauses, "pause")}: see <a href="events.csv">events.csv</a>.</p>`,
    deleted > 0 && html`<p>The data of ${count(deleted, "participant")} was deleted on request.</p>`,
    unread.length > 0 &&
      html`<p class="warning">
        The recording is missing or damaged for ${some(unread)}. Their measures are here, but not their trajectories.
      </p>`,
    unplanned.length > 0 &&
      html`<p class="warning">
        These items were answered, but are not in their group's plan: ${some(distinct(unplanned))}. Their answers are in
        <a href="answers.csv">answers.csv</a>, with no type.
      </p>`,
    flagged.length > 0 &&
      folded("Flagged and broken trials", wordsTable(["Trial", "Condition", "Analysed", "Flags"], flagRows)),
    notes.length > 0 && folded("The experimenter's notes", wordsTable(["Group", "Trial", "Note"], notes)),
    trials.length > 0 && folded("The delay that each seat really had", delaysTable(data)),
    devicesTable(data),
  ];
}

// The comparison that the plan's `report.compare` asks for.
import * as Plot from "@observablehq/plot";
import { count } from "../../../core/count.ts";
import { type Pairing, pairingsOf, sideOf } from "../../plan/pairings.ts";
import { isRating, type Item } from "../../plan/questions.ts";
import { type Content, html, table } from "../../plot.ts";
import type { Data } from "../data.ts";
import { colourOf, colours, figure, figures, PAPER } from "../figures.ts";
import { corrected, type Difference, differenceOf } from "../pairs.ts";
import { distinct, grouped, type Measure } from "../points.ts";
import { ALPHA } from "../tests.ts";
import { num, pValue, range } from "../words.ts";
import { chosenFields, shortOfGoal } from "./measures.ts";

/** A rating or a measure. `name` is what the plan calls it. */
interface Outcome {
  name: string;
  measure: Measure;
  item?: Item;
}

type Row = Outcome & Difference;

function outcomesOf(data: Data): Outcome[] {
  const ratings = data.questions
    .filter(({ when, item }) => when === "trial" && isRating(item))
    .map((question) => ({ name: question.item.id, measure: data.rating(question), item: question.item }));
  const measures = [...chosenFields(data).found].flatMap(([name, own]) => own.map((measure) => ({ name, measure })));
  return [...ratings, ...measures];
}

function wording(item: Item): string {
  const ends = (low: string, points: number, high: string): string =>
    `${item.text} 1:\u00a0${low}. ${points}:\u00a0${high}.`;
  if (item.type === "likert") return ends(item.low, item.points, item.high);
  return item.type === "mos" ? ends(item.grades[0]!, item.grades.length, item.grades.at(-1)!) : item.text;
}

/** Names a pairing by what is held still, and by its later level where the factor has several. */
function labelOf({ to, held }: Pairing, all: Pairing[]): string {
  const several = all.some((other) => other.to !== to);
  const parts = Object.entries(held).map(([name, level]) => `${name}: ${level}`);
  return [...(several ? [to] : []), ...parts].join(", ") || "all";
}

function subtraction(pairings: Pairing[]): string {
  const { from, to } = pairings[0]!;
  return `${pairings.every((other) => other.to === to) ? to : "each later level"} minus ${from}`;
}

const signed = (value: number): string => `${value > 0 ? "+" : ""}${num(value)}`;

function familyTable(title: string, rows: Row[], pairings: Pairing[]): Content {
  if (rows.length === 0) return false;
  const { factor, from } = pairings[0]!;
  const later = distinct(pairings.map(({ to }) => to));
  const family = corrected(rows);
  const body = rows.map(({ measure, item, pairing, n, means, test }, i) => {
    const stressed = (text: string): Content => (family[i]! < ALPHA ? html`<strong>${text}</strong>` : text);
    return [
      rows[i - 1]?.measure !== measure && html`${measure.label}${item && html`<small>${wording(item)}</small>`}`,
      ...[labelOf(pairing, pairings), n, num(means[0]), num(means[1]), stressed(signed(means[1] - means[0]))],
      ...(test ? [range(test.ci95), pValue(test.p), stressed(pValue(family[i]!))] : ["not tested", "", ""]),
    ];
  });
  const levels = [String(from), later.length > 1 ? `Other ${factor}` : String(later[0])];
  return html`<h3>${title}: ${count(rows.length, "comparison")}</h3>
    <div class="paired">
      ${table(["Outcome", "Where", "Groups", ...levels, "Difference", "95% interval", "p", "p (Holm)"], body)}
    </div>`;
}

/** The ratings on one scale, each with its difference and interval. */
function forest(rows: Row[], pairings: Pairing[]): Content {
  const places = pairings.map((pairing) => labelOf(pairing, pairings));
  const labels = distinct(rows.map(({ measure }) => measure.label));
  const [least, most] = rows[0]!.measure.scale!;
  const marks = pairings.flatMap((pairing, i) => {
    const own = rows.filter((row) => row.pairing === pairing);
    const colour = colourOf(places[i]);
    const at = { y: (row: Row) => row.measure.label, dy: (i - (pairings.length - 1) / 2) * 9 };
    const end = (side: number) => (row: Row) => row.test?.ci95[side];
    return [
      Plot.ruleY(own, { ...at, x1: end(0), x2: end(1), stroke: colour, strokeWidth: 1.5 }),
      Plot.dot(own, { ...at, x: ({ means }: Row) => means[1] - means[0], fill: colour, r: 3.5 }),
    ];
  });
  return figure({
    title: `Ratings: ${subtraction(pairings)}`,
    caption: `Mean differences with 95% intervals, over groups, on a scale of ${least} to ${most}.`,
    ...{ marginLeft: 100, marginTop: 10, height: 50 + labels.length * (16 + 9 * pairings.length) },
    x: { label: "Difference", labelArrow: "none", labelAnchor: "center", grid: true, nice: true, inset: 8 },
    y: { label: null, type: "point", domain: labels },
    color: colours(places),
    marks: [Plot.ruleX([0], PAPER), marks],
  });
}

/** Says which level came first how often, and warns where practice or tiredness could pass for a difference. */
function balance({ trials }: Data, pairings: Pairing[]): Content {
  const groups = grouped(trials, ({ group }) => group);
  const counts = pairings.map((pairing) => {
    const orders = groups.map((own) =>
      distinct(own.map(({ factors }) => sideOf(pairing, factors))).filter((it) => it >= 0),
    );
    const firsts = orders.flatMap((order) => (order.length === 2 ? order[0]! : []));
    return { pairing, of: firsts.length, first: firsts.filter((side) => side === 0).length };
  });
  const told = counts.map(
    ({ pairing, first, of }) => `${first} of ${count(of, "group")} (${labelOf(pairing, pairings)})`,
  );
  const even = counts.every(({ first, of }) => 2 * first === of);
  return html`<p class="${even ? "note" : "warning"}">
    The level ${String(pairings[0]!.from)} was played first by ${told.join(" and ")}.
    ${!even && "That is not half, so practice or tiredness may be part of a difference. Add groups until it is."}
  </p>`;
}

export function pairedSection(data: Data): Content {
  const { compare } = data.plan.report;
  if (!compare) return false;
  const pairings = pairingsOf(data.plan);
  const rows = outcomesOf(data).flatMap((outcome) =>
    pairings.flatMap((pairing) => {
      const difference = differenceOf(outcome.measure, pairing);
      return difference ? [{ ...outcome, ...difference }] : [];
    }),
  );
  if (rows.length === 0) return html`<p>No group has played both conditions of a pair yet.</p>`;
  const primary = rows.filter(({ name }) => compare.primary.includes(name));
  const others = rows.filter((row) => !primary.includes(row));
  const scales = grouped(
    rows.filter(({ item, measure }) => item && measure.scale),
    ({ measure }) => measure.scale,
  );
  return [
    html`<p>
      Each group is compared with itself, in conditions that differ only in ${compare.factor}. A difference is
      ${subtraction(pairings)}. Those in bold have p&nbsp;&lt;&nbsp;0.05 after Holm's correction for all the comparisons
      in their table.
      ${data.simulated && "Bots played, so there are no ratings, and nothing here says what people prefer."}
    </p>`,
    balance(data, pairings),
    shortOfGoal(data),
    familyTable("Primary outcomes", primary, pairings),
    scales.length > 0 && figures(scales.map((own) => forest(own, pairings))),
    familyTable(compare.primary.length > 0 ? "Other outcomes" : "Outcomes", others, pairings),
    html`<p class="note">
      The tests are paired t tests on the groups' means, since people who play together are not independent. The
      intervals are not corrected. A difference that is not significant may still be anywhere in its interval.
      ${rows.some(({ test }) => !test) && "A test needs two groups whose differences are not the same."}
    </p>`,
  ];
}

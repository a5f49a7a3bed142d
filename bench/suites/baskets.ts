import { sum } from "simple-statistics";
import type { Benchmark, BenchOptions, Table } from "../benchmark.ts";
import { inProcesses } from "../pool.ts";
import { type Basket, type BasketCell, PLAYS } from "../throws/baskets.ts";
import { type GoalCell, type GoalThrow, LAYOUTS } from "../throws/goals.ts";
import { average, fixed, middle } from "../throws/sheet.ts";

const BASKETS = new URL("../throws/baskets.ts", import.meta.url);
const GOALS = new URL("../throws/goals.ts", import.meta.url);
const LINKS = ["clean", "wifi-congested", "3g"] as const;

/** A figure for goals, with the same for plain zones in brackets. */
const beside = <T>([goal, plain]: T[], figure: (results: T) => string | number): string =>
  `${figure(goal!)} (${figure(plain!)})`;

/** Plays each cell with goals and with plain zones. */
function bothWays<Cell, Result>(module: URL, cells: Omit<Cell, "goal">[]): Promise<Result[][]> {
  return inProcesses(
    module,
    cells.map((cell) => [true, false].map((goal) => ({ ...cell, goal }))),
  );
}

function figures(both: Basket[][]): Table["rows"][number] {
  const baskets = both[0]!;
  const differs = ({ counted, seen }: Basket): boolean => seen.some((times) => times !== counted);
  return [
    baskets.length,
    baskets.filter(({ touched }) => touched).length,
    sum(baskets.map(({ counted }) => counted)),
    [0, 1, 2].map((i) => sum(baskets.map(({ seen }) => seen[i]!))).join(", "),
    beside(both, (all) => all.filter(differs).length),
    beside(both, (all) => fixed(middle(all.map(({ delayMs }) => delayMs)))),
  ];
}

async function counts({ quick, only = "", trials = quick ? 5 : 84 }: BenchOptions): Promise<Table> {
  const cells = PLAYS.flatMap((play) => LINKS.map((link) => ({ play, link, trials }))).filter(({ play, link }) =>
    new RegExp(only).test(`${play}/${link}`),
  );
  const results = await bothWays<BasketCell, Basket[]>(BASKETS, cells);
  const rows = cells.map(({ play, link }, i) => [play, link, ...figures(results[i]!)]);
  const all = [0, 1].map((way) => results.flatMap((both) => both[way]!));
  return {
    title: "Baskets that the room counts, against those that the players saw",
    method:
      "Simulated, in virtual time, with three scripted players on the same preset. A 24 cm ball is thrown 4 m at a 46 cm hoop with a rim and a backboard. " +
      "The room counts `enter` on a goal 1 mm thick inside the net, and each player's count is how often their drawn frames cross that sheet. Figures in brackets are for a plain zone. " +
      "In `caught` a still hand waits beside the path, 0.15 s before the hoop, and in `snatched` it darts there from the chest in the last 0.15 s. `guarded` is `snatched` with the third player beside the hoop. " +
      "In `batted` the ball is lobbed on to another player's still bat, and in `deflected` on to a loose crate, after which it is streamed. " +
      "`Touched` is the throws with a `catch` or `hit`. The delay is the median from the first screen's basket to the event. Target: no throw differs on any screen.",
    head: ["Play", "Link", "Throws", "Touched", "Counted", "Seen by each", "Throws that differ", "Delay (ms)"],
    rows: rows.length > 0 ? [...rows, ["all", "", ...figures(all)]] : [],
  };
}

async function costs({ quick, only = "", trials = quick ? 3 : 15 }: BenchOptions): Promise<Table> {
  const cells = (Object.keys(LAYOUTS) as GoalCell["layout"][])
    .flatMap((layout) => LINKS.map((link) => ({ layout, link, trials })))
    .filter(({ layout, link }) => new RegExp(only).test(`${layout}/${link}`));
  const results = await bothWays<GoalCell, GoalThrow[]>(GOALS, cells);
  const bySeat = (key: "durationMs" | "hangMs") => (throws: GoalThrow[]) =>
    [0, 1, 2].map((i) => fixed(average(throws.map(({ sights }) => sights[i]![key])))).join(" / ");
  const columns = [
    bySeat("durationMs"),
    bySeat("hangMs"),
    (throws: GoalThrow[]) => fixed(average(throws.map(({ bytesPerS }) => bytesPerS)) / 1000, 2),
  ];
  return {
    title: "What goals cost a throw",
    method:
      `Simulated; means of ${trials} throws of 6 m, with plain zones in brackets. Three figures are the thrower's and two other players'. A ball hangs while it is drawn at under a tenth of its speed. ` +
      "Nobody is near the `lone hoop`, and two idle players stand within reach of the `guarded hoop`. One stands at the `moving hoop`, which is removed and added 20 times a second. " +
      "In the others the second player catches, and the third stands 1.5 m from the path. The throw enters the `goal area` 2 m before the catch, stays within the `whole court`, and crosses 6 edges of the `64 tiles`.",
    head: ["Zones", "Link", "Flight (ms)", "Hangs (ms)", "Down (KB/s)"],
    rows: cells.map(({ layout, link }, i) => [layout, link, ...columns.map((column) => beside(results[i]!, column))]),
  };
}

/** A cell is named `play/link` or `zones/link`. */
const benchmark: Benchmark = async (options) =>
  [await counts(options), await costs(options)].filter(({ rows }) => rows.length > 0);

export default benchmark;

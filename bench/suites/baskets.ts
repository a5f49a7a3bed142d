import { sum } from "simple-statistics";
import type { Benchmark, Table } from "../benchmark.ts";
import { inProcesses } from "../pool.ts";
import { type Basket, type BasketCell, PLAYS } from "../throws/baskets.ts";
import { fixed, middle } from "../throws/sheet.ts";

const CELLS = new URL("../throws/baskets.ts", import.meta.url);
const LINKS = ["clean", "wifi-congested", "3g"] as const;

function figures(baskets: Basket[]): Table["rows"][number] {
  const count = (test: (basket: Basket) => boolean): number => baskets.filter(test).length;
  return [
    baskets.length,
    count(({ touched }) => touched),
    sum(baskets.map(({ counted }) => counted)),
    [0, 1, 2].map((i) => sum(baskets.map(({ seen }) => seen[i]!))).join(", "),
    count(({ counted, seen }) => seen.some((times) => times !== counted)),
    fixed(middle(baskets.map(({ delayMs }) => delayMs))),
  ];
}

/** A cell is named `play/link`. */
const benchmark: Benchmark = async ({ quick, only = "", trials = quick ? 5 : 84 }) => {
  const cells = PLAYS.flatMap((play) => LINKS.map((link) => ({ play, link, trials }))).filter(({ play, link }) =>
    new RegExp(only).test(`${play}/${link}`),
  );
  const jobs = PLAYS.map((play) => cells.filter((cell) => cell.play === play));
  const results = (await inProcesses<BasketCell[], Basket[][]>(CELLS, jobs)).flat();
  const rows = cells.map(({ play, link }, i) => [play, link, ...figures(results[i]!)]);
  return [
    {
      title: "Baskets that the room counts, against those that the players saw",
      method:
        "Simulated, in virtual time, with three scripted players on the same preset. A 24 cm ball is thrown 4 m at a 46 cm hoop with a rim and a backboard. " +
        "The room counts `enter` on a zone 1 mm thick inside the net, and each player's count is how often their drawn frames cross that sheet. " +
        "In `caught` a still hand waits beside the path, 0.15 s before the hoop. In `batted` the ball is lobbed on to another player's still bat, and in `deflected` on to a loose crate, after which it is streamed. " +
        "`Touched` is the throws with a `catch` or `hit`. The delay is the median from the first screen's basket to the event. Target: no throw differs on any screen.",
      head: ["Play", "Link", "Throws", "Touched", "Counted", "Seen by each", "Throws that differ", "Delay (ms)"],
      rows: [...rows, ["all", "", ...figures(results.flat())]],
    },
  ];
};

export default benchmark;

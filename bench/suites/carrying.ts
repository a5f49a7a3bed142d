import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { type Cell, fastSpeeds, type Job, LETTING_GO, PACES_MPS, PARTING_MPS, PUSH } from "../carry/cell.ts";
import { CRATE } from "../carry/crate.ts";
import { inProcesses } from "../pool.ts";
import { releaseFolder } from "../release.ts";
import { BUILDS } from "../throws/library.ts";

/** A task, a body, seat 2's delay each way at 30% loss, and the trials on a clean link and on that one. */
type Row = [
  task: Job["task"],
  cargo: Job["cargo"],
  delayMs: number,
  cleanTrials: number,
  trials: number,
  note?: string,
];
type Measure = [name: string, of: (cell: Cell, clean: Cell) => string];

interface Sheet {
  title: string;
  method: string;
  rows: Row[];
  measures: Measure[];
}

const BODIES = { ring: "Ring", crate: "Crate", endways: "Crate, endways", stretcher: "Stretcher" };

/** A mean of no trials is not a positive number. */
const figure = (value: number, digits: number): string => (value > 0 ? value.toFixed(digits) : "none");
const cm = (valueM: number): string => (100 * valueM).toFixed(1);
const both =
  (of: (cell: Cell) => string): Measure[1] =>
  (cell, clean) =>
    `${of(cell)} (${of(clean)})`;

const FINISH: Measure = ["Finish", both(({ done, trials }) => `${done} of ${trials}`)];
const TIME: Measure = [
  "Time, to clean",
  (cell, clean) => `${figure(cell.doneS / clean.doneS, 2)} (${figure(clean.doneS, 1)} s)`,
];
const OUT_OF_LINE: Measure = ["Out of line (cm)", both(({ outOfLineM }) => cm(outOfLineM))];
const APART: Measure = ["Views apart (cm)", ({ apartM }) => cm(apartM)];
const JUMPS: Measure = ["Force jumps (mm)", both(({ joltM }) => figure(1000 * joltM, 2))];

/** The mean pull on one partner from one time to another, as a share of what it comes to on a clean link. */
function felt(partner: number, fromMs: number, toMs: number): Measure[1] {
  const mean = ({ pullsM }: Cell, fromMs: number, toMs: number): number => {
    const pulls = pullsM[partner]!.slice(fromMs / FRAME_MS, toMs / FRAME_MS);
    return pulls.reduce((sum, pullM) => sum + pullM, 0) / pulls.length;
  };
  return (cell, clean) => `${figure((100 * mean(cell, fromMs, toMs)) / mean(clean, 1000, 2000), 0)}%`;
}

/** The pushed hand notices a quarter of the pull that a rigid link would give it, which is half of the push. */
function noticedMs({ pullsM }: Cell): string {
  const frame = pullsM[1]!.findIndex((pullM) => pullM > PUSH.distanceM / 8);
  return frame < 0 ? "never" : figure(frame * FRAME_MS, 0);
}

function droppedAfterS({ lastedS, dropped, trials }: Cell): string {
  if (dropped < trials) return "never";
  return lastedS < LETTING_GO.atS ? "fell on the way" : figure(lastedS - LETTING_GO.atS, 2);
}

const speeds = fastSpeeds();

const SHEETS: Sheet[] = [
  {
    title: "A follower",
    method:
      "Simulated, in a plain room that mounts the plugins. The partners react 200 ms late, have neither of the ring bots' fitted penalties, and were settled on a clean link and under reference. " +
      "Seat 2 has 30% loss in bursts, on a datagram link, and the partners change seats in each trial. Figures in brackets are for a clean link. " +
      `Here one leads from pole to pole at about ${100 * PACES_MPS.slow} cm/s, and the other goes only by the force. A trial ends at its first drop, or after 60 s, and times are of those that finish. ` +
      "Out of line is the 95th percentile of the gap between the real hands, and views apart is that of the gap between the two drawn bodies. " +
      "Force jumps are the RMS change between frames, as a stretch of the hand's spring. Target for the ring: 95% finish, in 1.5 times the clean time, at most 10 cm out of line.",
    rows: [["follow", "ring", 400, 10, 20]],
    measures: [FINISH, TIME, OUT_OF_LINE, APART, JUMPS],
  },
  {
    title: "A brisk leader, and other bodies",
    method:
      `The same at about ${100 * PACES_MPS.brisk} cm/s. The crate is a user's \`Load\`: ${CRATE.massKg} kg and ${200 * CRATE.halfM} cm wide, squeezed between two palms. ` +
      "Endways, it goes along the line of the squeeze, and out of line counts only the gap across that. The stretcher is 1.6 m long, has the library's own handles, and goes lengthwise.",
    rows: [
      ["brisk", "ring", 400, 4, 10],
      ["brisk", "crate", 400, 4, 6],
      ["brisk", "endways", 400, 4, 6],
      ["brisk", "stretcher", 400, 4, 6],
    ],
    measures: [FINISH, TIME, OUT_OF_LINE, APART, JUMPS],
  },
  {
    title: "A sudden stop",
    method:
      `Both set off at ${Math.min(...speeds).toFixed(2)} to ${Math.max(...speeds).toFixed(2)} m/s, the fastest speeds of the baton in a hand-over that Khanna, Björkman and Smith 2023 recorded. ` +
      "One stops without warning, and the other stops on feeling held back. The strongest pull is a stretch of the hand's spring. Target for the ring: half the drops of reference.",
    rows: [
      ["stop", "ring", 200, 6, 20],
      ["stop", "crate", 200, 4, 10],
      ["stop", "endways", 200, 4, 10],
      ["stop", "stretcher", 200, 2, 6],
    ],
    measures: [
      ["Drops", both(({ dropped, trials }) => `${dropped} of ${trials}`)],
      ["Strongest pull (cm)", both(({ peakM }) => cm(peakM))],
      OUT_OF_LINE,
      APART,
      JUMPS,
    ],
  },
  {
    title: "Two who disagree",
    method: "Both go 1 m, but one wants to go 30 cm higher. Each gives way only to the force, at a rate of their own.",
    rows: [["disagree", "ring", 400, 4, 10]],
    measures: [FINISH, TIME, OUT_OF_LINE, APART, JUMPS],
  },
  {
    title: "How well a push is felt",
    method:
      `One moves a braced hand by ${100 * PUSH.distanceM} cm in ${PUSH.forS} s, and the other keeps still. A push is noticed at a quarter of its full force. ` +
      "The shares are of the force on a clean link: for the pushed hand 1 to 2 s after the start, and for the pusher in the 0.2 s after the push.",
    rows: [
      ["push", "ring", 200, 2, 4],
      ["push", "ring", 400, 2, 4],
      ["push", "crate", 400, 2, 2],
    ],
    measures: [
      ["Noticed after (ms)", both(noticedMs)],
      ["The pushed feels", felt(1, 1000, 2000)],
      ["The pusher feels at once", felt(0, 200, 400)],
    ],
  },
  {
    title: "Pulling apart",
    method: `What a coupling that gives costs. One keeps still, and the other moves out of line at ${100 * PARTING_MPS} cm/s until the server drops the body.`,
    rows: [
      ["part", "ring", 400, 2, 2],
      ["part", "stretcher", 400, 2, 2],
    ],
    measures: [["Gap at the drop (cm)", both(({ lastedS }) => cm(lastedS * PARTING_MPS))]],
  },
  {
    title: "Letting go",
    method:
      `What a squeeze that gives costs. Both carry the crate at ${100 * PACES_MPS.brisk} cm/s. As they stop, or ${LETTING_GO.pauseS} s later, one hand or both open the squeeze by ${100 * LETTING_GO.distanceM} cm in ${LETTING_GO.forS} s. ` +
      "Endways, the one hand is in front, and looks just like a leader who has not heard of the stop. The time runs from the start of the opening until the server drops the crate.",
    rows: [
      ["letGo", "crate", 400, 2, 2, "one at once"],
      ["letGo", "endways", 400, 2, 6, "one at once"],
      ["letGoBoth", "endways", 400, 2, 6, "both at once"],
      ["letGoLater", "endways", 400, 2, 2, "one later"],
    ],
    measures: [["Dropped after (s)", both(droppedAfterS)]],
  },
];

const benchmark: Benchmark = async ({ quick, only = "", trials: given }) => {
  releaseFolder();
  const sheets = SHEETS.map((sheet) => ({
    ...sheet,
    rows: sheet.rows.filter(([task, cargo]) => new RegExp(only).test(`${task} ${cargo}`)),
  })).filter(({ rows }) => rows.length > 0);
  const rows = sheets.flatMap((sheet) => sheet.rows);
  const count = (trials: number): number => given ?? (quick ? 1 : trials);
  const jobs = rows.flatMap(([task, cargo, delayMs, cleanTrials, trials]): Job[] => [
    { task, cargo, link: {}, trials: count(cleanTrials) },
    {
      task,
      cargo,
      link: { delayMs, loss: { rate: 0.3, burstMs: 60.18, recovery: "redundant" } },
      trials: count(trials),
    },
  ]);
  const cells = await inProcesses<object, Cell[]>(
    new URL("../carry/cell.ts", import.meta.url),
    BUILDS.map((build) => ({ build, jobs })),
    BUILDS.length,
  );
  return sheets.map(({ title, method, measures, rows: own }): Table => ({
    title,
    method,
    head: ["Body, and delay each way", "Netcode", ...measures.map(([name]) => name)],
    rows: own.flatMap((row) =>
      BUILDS.map((build, i) => {
        const [clean, cell] = cells[i]!.slice(2 * rows.indexOf(row));
        return [
          i === 0 ? [BODIES[row[1]], row[5], `${row[2]} ms`].filter(Boolean).join(", ") : "",
          build,
          ...measures.map(([, of]) => of(cell!, clean!)),
        ];
      }),
    ),
  }));
};

export default benchmark;

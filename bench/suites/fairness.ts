import { SCORED } from "../../gamekit/room/scored.ts";
import { meanInterval } from "../../study/stats/index.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { duel, type Duel, type Outcome } from "../fairness/play.ts";

const up = (delayMs: number): Duel["link"] => ({ up: { delayMs } });
const down = (delayMs: number): Duel["link"] => ({ down: { delayMs } });
const BOTH = { delayMs: 200 };

const GAMES = {
  own: { game: "balloon", reference: "local-lag" },
  cubes: { game: "cubes", reference: "server-ordering" },
  shared: { game: "balloon", rules: { shared: true }, reference: "local-lag" },
};
type Game = (typeof GAMES)[keyof typeof GAMES];

function interval(values: number[], digits: number, unit = ""): string {
  const { mean, ci95 } = meanInterval(values);
  return `${mean.toFixed(digits)} ± ${(ci95[1] - mean).toFixed(digits)}${unit}`;
}
const total = ({ better, worse }: Outcome): number => better + worse;
const share = (outcomes: Outcome[]): string =>
  interval(
    outcomes.map((one) => one.worse / (total(one) || 1)),
    2,
  );
const lag = (outcomes: Outcome[]): string =>
  interval(
    outcomes.map(({ lagMs }) => lagMs),
    0,
    " ms",
  );
/** Each seed against what both players scored with that seed on clean links. */
const against = (outcomes: Outcome[], clean: Outcome[], of: (outcome: Outcome) => number): string =>
  interval(
    outcomes.map((one, i) => (100 * of(one)) / total(clean[i]!)),
    0,
    "%",
  );

const benchmark: Benchmark = async ({ quick }) => {
  const [many, few] = quick ? [2, 2] : [6, 3];
  type Play = (link: Duel["link"], more?: Pick<Duel, "skill" | "bothSeats">) => Promise<Outcome[]>;
  type Cells = (play: Play, clean: Outcome[]) => Promise<string[]>;

  /** `reference` comes first, and stands for the scheme that it uses. */
  async function rows({ reference, ...game }: Game, cells: Cells): Promise<string[][]> {
    const schemes = SCORED.otherSchemes.toSorted((a, b) => Number(b === reference) - Number(a === reference));
    const made: string[][] = [];
    const clean = await duel({ ...game, netcode: "reference", link: {}, seeds: few });
    for (const scheme of quick ? schemes.slice(0, 1) : schemes) {
      const play: Play = (link, more) => duel({ ...game, netcode: "reference", scheme, link, seeds: few, ...more });
      made.push([scheme === reference ? `\`reference\` (${scheme})` : scheme, ...(await cells(play, clean))]);
    }
    const play: Play = (link, more) => duel({ ...game, link, seeds: many, ...more });
    return [...made, ["`adaptive`", ...(await cells(play, await play({})))]];
  }

  const own: Cells = async (play, clean) => {
    const slow = await play(up(500), { bothSeats: true });
    const kept = (["worse", "better"] as const).map((link) => against(slow, clean, (one) => 2 * one[link]));
    return [
      ...kept,
      interval(
        slow.map(({ better, worse }) => (100 * worse) / better),
        0,
        "%",
      ),
      lag(slow),
    ];
  };

  const raced: Cells = async (play, clean) => {
    const late: Outcome[][] = [];
    for (const link of [up(200), down(200), BOTH]) late.push(await play(link, { bothSeats: true }));
    const quicker = await play(BOTH, { skill: "quick" });
    return [...late.map(share), against(late[2]!, clean, total), share(quicker), lag(late[2]!)];
  };

  async function fit({ reference: _, ...game }: Game, link: Duel["link"]): Promise<Outcome[]> {
    return duel({ ...game, netcode: "reference", link, seeds: few, bothSeats: true });
  }

  const runs = `Simulated players, in 30 s trials: means with 95% intervals. Each scheme has ${few} seeds and is told the configured delays. \`adaptive\` has ${many}. Each seed is played from both seats, except with the quicker bot, so that the bots' luck falls on both links alike.`;
  const racing = async (title: string, game: Game, paper: string[][]): Promise<Table> => ({
    title,
    method: `${runs} One link is clean and the other has 200 ms of delay. Shares are those of the worse link, and 0.45-0.55 is fair. Local lag falls on the sender, so a delay down lags the player on the clean link. The last three columns have the delay both ways. Targets: at least 85% won in all, the quicker bot wins, and no lag.`,
    head: ["", "Share, up", "Share, down", "Share, both", "Won in all, of clean", "Share, 20% quicker", "Stylus lag"],
    rows: [...paper, ...(await rows(game, raced))],
  });
  const bursts = async (delayMs: number): Promise<string[]> => [
    `Own balloons, ${delayMs} ms of lag`,
    `${(12.26 - 0.015 * delayMs).toFixed(1)} bursts`,
    interval(
      (await fit(GAMES.own, up(delayMs))).map(({ worse }) => worse),
      1,
      " bursts",
    ),
  ];
  const cubes = async (delayMs: number, paper: string): Promise<string[]> => [
    `Cubes, ${delayMs} ms more delay down`,
    paper,
    `share ${share(await fit(GAMES.cubes, down(delayMs)))}`,
  ];

  return [
    {
      title: "The bots against the papers' players",
      method: `The bots were fitted on \`reference\`, and are the same in every table. ${few} seeds, each played from both seats.`,
      head: ["Condition", "People, in the paper", "Bots, on `reference`"],
      rows: [
        ...[await bursts(0), await bursts(250), await bursts(500)],
        ...[await cubes(20, "share about 0.5"), await cubes(40, "starts to fall"), await cubes(100, "unfair")],
      ],
    },
    {
      title: "Own balloons, with 500 ms of difference",
      method: `${runs} One link is clean and the other has 500 ms of delay up, as in the paper. Targets: at least 95% of the bursts, scores within 5%, and no lag. A player's own balloons need no word from the server, so every scheme that holds no input does as well here.`,
      head: ["", "Bursts at 500 ms, of clean", "The other's, of clean", "Worse score, of better", "Stylus lag"],
      rows: [["Sithu et al. 2015", "39%", "", "unfair beyond 75 ms", "500 ms"], ...(await rows(GAMES.own, own))],
    },
    await racing("Cubes", GAMES.cubes, [["Ishibashi and Kaneoka", "", "unfair beyond 30-40 ms", "", "", "", "none"]]),
    await racing("Shared balloons", GAMES.shared, []),
  ];
};

export default benchmark;

import { REACTION_MS } from "../../gamekit/bots/bot.ts";
import { SCORED } from "../../gamekit/room/scored.ts";
import type { Link } from "../../impairment/index.ts";
import type { Scheme } from "../../netcode/policies/index.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import type { Conduct } from "../fairness/conduct.ts";
import {
  type Figure,
  figure,
  inVain,
  misjudged,
  ofClean,
  overturned,
  share,
  travelledToLose,
  unrewarded,
  wait,
} from "../fairness/figures.ts";
import type { Duel, Outcome } from "../fairness/play.ts";
import { Schedule } from "../fairness/schedule.ts";

const up = (delayMs: number): Link => ({ up: { delayMs } });
const down = (delayMs: number): Link => ({ down: { delayMs } });
const BOTH = { delayMs: 200 };

type Game = Pick<Duel, "game" | "rules"> & { title: string; reference: Scheme };
const OWN: Game = { title: "Own balloons", game: "balloon", reference: "local-lag" };
const CUBES: Game = { title: "Cubes", game: "cubes", reference: "server-ordering" };
const SHARED: Game = { title: "Shared balloons", game: "balloon", rules: { shared: true }, reference: "local-lag" };

type Contender = Scheme | "adaptive";
/** The other schemes that make up for a slow link in full, whichever way it is slow. */
const FAIR: Contender[] = ["group-sync", "delta-causality"];

/** One scheme's trials of a game: on clean links, and with 200 ms down, or both ways. */
interface Runs {
  scheme: Contender;
  clean: Outcome[];
  down: Outcome[];
  both: Outcome[];
}

interface Measure {
  name: string;
  of(runs: Runs): Figure;
  /** How far a value is from the ideal. */
  badness(value: number): number;
}
const uneven = (value: number): number => Math.abs(value - 0.5);
const MEASURES: Measure[] = [
  { name: "Share, down", of: (runs) => share(runs.down), badness: uneven },
  { name: "Share, both", of: ({ both }) => share(both), badness: uneven },
  { name: "Pace", of: ({ both, clean }) => ofClean(both, clean, ({ total }) => total), badness: (value) => -value },
  { name: "Own lag", of: ({ both }) => figure(both, (one) => one.cubeLagMs || one.lagMs, " ms"), badness: Number },
  { name: "Scores nothing", of: ({ both }) => unrewarded(both), badness: Number },
  { name: "Verdict", of: ({ both }) => wait(both, "verdictMs"), badness: Number },
];

const HARDER: Record<string, Pick<Duel, "link" | "between" | "skill">> = {
  "200 ms up": { link: up(200) },
  "200 ms, jitter of 50 ms": { link: { ...BOTH, jitterMs: 50 } },
  "200 ms, 20% quicker": { link: BOTH, skill: "quick" },
  "Three: 0, 100, 200 ms": { link: BOTH, between: [{ delayMs: 100 }] },
  "Four: 0, 50, 100, 200 ms": { link: BOTH, between: [{ delayMs: 50 }, { delayMs: 100 }] },
};

/** Names the best of `others` in a measure, and says how `adaptive` stands against it. */
function againstBest({ of, badness }: Measure, ours: Runs, others: Runs[]): string {
  const best = others.reduce((a, b) => (badness(of(b).mean) < badness(of(a).mean) ? b : a));
  const [our, their] = [of(ours), of(best)];
  const standing = our.overlaps(their) ? "level" : badness(our.mean) < badness(their.mean) ? "ahead" : "behind";
  return `${their}, ${best.scheme}: we are **${standing}**`;
}

/** Each table first adds its duels to the schedule, and returns what writes it once they are played. */
const benchmark: Benchmark = async ({ quick }) => {
  const [many, some, few] = quick ? [2, 2, 2] : [12, 6, 3];
  const schedule = new Schedule();
  const play = ({ game, rules }: Game, scheme: Contender, more: Pick<Duel, "link"> & Partial<Duel>): Outcome[] => {
    const netcode = scheme === "adaptive" ? {} : ({ netcode: "reference", scheme } as const);
    return schedule.add({ game, rules, ...netcode, seeds: few, everySeat: true, ...more });
  };
  const seedsOf = (scheme: Contender): number => (scheme === "adaptive" ? many : few);
  const cleanOf = (game: Game, scheme: Contender): Outcome[] =>
    play(game, scheme === "adaptive" ? scheme : game.reference, { link: {}, seeds: seedsOf(scheme), everySeat: false });
  const nameOf = ({ reference }: Game, scheme: Contender): string =>
    scheme === reference ? `\`reference\` (${scheme})` : scheme === "adaptive" ? "`adaptive`" : scheme;

  const aloneOf = (game: Game, lead: Conduct[]): Outcome[] =>
    play(game, "adaptive", { link: BOTH, seeds: many, conducts: [lead, ["abstain"]] });

  const races = [CUBES, SHARED].map((game) => {
    const runsOf = (scheme: Contender): Runs => ({
      scheme,
      clean: cleanOf(game, scheme),
      down: play(game, scheme, { link: down(200) }),
      both: play(game, scheme, { link: BOTH, seeds: seedsOf(scheme) }),
    });
    return {
      game,
      alone: aloneOf(game, []),
      ours: runsOf("adaptive"),
      others: (quick ? FAIR.slice(0, 1) : SCORED.otherSchemes).map(runsOf),
    };
  });

  const headline = (): Table => ({
    title: "Against the best other scheme",
    method: [
      `Two simulated players, fitted on \`reference\`, in 30 s trials. One link is clean, and the other has 200 ms of delay both ways, or only down. Figures are means over ${few} seeds (${many} for \`adaptive\` with the delay both ways) with 95% intervals, and "level" means that the intervals overlap. Each seed is played from every seat. The other schemes are told the configured delays. The fair ones are ${FAIR.join(" and ")}.`,
      "**Share** is the worse link's part of the points, and 0.45-0.55 is fair. **Pace** is the points won in all, against clean links. **Own lag** is how far one's cube, its spring included, or one's stylus is drawn behind the hand. **Scores nothing** is the part of what players reach that goes to someone else, and **verdict** is the time from reaching it until the screen says won or lost. Where the server moves the cubes both are 0, since the cube itself comes late.",
    ].join("\n\n"),
    head: ["", "`adaptive`", "Best other", "Best other that is fair", "What ours costs"],
    rows: races.flatMap(({ game, ours, others, alone }) =>
      MEASURES.map((measure) => [
        `${game.title}: ${measure.name.toLowerCase()}`,
        `${measure.of(ours)}`,
        againstBest(measure, ours, others),
        againstBest(
          measure,
          ours,
          others.filter(({ scheme }) => FAIR.includes(scheme)),
        ),
        ["Pace", "Own lag"].includes(measure.name)
          ? `${unrewarded(ours.both).mean.toFixed()}% scores nothing; ${wait(ours.both, "verdictMs").mean.toFixed()} ms to a verdict`
          : measure.name === "Scores nothing" || measure.name === "Verdict"
            ? `Goes to the second: ${misjudged(alone).percent}% of rounds`
            : "",
      ]),
    ),
  });

  const verdicts = (): Table => ({
    title: "The wait for a verdict",
    method:
      "The same trials under `adaptive`. A screen gives an [early verdict](sync.md#early-verdicts) where it can, and the point comes with the server's word. News takes 200 ms from one player to the other.",
    head: ["", "Verdict", "Server's word", "Overturned"],
    rows: races.flatMap(({ game, ours: { both } }) =>
      Object.entries({ "clean link": 0, "200 ms link": 1, "both players": undefined }).map(([name, link]) => [
        `${game.title}, ${name}`,
        `${wait(both, "verdictMs", link)}`,
        `${wait(both, "settledMs", link)}`,
        link === undefined ? overturned(both) : "",
      ]),
    ),
  });

  function rightOfWay({ game, ours }: (typeof races)[number]): () => Table {
    const LEADS: Conduct[][] = quick ? [["no lead"]] : [["no lead"], ["half lead"]];
    const led = (lead: Conduct[], worst: Conduct[] = [], more?: Partial<Duel>): Outcome[] =>
      play(game, "adaptive", { link: BOTH, seeds: many, conducts: [[...lead, ...worst], lead], ...more });
    const columns = [ours.clean, ...LEADS.map((lead) => led(lead)), ours.both];
    const alone = [...LEADS, []].map((lead) => aloneOf(game, lead));
    const quicker = { skill: "quick", seeds: some };
    const shares: Record<string, (Outcome[] | undefined)[]> = quick
      ? {}
      : {
          "Share of a bot that is 20% quicker": [
            led([], [], { ...quicker, link: {} }),
            led(["no lead"], [], quicker),
            undefined,
            led([], [], quicker),
          ],
          "Share of a client that feints": [undefined, undefined, undefined, led([], ["feint"], { seeds: some })],
          "Share of a client that feints and lies": [
            undefined,
            led(["no lead"], ["lie"], { seeds: some }),
            undefined,
            led([], ["feint", "lie"], { seeds: some }),
          ],
        };
    const measures: Record<string, (outcomes: Outcome[]) => Figure> = {
      "Scores nothing": unrewarded,
      "The same, with those told too late to stop": inVain,
      Verdict: (outcomes) => wait(outcomes, "verdictMs"),
      "Points in all": (outcomes) => figure(outcomes, ({ total }) => total, "", 1),
      "Travelled in a lost round": travelledToLose,
    };
    return () => ({
      title: `${game.title}: what right of way gains and costs`,
      method:
        game === CUBES
          ? `[Right of way](sync.md#right-of-way) at 200 ms, over ${many} seeds (${some} for the shares). **Too late to stop** adds those who get to where the thing was within ${REACTION_MS} ms of its going, as they do on clean links too. For **goes to the second**, each bot plays the same rounds to the end, and their judged times and arrivals are compared. A **feint** asks for the right of way as soon as the player is near, on course or not, and a **lie** takes 70 ms off each time. The bots' strokes are straight and free of tracking noise, so people may be foreseen less well.`
          : "The same method.",
      head: ["", "Clean links", ...LEADS.map(([name]) => `With ${name}`), "`adaptive`"],
      rows: [
        ...Object.entries(measures).map(([name, of]) => [name, ...columns.map((outcomes) => `${of(outcomes)}`)]),
        [
          "Goes to the second to arrive",
          "",
          ...alone
            .map(misjudged)
            .map(
              ({ percent, rounds, meanMs, mostMs }) => `${percent}% of ${rounds}, by ${meanMs} ms (at most ${mostMs})`,
            ),
        ],
        ...Object.entries(shares).map(([name, row]) => [name, ...row.map((one) => (one ? `${share(one)}` : ""))]),
      ],
    });
  }

  const everyScheme = races.map(({ game, ours, others }) => (): Table => ({
    title: `${game.title}, under every scheme`,
    method: "The same trials. Local lag falls on the sender, so a delay down lags the player on the clean link.",
    head: ["", ...MEASURES.map(({ name }) => name)],
    rows: [...others, ours].map((runs) => [nameOf(game, runs.scheme), ...MEASURES.map(({ of }) => `${of(runs)}`)]),
  }));

  function harder(): () => Table {
    const rows = races.flatMap(({ game }) =>
      Object.entries(HARDER)
        .filter(([, { between }]) => !between || (game === CUBES && !quick))
        .flatMap(([name, condition]) =>
          (["group-sync", "adaptive"] as const).map((scheme) => ({
            names: [`${game.title}. ${name}`, nameOf(game, scheme)],
            outcomes: play(game, scheme, condition),
          })),
        ),
    );
    return () => ({
      title: "Jitter, skill, and three or four players",
      method: `${few} seeds, each played with the links passed round every seat. Delays are both ways unless it says otherwise. An even share is 0.33 among three and 0.25 among four; the quicker bot, which is on the worse link, should have more. Balloon has only two seats.`,
      head: [
        "",
        "",
        "Share, worst link",
        "Share, clean link",
        "Points in all",
        "Scores nothing",
        "Verdict",
        "Overturned",
      ],
      rows: rows.map(({ names, outcomes }) => [
        ...names,
        ...[share(outcomes), share(outcomes, "better"), figure(outcomes, ({ total }) => total, "", 1)].map(String),
        ...[unrewarded(outcomes), wait(outcomes, "verdictMs"), overturned(outcomes)].map(String),
      ]),
    });
  }

  function own(): () => Table {
    const schemes: Contender[] = ["local-lag", "delta-causality", "bounded-causality", "skipping", "adaptive"];
    const rows = schemes.slice(quick ? -1 : 0).map((scheme) => ({
      scheme,
      clean: cleanOf(OWN, scheme),
      slow: play(OWN, scheme, { link: up(500) }),
    }));
    return () => ({
      title: "Own balloons, with 500 ms of difference",
      method: `${few} seeds, each played from both seats. One link is clean and the other has 500 ms of delay up, as in the paper. We are not ahead here: a player's own balloons need no word from the server, so a scheme that holds no input, such as skipping, does as well.`,
      head: ["", "Bursts at 500 ms, of clean", "The other's, of clean", "Worse score, of better", "Stylus lag"],
      rows: [
        ["Sithu et al. 2015", "39%", "", "unfair beyond 75 ms", "500 ms"],
        ...rows.map(({ scheme, clean, slow }) => [
          nameOf(OWN, scheme),
          ...(["worse", "better"] as const).map((link) => `${ofClean(slow, clean, (one) => 2 * one[link])}`),
          `${figure(slow, ({ better, worse }) => (100 * worse) / better, "%")}`,
          `${figure(slow, ({ lagMs }) => lagMs, " ms")}`,
        ]),
      ],
    });
  }

  function fit(): () => Table {
    const bursts = [0, 250, 500].map((ms) => ({ ms, outcomes: play(OWN, OWN.reference, { link: up(ms) }) }));
    const shares = Object.entries({ 20: "share about 0.5", 40: "starts to fall", 100: "unfair" }).map(
      ([ms, paper]) => ({
        names: [`Cubes, ${ms} ms more delay down`, paper],
        outcomes: play(CUBES, CUBES.reference, { link: down(Number(ms)) }),
      }),
    );
    return () => ({
      title: "The bots against the papers' players",
      method: `The bots were fitted on \`reference\`, and are the same in every table. ${few} seeds, each played from both seats.`,
      head: ["Condition", "People, in the paper", "Bots, on `reference`"],
      rows: [
        ...bursts.map(({ ms, outcomes }) => [
          `Own balloons, ${ms} ms of lag`,
          `${(12.26 - 0.015 * ms).toFixed(1)} bursts`,
          `${figure(outcomes, ({ worse }) => worse, " bursts", 1)}`,
        ]),
        ...shares.map(({ names, outcomes }) => [...names, `share ${share(outcomes)}`]),
      ],
    });
  }

  const tables = [headline, ...races.map(rightOfWay), verdicts, harder(), ...everyScheme, own(), fit()];
  await schedule.play();
  return tables.map((write) => write());
};

export default benchmark;

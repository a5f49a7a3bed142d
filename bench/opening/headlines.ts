// The results that open docs/benchmarks.md. Every figure is read from one of that page's own tables.
import { recorded } from "./tables.ts";

export interface Headline {
  /** The section that has the method. */
  section: string;
  measure: string;
  unit: string;
  /** Default: less is better. */
  moreIsBetter?: boolean;
  ours: number;
  /** Other schemes by name, among them the best that was measured. */
  others: Record<string, number>;
  /** What the result costs, and whether its baseline is fitted. */
  note: string;
}

const PAPER = "the paper's netcode";

const byName = (names: string[], of: (name: string) => number): Record<string, number> =>
  Object.fromEntries(names.map((name) => [name, of(name)]));

function throwing(page: string): Headline[] {
  const link = "fire-5, dedicated";
  const ghosts = recorded(page, "fire", "Ghost drops");
  const drops = recorded(page, "fire", "Drop rate");
  const flight = recorded(page, "fire", "What the cure costs");
  const bat = recorded(page, "throws", "A bat against a ball");
  const speed = recorded(page, "throws", "The speed of a flight");
  const fire = (of: (column: string) => number): Pick<Headline, "section" | "unit" | "ours" | "others"> => ({
    section: "fire",
    unit: "%",
    ours: of("adaptive"),
    others: { [PAPER]: of("reference"), "Colyseus's Predict": of("reference + Predict") },
  });
  const ghostPercent = (column: string): number => {
    const [seen, caught] = ghosts.numbers(link, column);
    return Math.round((100 * seen!) / caught!);
  };
  const depthCm = (build: string): number => Math.max(...bat.numbers(["swing-12-15", "150ms", build], "Depth (cm)"));
  return [
    {
      ...fire(ghostPercent),
      measure: "Catches seen as drops, 500 ms",
      note: `The thrower sees a ${flight.number("fire-1", "adaptive")} s flight take ${flight.number(link, "adaptive")} s`,
    },
    {
      ...fire((column) => drops.number(link, column)),
      measure: "Throws dropped, 500 ms with bursts",
      note: "The same slowed flight. **Fitted** bots",
    },
    {
      section: "throws",
      measure: "Ball drawn through a bat, 150 ms",
      unit: " cm",
      ours: depthCm("adaptive"),
      others: { [PAPER]: depthCm("reference") },
      note: `At 100 ms one's own throw slows to ${speed.number(["triangle", "100ms", "adaptive"], "Slowest afar")}%, and more near its end`,
    },
  ];
}

function moving(page: string): Headline[] {
  const hands = recorded(page, "motion", "A drawn hand, by link");
  const [ours, interpolated, geckos] = hands.numbers("30ms", "Mean (cm)");
  const loss = recorded(page, "datagrams", "Motion and throws at 5% loss");
  const release = "From a release until another client draws it";
  const cpu = recorded(page, "datagrams", "The server's cost").number("CPU ms for each room-second", "Ratio");
  return [
    {
      section: "motion",
      measure: "A remote hand's error, 30 ms",
      unit: " cm",
      ours: ours!,
      others: { "0.1.0's interpolation": interpolated!, "geckos.io": geckos! },
      note: `A hand that stops dead overshoots by ${hands.number("30ms", "Overshoot (cm)")} cm`,
    },
    {
      section: "datagrams",
      measure: "A throw's p99 delay, 5% real loss",
      unit: " ms",
      ours: loss.number(release, "Datagrams"),
      others: { "WebSocket alone": loss.number(release, "WebSocket") },
      note: `It needs \`datagrams\`, and ${cpu} times the server's CPU`,
    },
  ];
}

function carrying(page: string): Headline[] {
  const slowdown = (title: string, netcode: string): number =>
    recorded(page, "ring", title).numbers("30% loss, tcp, 50 ms", netcode)[1]!;
  const unfitted = (netcode: string): number => slowdown("Completion time without", netcode);
  return [
    {
      section: "ring",
      measure: "Ring's slowdown, 30% loss on TCP",
      unit: "x",
      ours: slowdown("Completion time\n", "adaptive"),
      others: { [PAPER]: slowdown("Completion time\n", "reference") },
      note: `The force is softer. **Fitted** bots: without their rule, ${unfitted("adaptive")}x against ${unfitted("reference")}x`,
    },
  ];
}

function contests(page: string): Headline[] {
  const pace = (game: string, measure: string): Headline => {
    const table = recorded(page, "fairness", `${game}, under every scheme`);
    // A scheme is called unfair only where a share's whole interval lies outside 0.45 to 0.55.
    const isFair = (name: string): boolean =>
      ["Share, down", "Share, both"]
        .map((column) => table.numbers(name, column))
        .every(([share, margin]) => Math.abs(share! - 0.5) - margin! <= 0.05);
    const ours = (column: string): number => table.number("adaptive", column);
    const paceOf = (name: string): number => table.number(name, "Pace");
    const quickest = table
      .names()
      .filter((name) => name !== "adaptive")
      .sort((a, b) => paceOf(b) - paceOf(a));
    const fair = quickest.find(isFair);
    const label = (name: string): string => name.replace(/.*\((.*)\)/, "$1") + (isFair(name) ? "" : " (unfair)");
    const costs = recorded(page, "fairness", `${game}: what right of way gains and costs`);
    const secondPercent = costs.number("Goes to the second to arrive", "adaptive");
    const against = fair && fair !== quickest[0] ? `The best fair scheme has ${paceOf(fair)}%. ` : "";
    return {
      section: "fairness",
      measure,
      unit: "%",
      moreIsBetter: true,
      ours: ours("Pace"),
      others: Object.fromEntries([quickest[0]!, ...(fair ? [fair] : [])].map((name) => [label(name), paceOf(name)])),
      note: `${against}Of what is reached, ${ours("Scores nothing")}% scores nothing, and ${secondPercent}% of rounds go to the second to arrive. **Fitted** bots`,
    };
  };
  return [pace("Cubes", "Cubes' pace, 200 ms"), pace("Shared balloons", "Shared balloons' pace, 200 ms")];
}

function racing(page: string): Headline[] {
  const laps = recorded(page, "race", "Lap times");
  const cars = recorded(page, "race", "Where cars are drawn");
  const lapS = (scheme: string): number => laps.number(["race-200", scheme], "Mean lap (s)");
  const errorCm = (scheme: string): number => cars.number(["average", "100 + 100", scheme], "Rival, mean");
  const others = laps.names("race-200").filter((scheme) => scheme !== "hybrid");
  return [
    {
      section: "race",
      measure: "A lap, 200 ms",
      unit: " s",
      ours: lapS("hybrid"),
      others: byName(others, lapS),
      note: `Input is briefly held. The paper's netcode takes ${lapS("static-delay")} s, with **fitted** bots`,
    },
    {
      section: "race",
      measure: "A rival car's error, 200 ms",
      unit: " cm",
      ours: errorCm("hybrid"),
      others: byName(others, errorCm),
      note: `The best holds input for the whole delay. Dead reckoning errs by ${errorCm("dead-reckoning")} cm`,
    },
  ];
}

function serving(page: string): Headline[] {
  const [ours, , stock] = recorded(page, "crowd", "100 players").numbers("40", "Down (KB/s)");
  const far = (column: string): number =>
    recorded(page, "crowd", "What the tiers cost").number(["40", "Third"], column);
  const fire = recorded(page, "cost", "The fire room and stock Colyseus");
  return [
    {
      section: "crowd",
      measure: "Bytes down, 100 players",
      unit: " KB/s",
      ours: ours!,
      others: { "stock Colyseus": stock! },
      note: `The farthest ${far("Avatars (%)")}% of players are drawn ${far("Mean (cm)")} cm off`,
    },
    {
      section: "cost",
      measure: "Server CPU, a room of three",
      unit: " ms/s",
      ours: fire.number("Lagroom", "CPU (ms)"),
      others: {
        "plain Colyseus": fire.number("Plain stock", "CPU (ms)"),
        "compact Colyseus": fire.number("Compact stock", "CPU (ms)"),
      },
      note: `A room takes ${fire.number("Lagroom", "Memory (MB)")} MB, against ${fire.number("Plain stock", "Memory (MB)")} MB`,
    },
  ];
}

export const headlinesOf = (page: string): Headline[] =>
  [throwing, moving, carrying, contests, racing, serving].flatMap((read) => read(page));

// The tables about bats, and about the cost of a frame.
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import type { Cost } from "./cost.ts";
import type { Swing } from "./hits.ts";
import { average, count, fixed, hundredths, middle, most, type Sheet } from "./sheet.ts";
import { MOST_RETURNS, type Rally, SWING_SCENES } from "./strikes.ts";

const hitsOf = (swings: Swing[]): Swing[] => swings.filter(({ hit }) => hit);
const everywhere = ({ returned }: Swing): boolean => returned.every(Boolean);
const returnsOf = (swings: Swing[]): Swing[] => hitsOf(swings).filter(everywhere);

const hits: Sheet<Swing> = {
  name: "hits",
  title: "A bat against a ball",
  method:
    "The bat is 20 cm square and 2 cm thick, and the ball 4 cm across. A scene names the bat's speed and then the ball's, in m/s. A hit is a swing in which the ball's course met the bat's face on the striker's screen. " +
    "Depth is the farthest that a returned ball's centre was drawn behind the face, for pitcher, striker and onlooker. Target: 99% of hits are returns on every screen, and no depth is over 5 cm. A row also fails if under 90% of its swings hit.",
  game: "swing",
  scenes: Object.keys(SWING_SCENES),
  links: ["0ms", "30ms", "100ms", "150ms", "rough"],
  trials: 100,
  columns: {
    Hits: (swings) => count(swings, ({ hit }) => hit),
    "Returns for the striker": (swings) => count(hitsOf(swings), ({ returned }) => returned[1]!),
    "On every screen": (swings) => count(hitsOf(swings), everywhere),
    "Depth (cm)": (swings) =>
      [0, 1, 2].map((i) => hundredths(most(returnsOf(swings).map(({ throughM }) => throughM[i]!)))).join(" / "),
    "Speed off the bat (% of true)": (swings) => hundredths(middle(returnsOf(swings).map(({ speed }) => speed))),
  },
  met: (swings) =>
    hitsOf(swings).length >= 0.9 * swings.length &&
    returnsOf(swings).length >= 0.99 * hitsOf(swings).length &&
    most(hitsOf(swings).flatMap(({ throughM }) => throughM)) <= 0.05,
};

const lengthOf = (rallies: Rally[]): number => average(rallies.map(({ returns }) => returns));

const rally: Sheet<Rally> = {
  name: "rally",
  title: "A rally between two bots",
  method:
    `Two bots lob a ball over a table without a net, for up to ${MOST_RETURNS} returns, and misplace the bat by 3.5 cm (SD). A return counts if it crosses the middle on both screens. ` +
    "Target: at 100 ms, at least 90% of the clean link's mean. A row also fails if that mean is under 5, since the ratio then says nothing.",
  game: "rally",
  scenes: ["table"],
  links: ["0ms", "30ms", "100ms", "150ms"],
  trials: 40,
  baseline: () => ({ link: "0ms" }),
  columns: {
    Returns: (rallies) => fixed(lengthOf(rallies), 1),
    "Of a clean link's (%)": (rallies, clean) => hundredths(lengthOf(rallies) / lengthOf(clean)),
    "Between returns (ms)": (rallies) => fixed(average(rallies.map(({ strokeMs }) => strokeMs))),
  },
  met: (rallies, clean, { link }) =>
    link === "100ms" ? lengthOf(clean) >= 5 && lengthOf(rallies) >= 0.9 * lengthOf(clean) : undefined,
};

const usualMs = (costs: Cost[], whose: keyof Cost): number => middle(costs.map((cost) => cost[whose]));
const worst = (whose: keyof Cost) => (costs: Cost[]) =>
  `${fixed(usualMs(costs, whose), 2)} (${fixed(costs[0]![whose], 2)})`;

const frames: Sheet<Cost> = {
  name: "frames",
  title: "The worst frame among many boxes (ms)",
  method:
    "A scene names the act and the number of boxes. A frame's processor time includes the messages that came before it. Figures are the median over trials of each one's worst frame, and in brackets the first trial's. " +
    "Quiet is the watcher's worst frame after the act is over. Target: the actor's is at most twice a bare floor's, and the watcher's at most twice quiet; both are under 3.5 ms, in the first trial too.",
  game: "cost",
  scenes: ["grab", "throw", "strike"].flatMap((act) => [0, 100, 1000, 10_000].map((boxes) => `${act}-${boxes}`)),
  links: ["30ms"],
  trials: 9,
  baseline: ({ scene }) => ({ scene: scene.replace(/\d+$/, "0") }),
  columns: {
    Actor: worst("actorMs"),
    "Times a bare floor's": (costs, bare) => fixed(usualMs(costs, "actorMs") / usualMs(bare, "actorMs"), 1),
    Watcher: worst("watcherMs"),
    Quiet: (costs) => fixed(usualMs(costs, "quietMs"), 2),
  },
  met: (costs, bare) =>
    usualMs(costs, "actorMs") <= 2 * usualMs(bare, "actorMs") &&
    usualMs(costs, "watcherMs") <= 2 * usualMs(costs, "quietMs") &&
    (["actorMs", "watcherMs"] as const).every(
      (whose) => Math.max(usualMs(costs, whose), costs[0]![whose]) < FRAME_MS / 4,
    ),
};

export const STRIKE_SHEETS = [hits, rally, frames];

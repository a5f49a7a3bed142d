// The tables about throwing and catching.
import type { Pass, Sight } from "./flights.ts";
import type { Bouncing } from "./lively.ts";
import { average, count, fixed, hundredths, least, middle, most, type Sheet } from "./sheet.ts";

/** A step that exceeds the true one by more than this is a jump, as in the fire benchmark. */
const JUMP_M = 0.1;

type Pick = (passes: Pass[]) => Sight[];
const caught = (passes: Pass[]): Pass[] => passes.filter(({ catcher }) => catcher);
const thrower: Pick = (passes) => caught(passes).map(({ sights }) => sights[0]!);
const catcher: Pick = (passes) => caught(passes).map(({ sights, catcher }) => sights[catcher - 1]!);
const onlookers: Pick = (passes) =>
  caught(passes).flatMap(({ sights, catcher }) => sights.filter((_, i) => i > 0 && i !== catcher - 1));
const everyone: Pick = (passes) => passes.flatMap(({ sights }) => sights);
/** Seat 2's view of every throw, so that a flight which was slowed until it was dropped counts too. */
const receiver: Pick = (passes) => passes.map(({ sights }) => sights[1]!);

type Figure = Exclude<keyof Sight, "floored">;
const of = (sights: Sight[], figure: Figure): number[] => sights.map((sight) => sight[figure]);
const byRole =
  (figure: Figure, statistic: typeof middle, show: (value: number) => string) =>
  (passes: Pass[]): string =>
    [thrower, catcher, onlookers].map((role) => show(statistic(of(role(passes), figure)))).join(" / ");
const dropRate = (passes: Pass[]): number => 1 - caught(passes).length / passes.length;
const addedMs = (passes: Pass[]): number[] => passes.map((pass) => pass.addedMs);
const jumps = ({ sights }: Pass): boolean => most(of(sights, "jumpM")) > JUMP_M;
const sound = (passes: Pass[]): boolean => passes.every((pass) => !pass.ghostDrop && pass.sameStory);

const ROLES = "Three figures are the thrower's, the catcher's and the onlookers'.";
const THROWS = ["triangle", "flat", "high", "walk", "lunge"];
const soundness: Sheet<Pass>["columns"] = {
  "Ghost drops": (passes) => count(caught(passes), ({ ghostDrop }) => ghostDrop),
  "Same story": (passes) => count(passes, ({ sameStory }) => sameStory),
  "Throws with a jump": (passes) => count(passes, jumps),
  "Largest jump (cm)": (passes) => hundredths(most(of(everyone(passes), "jumpM"))),
  "Farthest past the catch (cm)": (passes) => hundredths(most(of(everyone(caught(passes)), "overshootM"))),
  "Longest hang (ms)": (passes) => fixed(most(of(everyone(passes), "hangMs"))),
};

const speed: Sheet<Pass> = {
  name: "speed",
  title: "The speed of a flight, as a share of the true one (%)",
  method:
    `${ROLES} Each is the median over caught throws of one throw's slowest or fastest 42 ms. "Afar" is until half a metre from the catcher's hand. ` +
    "Target, on links up to 30 ms: at least 90 afar, for thrower and onlookers, in the worst throw.",
  game: "pass",
  scenes: THROWS,
  links: ["0ms", "15ms", "30ms", "60ms", "100ms", "500ms"],
  trials: 100,
  columns: {
    "Slowest afar": byRole("slowestAfar", middle, hundredths),
    "In the worst throw": byRole("slowestAfar", least, hundredths),
    Slowest: byRole("slowest", middle, hundredths),
    "Falls from the hand (cm)": byRole("slowestAtM", middle, hundredths),
    Fastest: byRole("fastest", middle, hundredths),
    "Hangs (ms)": byRole("hangMs", middle, fixed),
  },
  met: (passes, _, { link }) =>
    parseInt(link) <= 30 ? least(of([...thrower(passes), ...onlookers(passes)], "slowestAfar")) >= 0.9 : undefined,
};

const time: Sheet<Pass> = {
  name: "time",
  title: "The duration of a flight (ms), and its course",
  method:
    `${ROLES} Figures are means over caught throws. A flight is drawn from leaving one hand until it is held within 30 cm of the other. ` +
    "Added time is the thrower's, less the true time and the two players' round trips. The launch is late by what the links do not explain. " +
    "Arc error is the RMS distance from the true flight after the best time shift, and the distance off the arc ignores timing. Target: at most 40 ms added.",
  game: "pass",
  scenes: THROWS,
  links: ["0ms", "30ms", "60ms", "100ms", "500ms"],
  trials: 100,
  columns: {
    True: (passes) => fixed(average(caught(passes).map(({ trueMs }) => trueMs))),
    Drawn: byRole("durationMs", average, fixed),
    "Added (worst)": (passes) => `${fixed(average(addedMs(passes)))} (${fixed(most(addedMs(passes)))})`,
    "Launch late": byRole("lateMs", average, fixed),
    "Arc error (cm)": byRole("arcErrorM", average, (errorM) => fixed(100 * errorM, 1)),
    "Off the arc (cm)": byRole("offArcM", average, (errorM) => fixed(100 * errorM, 1)),
    "Past the catch (cm)": byRole("overshootM", average, hundredths),
  },
  met: (passes) => average(addedMs(passes)) <= 40,
};

const bystanders: Sheet<Pass> = {
  name: "bystanders",
  title: "Idle bystanders",
  method:
    "The same throws with people standing or walking by, and with nobody there (in brackets). `idle-0.8` is one person 0.8 m from the line of the throw. " +
    "The catcher's speed is the slowest afar, in the worst throw, caught or not. Target: within 3 points of nobody there, in that speed and in the drop rate.",
  game: "pass",
  scenes: ["idle-0.4", "idle-0.8", "idle-1.5", "line", "crowd", "passer-by"],
  links: ["30ms", "60ms", "100ms", "500ms"],
  trials: 100,
  baseline: () => ({ scene: "alone" }),
  columns: {
    "Catcher's speed (%)": (...both) =>
      both.map((passes) => hundredths(least(of(receiver(passes), "slowestAfar")))).join(" (") + ")",
    "Drops (%)": (...both) => both.map((passes) => hundredths(dropRate(passes))).join(" (") + ")",
    "Bystanders' slowest afar (%)": (passes) => hundredths(middle(of(onlookers(passes), "slowestAfar"))),
    "Mean hang (ms)": byRole("hangMs", average, fixed),
  },
  met: (passes, alone) =>
    least(of(receiver(passes), "slowestAfar")) >= least(of(receiver(alone), "slowestAfar")) - 0.03 &&
    dropRate(passes) <= dropRate(alone) + 0.0301,
};

const story: Sheet<Pass> = {
  name: "story",
  title: "Ghost drops, stories and drop rates",
  method:
    "A ghost drop is a caught throw that some screen drew within 20 cm of the floor. The story is the same if every screen ends with the same holder, and all or none drew a drop. " +
    "In `rival`, a second player goes for the ball. `rough` is 60 ms with jitter and bursts. Target: no ghost drop, always the same story, and a drop rate within 3 points of a clean link's (in brackets).",
  game: "pass",
  scenes: [...THROWS, "crowd", "rival"],
  links: ["30ms", "100ms", "rough", "500ms"],
  trials: 100,
  baseline: () => ({ link: "0ms" }),
  columns: {
    ...soundness,
    "Drops (%)": (passes, clean) => `${hundredths(dropRate(passes))} (${hundredths(dropRate(clean))})`,
  },
  met: (passes, clean) => sound(passes) && dropRate(passes) <= dropRate(clean) + 0.0301,
};

const upsets: Sheet<Pass> = {
  name: "upsets",
  title: "An outage of 3 s, and a catch after a sprint",
  method:
    "One player's link stops at a moment between the wind-up and the catch. A jump is a step of the ball, on any screen, that exceeds the true flight's by more than 10 cm. " +
    "Target: no ghost drop, and no jump. A row also fails if under a quarter of its throws are caught.",
  game: "pass",
  scenes: ["outage-thrower", "outage-catcher", "outage-onlooker", "sprint"],
  links: ["30ms", "100ms", "500ms"],
  trials: 40,
  columns: { ...soundness, "Catcher ran (m)": (passes) => fixed(average(passes.map(({ ranM }) => ranM)), 1) },
  met: (passes) => 4 * caught(passes).length >= passes.length && sound(passes) && !passes.some(jumps),
};

const lively: Sheet<Bouncing> = {
  name: "lively",
  title: "A lively ball",
  method:
    "One lob of a ball with a restitution of 0.97, watched for 30 s. Two figures are the thrower's and an onlooker's. Target: it never stands still in the air for 100 ms.",
  game: "lively",
  scenes: ["lob"],
  links: ["30ms"],
  trials: 1,
  columns: {
    "Longest freeze (s)": (views) => views.map(({ forMs }) => fixed(forMs / 1000, 1)).join(" / "),
    "From (s)": (views) => views.map(({ afterMs }) => fixed((afterMs ?? NaN) / 1000, 1)).join(" / "),
    "Height at the end (cm)": (views) => views.map(({ lastHeightM }) => hundredths(lastHeightM)).join(" / "),
  },
  met: (views) => views.every(({ forMs }) => forMs < 100),
};

export const PASS_SHEETS = [speed, time, bystanders, story, upsets, lively];

// One player throws a ball to another, among people who stand or walk about.
import type { Surface } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import type { Profile } from "../../impairment/index.ts";
import { vec, type Vec3 } from "../../schema/vector.ts";
import { Court, type Frame } from "./court.ts";
import { floored, measurePass, type Pass } from "./flights.ts";
import type { Build } from "./library.ts";
import { Catcher, type Gait, Idler, standing, Thrower } from "./players.ts";
import { levelOf } from "./level.ts";

/** The thrower stands at the origin and throws along -z. */
export interface PassScene {
  /** Default 4. */
  rangeM?: number;
  /** Default: an easy underarm throw. */
  flightS?: number;
  /** How far to the catcher's side the throw is aimed. */
  wideM?: number;
  gait?: Gait;
  /** An onlooker with `rival` goes for the ball too. */
  onlookers?: { at: Vec3; walkTo?: Vec3; rival?: boolean }[];
  /** This seat's link stops for 3 s, from a moment between the wind-up and the catch. */
  outageSeat?: number;
}

const at = (x: number, aheadM: number): { at: Vec3 } => ({ at: vec(x, 0, -aheadM) });
const far = [at(-4, 2)];
const OUTAGE_MS = 3000;

export const PASS_SCENES = {
  alone: {},
  triangle: { onlookers: far },
  flat: { onlookers: far, rangeM: 5, flightS: 0.58 },
  high: { onlookers: far, flightS: 1.4 },
  walk: { onlookers: far, wideM: 1.3, gait: { feetMps: 1, walkTo: vec(3, 0, -4) } },
  lunge: { onlookers: far, wideM: 1, gait: { feetMps: 3 } },
  sprint: { onlookers: far, wideM: 2.8, flightS: 1, gait: { feetMps: 5, sprints: true } },
  "idle-0.4": { onlookers: [at(0.5, 2)] },
  "idle-0.8": { onlookers: [at(0.9, 2)] },
  "idle-1.5": { onlookers: [at(1.6, 2)] },
  line: { onlookers: [at(0, -1), at(-0.6, 1.3), at(-0.6, 2.6), at(0, 5)] },
  crowd: { onlookers: [at(0.9, 0.6), at(-0.8, 1.4), at(1, 2.2), at(-1.2, 3), at(0.9, 4), at(-0.4, 4.9)] },
  "passer-by": { onlookers: [{ ...at(0.9, 0.5), walkTo: vec(0.9, 0, -3.5) }] },
  rival: { onlookers: [{ ...at(0.5, 3.4), rival: true }, ...far] },
  "outage-thrower": { onlookers: far, outageSeat: 1 },
  "outage-catcher": { onlookers: far, outageSeat: 2 },
  "outage-onlooker": { onlookers: far, outageSeat: 3 },
} satisfies Record<string, PassScene>;

export interface PlayOptions {
  build: Build;
  /** Every player's link, or one for each seat. */
  link: Profile | Profile[];
  trials: number;
  /** Default 1. One seed gives the same throws and slips in every scene, on every link and under every build. */
  seed?: number;
  /** Adds this many boxes to the level, and times the frames. */
  boxes?: number;
  /** Takes the place of the flat floor. */
  ground?: Surface;
  /** Is given each trial's frames, by seat from 0. */
  onFrames?(frames: Frame[][]): void;
}

export const linkOf = ({ link }: PlayOptions, index: number): Profile => (Array.isArray(link) ? link[index]! : link);

/** Seat 1 throws, seat 2 catches, and the onlookers follow. */
export async function playPasses(scene: PassScene, options: PlayOptions): Promise<Pass[]> {
  const { rangeM = 4, flightS, wideM = 0, gait, onlookers = [], outageSeat } = scene;
  const { build, seed = 1, boxes } = options;
  const [origin, goal] = [vec(0, 0, 0), vec(0, 0, -rangeM)];
  const cast = (random: Random): [Thrower, ...(Catcher | Idler)[]] => [
    new Thrower(standing(origin, goal), vec(wideM, 1.3, -rangeM), random.fork("thrower"), flightS),
    new Catcher(standing(goal, origin), random.fork("catcher"), gait),
    ...onlookers.map(({ at, walkTo, rival }, i) =>
      rival
        ? new Catcher(standing(at, origin), random.fork(i))
        : new Idler(standing(at, origin), random.fork(i), walkTo),
    ),
  ];
  const shapes = { ball: { form: 0.05, spinDamping: 6 } };
  const court = await Court.open(
    { build, seed, scene: { ...levelOf(options), shapes }, timed: boxes !== undefined },
    cast(new Random(seed)).map((bot, i) => ({ bot, link: linkOf(options, i) })),
  );
  const { players, time, newsMs } = court;
  const passes: Pass[] = [];
  try {
    for (let trial = 0; trial < options.trials; trial++) {
      const random = new Random(seed).fork(trial);
      const bots = cast(random);
      const [thrower] = bots;
      await court.put("ball", { position: thrower.figure.handAt("right") });
      players.forEach((player, i) => (player.bot = bots[i]!));
      await time.advance(newsMs / 2);
      court.take();
      thrower.grip = true;
      await time.until(() => players.every(({ seen }) => seen.bodies[0]!.holder === 1 && !seen.bodies[0]!.claim));
      thrower.go = true;
      if (outageSeat) {
        await time.advance(random.uniform(600, 1700));
        court.outage(players[outageSeat - 1]!, OUTAGE_MS);
        await time.advance(OUTAGE_MS + newsMs);
      }
      await time.until(() => thrower.thrown);
      const ended = (frame: Frame): boolean => frame.bodies[0]!.holder > 1 || floored(frame);
      await court.within(8000, () => players.every(({ frames }) => frames.some(ended)));
      await time.advance(newsMs + (outageSeat ? 2000 : 200));
      const frames = court.take();
      options.onFrames?.(frames);
      passes.push(
        measurePass(
          frames,
          players.map(({ link }) => link.delayMs ?? 0),
        ),
      );
    }
  } finally {
    await court.close();
  }
  return passes;
}

// The tasks that the partners are set, and what is measured of them.
import { Random } from "../../core/random.ts";
import { FRAME_S } from "../../gamekit/bots/bot.ts";
import type { Link } from "../../impairment/index.ts";
import { quantile } from "../../netcode/link.ts";
import { addScaled, distance, dot, length, normalize, scale, sub, vec } from "../../schema/vector.ts";
import { readBatonSpeeds } from "../motion/recordings.ts";
import { type Build, loadLibrary } from "../throws/library.ts";
import { type Cargo, CARGOES } from "./cargo.ts";
import { braced, dissenter, follower, leader, type Partner, runner } from "./partners.ts";
import { type Carriage, type Carry, LIFT_M, type Moment, play } from "./yard.ts";

export const PACES_MPS = { slow: 0.06, brisk: 0.15 };
export const PUSH = { distanceM: 0.03, forS: 0.2 };
export const PARTING_MPS = 0.2;
export const LETTING_GO = { atS: 4, pauseS: 2, distanceM: 0.2, forS: 0.5 };

/** The baton's speeds in the fastest quarter of its range. */
export function fastSpeeds(): number[] {
  const speeds = readBatonSpeeds();
  const mostMps = Math.max(...speeds);
  return speeds.filter((speedMps) => speedMps > 0.75 * mostMps);
}

/** `side` is 1 if the first partner is at the cargo's `grip`, and -1 if they are opposite. */
type Task = (cargo: Cargo, random: Random, side: number) => Omit<Carry, "cargo">;

const following =
  (paceMps: number): Task =>
  (cargo, random) => ({
    from: cargo.course.start,
    partners: [leader(cargo, paceMps * random.uniform(0.85, 1.15)), follower()],
    limitS: 60,
    done: cargo.course.done,
  });

/** Both walk the body its way, with the first partner in front, and stop. After a pause, one or both draw back. */
const lettingGo =
  (pauseS: number, hands: 1 | 2): Task =>
  ({ clear, grip, way = vec(1, 0, 0) }, _, side) => {
    const { atS, distanceM, forS } = LETTING_GO;
    const partner = (outwards: number): Partner => ({
      braced: true,
      intend(_, sinceS) {
        if (sinceS < atS - pauseS) return scale(way, side * PACES_MPS.brisk * Math.min(1, sinceS));
        const drawing = sinceS > atS && sinceS < atS + forS;
        return scale(normalize(grip), drawing ? (side * outwards * distanceM) / forS / hands : 0);
      },
    });
    return { from: clear, partners: [partner(1), partner(1 - hands)], limitS: atS + 8 };
  };

/** The first partner is the one who leads, stops, climbs, pushes or lets go. */
const TASKS = {
  follow: following(PACES_MPS.slow),
  brisk: following(PACES_MPS.brisk),
  stop({ clear, pressM, way = vec(1, 0, 0) }, random) {
    const climb = pressM > 0 ? random.uniform(0, 1) : 0;
    const velocity = scale(normalize({ ...way, y: climb }), random.shuffled(fastSpeeds())[0]!);
    return { from: clear, partners: [runner(velocity, random.uniform(1, 1.5)), runner(velocity)], limitS: 6 };
  },
  disagree: ({ clear }, random) => ({
    from: clear,
    partners: [0.3, 0].map((upM) => dissenter(clear.y + LIFT_M + upM, PACES_MPS.brisk, random)),
    limitS: 30,
    done: ({ x }) => x > clear.x + 1,
  }),
  push: ({ clear }) => ({
    from: clear,
    partners: [braced(vec(PUSH.distanceM / PUSH.forS, 0, 0), PUSH.forS), braced()],
    limitS: 2.5,
  }),
  part: ({ clear, pressM }) => ({
    from: clear,
    partners: [braced(pressM > 0 ? vec(0, PARTING_MPS, 0) : vec(PARTING_MPS, 0, 0)), braced()],
    limitS: 10,
  }),
  letGo: lettingGo(0, 1),
  letGoLater: lettingGo(LETTING_GO.pauseS, 1),
  letGoBoth: lettingGo(0, 2),
} satisfies Record<string, Task>;

export interface Job {
  task: keyof typeof TASKS;
  cargo: keyof typeof CARGOES;
  /** Seat 2's. Seat 1's is clean. */
  link: Link;
  trials: number;
  seed?: number;
}

export interface Cell {
  trials: number;
  done: number;
  dropped: number;
  /** The mean time of the trials that were done, and of all of them. */
  doneS: number;
  lastedS: number;
  /** The 95th percentiles, over every frame, of how far the hands were out of line and the two views apart. */
  outOfLineM: number;
  apartM: number;
  /** The RMS change of the pull from frame to frame, and the mean of each trial's strongest pull. */
  joltM: number;
  peakM: number;
  /** The mean pull along x in each frame, on the first partner and on the second. */
  pullsM: number[][];
}

/** A pressed body is out of line across its grips. A held one turns instead, and is out of line along them. */
function outOfLineM({ grip, pressM }: Cargo, [a, b]: [Moment, Moment]): number {
  const [span, axis] = [sub(a.point, b.point), normalize(grip)];
  return pressM > 0 ? length(addScaled(span, axis, -dot(span, axis))) : Math.abs(length(span) - 2 * length(grip));
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The partners change seats from trial to trial, so each has the bad link in half of them. */
export async function playCell(build: Build, job: Job): Promise<Cell> {
  const library = await loadLibrary(build);
  const cargo: Cargo = CARGOES[job.cargo];
  const carriages: Carriage[] = [];
  for (let trial = 0; trial < job.trials; trial++) {
    const seed = 1000 * (job.seed ?? 1) + trial;
    const swapped = trial % 2 === 1;
    const carry = { cargo, ...TASKS[job.task](cargo, new Random(seed).fork("task"), swapped ? -1 : 1) };
    if (swapped) carry.partners.reverse();
    const carriage = await play(library, build, carry, [{}, job.link], seed);
    if (swapped) for (const frame of carriage.frames) frame.reverse();
    carriages.push(carriage);
  }
  const done = carriages.filter(({ outcome }) => outcome === "done");
  const all = carriages.flatMap(({ frames }) => frames);
  const seconds = ({ frames }: Carriage): number => frames.length * FRAME_S;
  const jolts = carriages.flatMap(({ frames }) =>
    frames.slice(1).flatMap((frame, i) => frame.map(({ pull }, seat) => distance(pull, frames[i]![seat]!.pull) ** 2)),
  );
  const pulls = (seat: number): number[] =>
    (done[0]?.frames ?? []).map((_, i) => mean(done.map(({ frames }) => (frames[i] ?? frames.at(-1)!)[seat]!.pull.x)));
  return {
    trials: job.trials,
    done: done.length,
    dropped: carriages.filter(({ outcome }) => outcome === "dropped").length,
    doneS: mean(done.map(seconds)),
    lastedS: mean(carriages.map(seconds)),
    outOfLineM: quantile(
      all.map((frame) => outOfLineM(cargo, frame)),
      0.95,
    ),
    apartM: quantile(
      all.map(([a, b]) => distance(a.centre, b.centre)),
      0.95,
    ),
    joltM: Math.sqrt(mean(jolts)),
    peakM: mean(carriages.map(({ frames }) => Math.max(0, ...frames.flat().map(({ pull }) => length(pull))))),
    pullsM: job.task === "push" ? [0, 1].map(pulls) : [],
  };
}

export default async function cells({ build, jobs }: { build: Build; jobs: Job[] }): Promise<Cell[]> {
  const played: Cell[] = [];
  for (const job of jobs) played.push(await playCell(build, job));
  return played;
}

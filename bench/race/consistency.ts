// The five consistency tests of Pantel and Wolf (2002), for two cars on the main straight.
// Two screens draw at the same instants, and one script works both cars. Tests (c) and (e) judge every frame. In (d)
// both screens must also show the same leader, and in (e) only the one collision may happen, which both must list.
import { isDeepStrictEqual } from "node:util";
import type { CarView, RaceView } from "../../rooms/race/client.ts";
import { IDLE } from "../../rooms/race/rules/car.ts";
import { pointAt } from "../../rooms/race/rules/course.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import { ORIGIN, relative } from "../../schema/pose.ts";
import { clamp, distance } from "../../schema/vector.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { Rig, type Script } from "./rig.ts";

const TOLERANCE_M = 0.05;

export interface Verdict {
  passed: boolean;
  /** Whether all else that the test asks for held, such as both screens listing the same collision. */
  sound: boolean;
  /** The worst disagreement. */
  errorM: number;
  /** For how long in all the disagreement was over the tolerance. */
  overMs: number;
}

type Test = (rig: Rig) => Promise<Verdict>;

const throttle =
  (...bySeat: number[]): Script =>
  (seat) => ({ steer: 0, throttle: bySeat[seat - 1] ?? bySeat[0]! });

/** Along the main straight, on one screen. */
const leadM = ({ cars }: RaceView): number => cars[0]!.pose.position.x - cars[1]!.pose.position.x;

/** How far apart the two screens draw the same car, or differ on the lead, at one instant. */
function disagreementM([a, b]: RaceView[]): number {
  return Math.max(
    Math.abs(leadM(a!) - leadM(b!)),
    ...a!.cars.map(({ pose }, i) => distance(pose.position, b!.cars[i]!.pose.position)),
  );
}

const unlevelM = (views: RaceView[]): number => Math.max(...views.map((view) => Math.abs(leadM(view))));
const after = (frames: RaceView[][], ms: number): RaceView[][] => frames.slice(Math.ceil(ms / FRAME_MS));

/** Judges the error of every frame. */
function verdict(errorsM: number[], sound: boolean): Verdict {
  const overMs = errorsM.filter((errorM) => errorM > TOLERANCE_M).length * FRAME_MS;
  return { passed: sound && overMs === 0, sound, errorM: Math.max(...errorsM), overMs };
}

/** Creeps to a place on the centre line. */
function park({ pose }: CarView, alongM: number): ReturnType<Script> {
  const leftM = pointAt(alongM).x - pose.position.x;
  const aim = relative(pose, { ...ORIGIN, position: pointAt(alongM - leftM + 0.6) }).position;
  return leftM < 0.1 ? IDLE : { steer: clamp(3 * aim.x, -1, 1), throttle: Math.min(0.25, 0.12 + 0.06 * leftM) };
}

const startRelease: Test = async (rig) => {
  const frames = [...(await rig.countDown(throttle(1))), ...(await rig.drive(500, throttle(1)))];
  const [first, second] = [0, 1].map((i) => frames.findIndex((views) => views[i]!.phase === "playing"));
  const ownM = (views: RaceView[]): number =>
    Math.abs(views[0]!.cars[0]!.pose.position.x - views[1]!.cars[1]!.pose.position.x);
  return verdict(frames.map(ownM), first! > 0 && Math.abs(first! - second!) <= 1);
};

const startProcess: Test = async (rig) => {
  await rig.countDown(throttle(1));
  const frames = await rig.drive(2500, throttle(1));
  return verdict(frames.map(unlevelM), rig.screens[0]!.cars[0]!.speedMps > 4);
};

const restart: Test = async (rig) => {
  await rig.countDown(throttle(0.5));
  await rig.drive(800, throttle(0.5));
  await rig.drive(3000, throttle(0));
  const stopped = rig.screens.every(({ cars }) => cars.every(({ speedMps }) => speedMps === 0));
  const frames = await rig.drive(2000, throttle(1));
  return verdict(
    frames.map((views) => Math.max(disagreementM(views), unlevelM(views))),
    stopped,
  );
};

const constantSpeed: Test = async (rig) => {
  await rig.countDown();
  await rig.drive(50, throttle(0.5, 0));
  const frames = after(await rig.drive(4500, throttle(0.5)), 3000);
  return verdict(
    frames.map(disagreementM),
    frames.flat().every((view) => leadM(view) > 0),
  );
};

const collision: Test = async (rig) => {
  await rig.countDown();
  const parking: Script = (seat, { cars }) => park(cars[seat - 1]!, seat === 1 ? 3 : 2.25);
  await rig.drive(2000, (seat, ...rest) => (seat === 1 ? parking(seat, ...rest) : IDLE));
  await rig.drive(10_000, parking);
  const together = await rig.drive(1200, throttle(1));
  const clear = rig.room.race.collisions === 0;
  // The car in front lifts off first, and is run into.
  const closing = await rig.drive(250, throttle(0, 1));
  const coasting = await rig.drive(2000, throttle(0));
  const [first, second] = rig.screens.map(({ collisions }) => collisions);
  return verdict(
    [...together, ...closing, ...coasting].map(disagreementM),
    clear && first!.length === 1 && isDeepStrictEqual(first, second),
  );
};

export const TESTS = { a: startRelease, b: startProcess, c: restart, d: constantSpeed, e: collision };
export type TestName = keyof typeof TESTS;

/** The one-way delays of two links that add up to a delay from player to player. */
export const linksFor = (delayMs: number, equal: boolean): { delayMs: number }[] =>
  (equal ? [0.5, 0.5] : [0.1, 0.9]).map((share) => ({ delayMs: delayMs * share }));

export function runTest(name: TestName, condition: Condition): Promise<Verdict> {
  return Rig.run(condition, TESTS[name]);
}

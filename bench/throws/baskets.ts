// Throws at a hoop, which the room counts with a zone, and each player counts from what they are drawn.
import type { GameView, Input, RapierScene } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import { type Bot, FRAME_MS } from "../../gamekit/bots/bot.ts";
import { presetNamed } from "../../impairment/presets.ts";
import { IDENTITY, type Pose } from "../../schema/pose.ts";
import {
  add,
  addScaled,
  type Bounds,
  distance,
  GRAVITY,
  lerp,
  scale,
  sub,
  vec,
  type Vec3,
} from "../../schema/vector.ts";
import { Court, FLOOR, type Frame } from "./court.ts";

export const PLAYS = ["thrown", "caught", "snatched", "guarded", "batted", "deflected"] as const;

export interface BasketCell {
  play: (typeof PLAYS)[number];
  /** Every player's preset. */
  link: string;
  trials: number;
  /** Whether the zone is a goal. */
  goal: boolean;
  /** Seeds the throws and the links. Default 1. */
  seed?: number;
}

/** How many times the ball went through the hoop, by the room's count and on each screen. */
export interface Basket {
  counted: number;
  seen: number[];
  /** The room confirmed the catch, strike or meeting that the play is about. */
  touched: boolean;
  /** From the first screen showing the basket to the room's `enter`. */
  delayMs: number;
}

const HAND = vec(0, 1.5, 0);
/** The middle of a square hoop's mouth. The zone is a sheet halfway down its net. */
const HOOP = vec(4, 1.8, 0);
const HALF_M = 0.23;
const SHEET_Y = HOOP.y - 0.15;
/** A ball that is lobbed on to a bat or a crate here bounces towards the hoop. */
const PAD = vec(2.7, 1.3, 0);
/** A snatching hand sets out when the ball is this far from where they will meet, and goes this fast. */
const DART_M = 0.8;
const DART_MPS = 8;

const about = (x: [number, number], y: [number, number], z: [number, number]): Bounds => ({
  min: add(HOOP, vec(x[0], y[0], z[0])),
  max: add(HOOP, vec(x[1], y[1], z[1])),
});
const across: [number, number] = [-HALF_M, HALF_M];
const walls = [-HALF_M - 0.02, HALF_M].flatMap((at) => [
  about([at, at + 0.02], [-0.3, 0], across),
  about(across, [-0.3, 0], [at, at + 0.02]),
]);
const SCENE: RapierScene = {
  boxes: [FLOOR, ...walls, about([0.35, 0.4], [0, 1], [-0.9, 0.9])],
  shapes: {
    ball: { form: 0.12, massKg: 0.6, restitution: 0.75 },
    bat: { form: vec(0.5, 0.02, 0.5) },
    crate: { form: vec(0.5, 0.1, 0.5), massKg: 30 },
  },
};

const at = (position: Vec3): Pose => ({ position, rotation: IDENTITY });

/** Stands still, and does with its right hand what it is told. */
export class Puppet implements Bot {
  grip = false;
  velocity: Vec3 | undefined;
  /** It closes its hand when it sees the ball fly into it. */
  catches = false;
  /** Where its hand darts to at the last moment. */
  snatchesAt: Vec3 | undefined;

  constructor(
    readonly feet: Vec3,
    public hand = add(feet, vec(0, 1, 0)),
  ) {}

  act({ bodies: [ball] }: GameView): Input {
    if (this.snatchesAt && ball?.mode === "flight" && distance(ball.pose.position, this.snatchesAt) < DART_M) {
      const leftM = distance(this.hand, this.snatchesAt);
      this.hand = lerp(this.hand, this.snatchesAt, Math.min(1, (DART_MPS * FRAME_MS) / 1000 / leftM));
    }
    const { feet, hand, velocity } = this;
    this.grip ||= this.catches && ball?.mode === "flight" && distance(ball.pose.position, hand) < 0.2;
    const left = { pose: at(add(feet, vec(0, 0.8, 0))) };
    return { head: at(add(feet, vec(0, 1.7, 0))), left, right: { pose: at(hand), grip: this.grip, velocity } };
  }
}

/** The times at which the drawn ball passed the sheet's height inside the net. */
function basketsIn(frames: Frame[]): number[] {
  return frames.slice(1).flatMap(({ nowMs, bodies }, i) => {
    const [from, to] = [frames[i]!.bodies[0]!.pose.position, bodies[0]!.pose.position];
    if (from.y > SHEET_Y === to.y > SHEET_Y) return [];
    const { x, z } = sub(lerp(from, to, (SHEET_Y - from.y) / (to.y - from.y)), HOOP);
    return Math.max(Math.abs(x), Math.abs(z)) <= HALF_M ? [nowMs] : [];
  });
}

export async function playBaskets({ play, link: preset, trials, goal, seed = 1 }: BasketCell): Promise<Basket[]> {
  const link = presetNamed(preset).profile;
  const random = new Random(seed).fork(play);
  const lobbed = play === "batted" || play === "deflected";
  const [thrower, other] = [new Puppet(vec(0, 0, 0), HAND), new Puppet(vec(3.1, 0, 0.5))];
  const bots = [thrower, other, new Puppet(play === "guarded" ? vec(4, 0, -0.8) : vec(2, 0, -5))];
  const court = await Court.open(
    { build: "adaptive", scene: SCENE, seed },
    bots.map((bot) => ({ bot, link })),
  );
  const { authority, time, players } = court;
  let enteredMs: number[] = [];
  let touched: boolean;
  authority.add("ball", { position: HAND });
  authority.addZone("hoop", {
    min: vec(HOOP.x - HALF_M, SHEET_Y, -HALF_M),
    max: vec(HOOP.x + HALF_M, SHEET_Y + 0.001, HALF_M),
    goal,
  });
  authority.on("enter", ({ id }) => id === "ball" && enteredMs.push(time.nowMs));
  for (const name of ["catch", "hit"] as const) authority.on(name, () => (touched = true));
  if (play === "batted") {
    Object.assign(other, { hand: PAD, grip: true });
    authority.add("bat", { position: PAD });
    authority.give("bat", 2, "right");
  }
  const baskets: Basket[] = [];
  try {
    while (baskets.length < trials) {
      const [target, flightS, spreadM] = lobbed ? [add(PAD, vec(0, 0.13, 0)), 1.2, 0.08] : [HOOP, 1, 0.12];
      const aim = add(target, vec(spreadM * random.normal(), 0, (spreadM / 2) * random.normal()));
      const velocity = addScaled(scale(sub(aim, HAND), 1 / flightS), GRAVITY, -flightS / 2);
      if (play !== "thrown" && !lobbed) {
        // The hand waits, or arrives, up to 30 cm beside the path, just short of the hoop, so it misses some throws.
        const onPath = addScaled(addScaled(HAND, velocity, 0.85), GRAVITY, 0.85 ** 2 / 2);
        const hand = add(onPath, vec(0, 0, random.uniform(0, 0.3)));
        const start = play === "caught" ? { hand } : { hand: add(other.feet, vec(0, 1.5, 0.2)), snatchesAt: hand };
        Object.assign(other, { ...start, grip: false, catches: true });
      }
      Object.assign(thrower, { grip: true, velocity });
      authority.give("ball", 1, "right");
      if (play === "deflected") await court.put("crate", { position: sub(PAD, vec(0, 0.04, 0)) });
      await time.until(() => players.every(({ seen }) => seen.bodies[0]?.holder === 1));
      await time.advance(300);
      court.take();
      [enteredMs, touched, thrower.grip] = [[], false, false];
      const over = ({ frames }: { frames: Frame[] }): boolean =>
        frames.some(({ bodies: [ball] }) => ball!.pose.position.y < 0.3 || (ball!.holder === 2 && !ball!.claim));
      await court.within(10_000, () => players.every(over));
      // Its first bounce can take it up through the net, and the room must have time to hear of that.
      await time.advance(2500);
      const seenMs = court.take().map(basketsIn);
      const delayMs = (enteredMs[0] ?? NaN) - Math.min(...seenMs.flat());
      baskets.push({ counted: enteredMs.length, seen: seenMs.map(({ length }) => length), touched, delayMs });
    }
  } finally {
    await court.close();
  }
  return baskets;
}

export default async function run(cells: BasketCell[]): Promise<Basket[][]> {
  const results: Basket[][] = [];
  for (const cell of cells) results.push(await playBaskets(cell));
  return results;
}

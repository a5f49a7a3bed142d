// Games with bats: single swings at a pitched or resting ball, and rallies over a table.
import type { RapierScene } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import { addScaled, type Bounds, dot, GRAVITY, normalize, scale, sub, vec, type Vec3 } from "../../schema/vector.ts";
import { BALL_RADIUS_M, BAT_THICKNESS_M, Batter, RESTITUTION } from "./batter.ts";
import { Court, FLOOR } from "./court.ts";
import { ballIn } from "./flights.ts";
import { measureSwing, returnsMs, type Swing } from "./hits.ts";
import { levelOf } from "./level.ts";
import { linkOf, type PlayOptions } from "./passes.ts";
import { Idler, standing } from "./players.ts";

export const BLADE_M = 0.2;
export const TABLE: Bounds = { min: vec(-0.76, 0, -1.37), max: vec(0.76, 0.76, 1.37) };
const PITCH_S = 0.7;
const LOB_S = 0.7;
export const MOST_RETURNS = 30;
const FORWARD = vec(0, 0, -1);

const sceneOf = (boxes: Bounds[]): RapierScene => ({
  boxes: [FLOOR, ...boxes],
  shapes: {
    ball: { form: BALL_RADIUS_M, massKg: 0.0027, restitution: RESTITUTION, friction: 0, spinDamping: 6 },
    bat: { form: vec(BLADE_M, BLADE_M, BAT_THICKNESS_M), massKg: 0.17, restitution: RESTITUTION, friction: 0 },
  },
});

const launch = (from: Vec3, to: Vec3, flightS: number): Vec3 =>
  addScaled(scale(sub(to, from), 1 / flightS), GRAVITY, -flightS / 2);

/** Seats the batters, puts the ball at `ballAt` and the given bats in their racks, and has them pick these up. */
async function setUp(court: Court, batters: Batter[], bats: Batter[], ballAt: Vec3): Promise<void> {
  const { time, players, newsMs } = court;
  batters.forEach((batter, i) => (players[i]!.bot = batter));
  await time.advance(newsMs);
  // The ball is added first, so it is body 0. It waits out of the way while the bats are racked.
  const ball = { reachM: 0.1, maxSpeedMps: 50 };
  await court.put("ball", { ...ball, position: vec(4, BALL_RADIUS_M, 4) });
  for (const [i, { rack, options }] of bats.entries())
    await court.put(`bat${i}`, { ...rack, kind: "bat", reachM: options.handleM + 0.1 });
  await court.put("ball", { ...ball, position: ballAt });
  court.take();
  for (const batter of batters) batter.grip = true;
  await time.advance(newsMs);
  for (const batter of bats) batter.playing = true;
}

export interface SwingScene {
  /** The ball's level speed. At 0 it rests in front of the bat. */
  ballMps: number;
  batMps: number;
  /** The bat turns about the hand, half a metre away. */
  wrist?: boolean;
}

export const SWING_SCENES = {
  "block-5": { ballMps: 5, batMps: 0 },
  "block-15": { ballMps: 15, batMps: 0 },
  "swing-5-5": { ballMps: 5, batMps: 5 },
  "swing-12-15": { ballMps: 15, batMps: 12 },
  "wrist-12-15": { ballMps: 15, batMps: 12, wrist: true },
  "resting-5": { ballMps: 0, batMps: 5 },
  "resting-12": { ballMps: 0, batMps: 12 },
} satisfies Record<string, SwingScene>;

/** Seat 1 pitches, seat 2 bats, and seat 3 looks on. */
export async function playSwings({ ballMps, batMps, wrist }: SwingScene, options: PlayOptions): Promise<Swing[]> {
  const { build, seed = 1, boxes } = options;
  const ready = vec(0, 1.2, 0);
  const handleM = wrist ? 0.5 : 0.15;
  const stroke = (): { normal: Vec3; speedMps: number } => ({ normal: FORWARD, speedMps: batMps });
  const mound = vec(-0.7, 1.2, -Math.max(3, ballMps * PITCH_S));
  const cast = (random: Random): [Batter, Batter] => [
    new Batter({ ready: mound, ahead: scale(FORWARD, -1), handleM, stroke }, random.fork("pitcher")),
    new Batter({ ready, ahead: FORWARD, handleM, wrist, stroke, errorM: 0.02 }, random.fork("batter")),
  ];
  const onlooker = new Idler(standing(vec(-4, 0, -2), ready), new Random(seed));
  const court = await Court.open(
    { build, seed, scene: { ...sceneOf([]), ...levelOf(options) }, timed: boxes !== undefined },
    [...cast(new Random(seed)), onlooker].map((bot, i) => ({ bot, link: linkOf(options, i) })),
  );
  const swings: Swing[] = [];
  try {
    for (let trial = 0; trial < options.trials; trial++) {
      const random = new Random(seed).fork(trial);
      const [pitcher, batter] = cast(random);
      const hand = pitcher.figure.handAt("left");
      await setUp(court, [pitcher, batter], [batter], ballMps ? hand : addScaled(ready, FORWARD, 0.08));
      await court.time.advance(random.uniform(0, 40));
      const aim = vec(random.uniform(-0.15, 0.15), ready.y + random.uniform(-0.15, 0.15), 0);
      if (ballMps) pitcher.serve = launch(hand, aim, -hand.z / ballMps);
      await court.time.advance(1600 + court.newsMs);
      const frames = court.take();
      options.onFrames?.(frames);
      swings.push(measureSwing(frames, 1, FORWARD, BLADE_M / 2));
    }
  } finally {
    await court.close();
  }
  return swings;
}

export interface Rally {
  /** The returns that came back over the middle on both screens. */
  returns: number;
  /** The mean time from one return to the next, or NaN with fewer than two. */
  strokeMs: number;
}

/** The two players of a rally, who lob the ball to the far half of the table, and the first one's serve. */
export function rallyCast(random: Random): { batters: [Batter, Batter]; serve: Vec3 } {
  const spot = (end: number): Vec3 => vec(0, TABLE.max.y + BALL_RADIUS_M, -0.8 * end);
  const batterAt = (end: number): Batter =>
    new Batter(
      {
        ready: vec(0, 1.15, 1.85 * end),
        ahead: scale(FORWARD, end),
        handleM: 0.15,
        errorM: 0.035,
        tableM: TABLE.max.y,
        stroke(position, velocity) {
          const wanted = launch(position, spot(end), LOB_S);
          const normal = normalize(sub(wanted, velocity));
          return { normal, speedMps: dot(addScaled(wanted, velocity, RESTITUTION), normal) / (1 + RESTITUTION) };
        },
      },
      random.fork(end),
    );
  const batters: [Batter, Batter] = [batterAt(1), batterAt(-1)];
  return { batters, serve: launch(batters[0].figure.handAt("left"), spot(1), LOB_S) };
}

/** Each rally lasts until the ball falls below the table, stops coming back, or has had `MOST_RETURNS`. */
export async function playRallies(options: PlayOptions): Promise<Rally[]> {
  const { build, seed = 1 } = options;
  const court = await Court.open(
    { build, seed, scene: sceneOf([TABLE]) },
    rallyCast(new Random(seed)).batters.map((bot, i) => ({ bot, link: linkOf(options, i) })),
  );
  const lowestM = TABLE.max.y - 0.3;
  const rallies: Rally[] = [];
  try {
    for (let trial = 0; trial < options.trials; trial++) {
      const { batters, serve } = rallyCast(new Random(seed).fork(trial));
      await setUp(court, batters, batters, batters[0].figure.handAt("left"));
      batters[0].serve = serve;
      const timesMs = (): number[] =>
        court.players.map(({ frames }) => returnsMs(frames, lowestM)).reduce((a, b) => (b.length < a.length ? b : a));
      const servedMs = court.time.nowMs;
      const down = (): boolean => court.players.every(({ seen }) => ballIn(seen).y < lowestM);
      const stalled = (): boolean => court.time.nowMs > (timesMs().at(-1) ?? servedMs) + 3000 + court.newsMs;
      do await court.within(500, down);
      while (!down() && !stalled() && timesMs().length < MOST_RETURNS);
      const times = timesMs().slice(0, MOST_RETURNS);
      rallies.push({ returns: times.length, strokeMs: (times.at(-1)! - times[0]!) / (times.length - 1) });
      const frames = court.take();
      options.onFrames?.(frames);
    }
  } finally {
    await court.close();
  }
  return rallies;
}

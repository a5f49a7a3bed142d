// A ball that bounces for longer than any other flight lasts.
import { Random } from "../../core/random.ts";
import { vec } from "../../schema/vector.ts";
import { Court, FLOOR } from "./court.ts";
import { ballIn, longestFreeze } from "./flights.ts";
import { linkOf, type PlayOptions } from "./passes.ts";
import { Idler, standing, Thrower } from "./players.ts";

const WATCH_MS = 30_000;

export interface Bouncing {
  forMs: number;
  afterMs: number;
  /** The highest that the ball is drawn in the last two seconds. */
  lastHeightM: number;
}

/** One lob, watched for 30 s. The result has the longest freeze in the air on the thrower's and an onlooker's screen. */
export async function playLively(options: PlayOptions): Promise<Bouncing[]> {
  const { build, seed = 1 } = options;
  const [origin, goal, random] = [vec(0, 0, 0), vec(0, 1.3, -2), new Random(seed)];
  const thrower = new Thrower(standing(origin, goal), goal, random, 1.4);
  const court = await Court.open(
    { build, seed, scene: { boxes: [FLOOR], shapes: { ball: { form: 0.05, restitution: 0.97 } } } },
    [thrower, new Idler(standing(vec(-4, 0, 0), goal), random)].map((bot, i) => ({ bot, link: linkOf(options, i) })),
  );
  try {
    await court.put("ball", { position: thrower.figure.handAt("right") });
    thrower.grip = true;
    await court.time.advance(court.newsMs);
    thrower.go = true;
    await court.time.until(() => thrower.thrown);
    court.take();
    await court.time.advance(WATCH_MS);
    const frames = court.take();
    options.onFrames?.(frames);
    return frames.map((view) => ({
      ...longestFreeze(view),
      lastHeightM: Math.max(...view.slice(-144).map((frame) => ballIn(frame).y)),
    }));
  } finally {
    await court.close();
  }
}

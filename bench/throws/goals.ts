// What goals cost a throw that nobody takes on its way: how each player is shown it, with and without them.
import { sum } from "simple-statistics";
import { scheduler } from "../../core/scheduler.ts";
import { presetNamed } from "../../impairment/presets.ts";
import { add, addScaled, type Bounds, GRAVITY, sub, vec, type Vec3 } from "../../schema/vector.ts";
import { Puppet } from "./baskets.ts";
import { Court, FLOOR } from "./court.ts";
import { floored, measurePass, type Sight } from "./flights.ts";

const HAND = vec(0, 1.5, 0);
/** The throw gets here after a second. */
const TARGET = vec(6, 1.4, 0);

interface Layout {
  zones: Bounds[];
  /** Where seats 2 and 3 stand. */
  places: [Vec3, Vec3];
  /** Seat 2 catches the throw. */
  pass?: boolean;
  /** The room removes the zones and adds them again, a little to the side, 20 times a second. */
  moves?: boolean;
}

const column = (x: number, z: number, sideM: number): Bounds => ({
  min: vec(x, -1, z),
  max: vec(x + sideM, 9, z + sideM),
});
const HOOP = [{ min: vec(5.2, 1.8, -0.25), max: vec(5.7, 1.801, 0.25) }];
const PASS = { places: [vec(6.3, 0, 0), vec(3.5, 0, 1.5)], pass: true } satisfies Partial<Layout>;

export const LAYOUTS = {
  "lone hoop": { zones: HOOP, places: [vec(0, 0, 2), vec(2, 0, -5)] },
  "guarded hoop": { zones: HOOP, places: [vec(5.5, 0, 0.8), vec(5, 0, -0.8)] },
  "goal area": { zones: [column(4, -2, 4)], ...PASS },
  "whole court": { zones: [column(-2, -6, 12)], ...PASS },
  "moving hoop": { zones: HOOP, places: [vec(5.5, 0, 0.8), vec(2, 0, -5)], moves: true },
  "64 tiles": { zones: Array.from({ length: 64 }, (_, i) => column((i % 8) - 0.5, (i >> 3) - 3.5, 1)), ...PASS },
} satisfies Record<string, Layout>;

export interface GoalCell {
  layout: keyof typeof LAYOUTS;
  /** Every player's preset. */
  link: string;
  /** Whether the zones are goals. */
  goal: boolean;
  trials: number;
}

export interface GoalThrow {
  /** By seat, from 0. */
  sights: Sight[];
  /** The mean of what each client received in a second, without WebSocket framing. */
  bytesPerS: number;
}

async function playLayout({ layout, link: preset, goal, trials }: GoalCell): Promise<GoalThrow[]> {
  const { zones, places, pass = false, moves = false }: Layout = LAYOUTS[layout];
  const link = presetNamed(preset).profile;
  const [thrower, second] = [new Puppet(vec(0, 0, 0), HAND), new Puppet(places[0], pass ? TARGET : undefined)];
  const court = await Court.open(
    { build: "adaptive", scene: { boxes: [FLOOR], shapes: { ball: { form: 0.12 } } } },
    [thrower, second, new Puppet(places[1])].map((bot) => ({ bot, link })),
  );
  const { authority, time, players } = court;
  authority.add("ball", { position: HAND });
  zones.forEach((box, i) => authority.addZone(`zone ${i}`, { ...box, goal }));
  const move = ({ min, max }: Bounds, i: number): void => {
    const aside = vec(0, 0, 0.1 * Math.sin(time.nowMs / 300));
    authority.removeZone(`zone ${i}`);
    authority.addZone(`zone ${i}`, { min: add(min, aside), max: add(max, aside), goal });
  };
  if (moves) scheduler.every(50, () => zones.forEach(move));
  const received = (): number => sum(players.map(({ receivedBytes }) => receivedBytes));
  const throws: GoalThrow[] = [];
  try {
    while (throws.length < trials) {
      Object.assign(thrower, { grip: true, velocity: undefined });
      Object.assign(second, { grip: false, catches: pass });
      authority.give("ball", 1, "right");
      await time.until(() => players.every(({ seen }) => seen.bodies[0]?.holder === 1));
      await time.advance(300);
      court.take();
      const [fromMs, fromBytes] = [time.nowMs, received()];
      Object.assign(thrower, { grip: false, velocity: addScaled(sub(TARGET, HAND), GRAVITY, -0.5) });
      await time.until(() =>
        players.every(({ frames }) => frames.some((frame) => floored(frame) || frame.bodies[0]!.holder === 2)),
      );
      await time.advance(300);
      const bytesPerS = (1000 * (received() - fromBytes)) / players.length / (time.nowMs - fromMs);
      throws.push({ sights: measurePass(court.take(), [0, 0, 0]).sights, bytesPerS });
    }
  } finally {
    await court.close();
  }
  return throws;
}

export default async function run(cells: GoalCell[]): Promise<GoalThrow[][]> {
  const results: GoalThrow[][] = [];
  for (const cell of cells) results.push(await playLayout(cell));
  return results;
}

import { mean } from "simple-statistics";
import type { BodyView, GameView, Input } from "../../client/net/index.ts";
import { seatProfile } from "../../impairment/presets.ts";
import { compose, IDENTITY, type Pose } from "../../schema/pose.ts";
import { distance, flatDistance, smoothstep, vec, type Vec3, ZERO } from "../../schema/vector.ts";
import type { Benchmark } from "../benchmark.ts";
import { Court, FLOOR, type Frame } from "../throws/court.ts";

const LINKS = ["clean", "wifi-congested", "3g"] as const;
const WIDTH_M = 0.8;
const DOOR = { position: vec(WIDTH_M / 2, 1, 0), reachM: 0.5, hinge: { pivot: ZERO, maxRad: 2 } };
const CORNERS = [-1, 1].flatMap((side) => [-1, 1].map((end) => vec((side * WIDTH_M) / 2, end, 0)));
/** A round: the player takes the handle, works the door to and fro, and lets go as it opens. */
const [TAKE_S, LET_GO_S, ROUND_S] = [0.3, 4.3, 9];

const at = (position: Vec3): Pose => ({ position, rotation: IDENTITY });
const bearing = ({ x, z }: Vec3): number => Math.atan2(-z, x);

/** Stands still until `startMs` is set. The hand then wanders up to 15 cm from the handle's arc, as an arm does. */
class Opener {
  startMs = Infinity;
  periodS = 2;

  constructor(readonly feet: Vec3) {}

  act({ nowMs }: GameView): Input {
    const sinceS = (nowMs - this.startMs) / 1000;
    const workS = Math.max(0, Math.min(sinceS, LET_GO_S + 0.1) - TAKE_S - 0.2);
    const angleRad = 0.7 * (1 - Math.cos((2 * Math.PI * workS) / this.periodS));
    const strayM = 0.15 * smoothstep(workS) * Math.sin(4 * workS);
    const radiusM = 0.75 + strayM;
    const hand = vec(radiusM * Math.cos(angleRad), 1 + strayM, -radiusM * Math.sin(angleRad));
    const [head, left] = [at({ ...this.feet, y: 1.6 }), { pose: at({ ...this.feet, y: 0.8 }) }];
    return { head, left, right: { pose: at(hand), grip: sinceS > TAKE_S && sinceS < LET_GO_S } };
  }
}

/** How far the door's worst corner is from the circle on which the hinge keeps it. */
function offArcM({ pose }: BodyView): number {
  const offM = (corner: Vec3): number => {
    const { position } = compose(pose, at(corner));
    return Math.hypot(flatDistance(position, ZERO) - corner.x - WIDTH_M / 2, position.y - corner.y - 1);
  };
  return Math.max(...CORNERS.map(offM));
}

const edge = ({ bodies }: Frame): Vec3 => compose(bodies[0]!.pose, at(vec(WIDTH_M / 2, 0, 0))).position;
const largestStepM = (frames: Frame[]): number =>
  Math.max(...frames.slice(1).map((frame, i) => distance(edge(frame), edge(frames[i]!))));

/** How far round the arc the handle is from the hand, as both are drawn. */
function behindHandM({ bodies: [door], avatars }: Frame): number[] {
  const hand = avatars.find(({ seat }) => seat === door!.holder)?.right.position;
  return hand ? [0.75 * Math.abs(bearing(hand) - door!.angleRad!)] : [];
}

async function row(name: (typeof LINKS)[number], rounds: number): Promise<string[]> {
  const link = seatProfile(name, 1, "dedicated");
  const [opener, watcher] = [new Opener(vec(0.9, 0, -0.5)), new Opener(vec(-1, 0, 1))];
  const scene = { boxes: [FLOOR], shapes: { door: { form: vec(WIDTH_M, 2, 0.04) } } };
  const seats = [opener, watcher].map((bot) => ({ bot, link }));
  const court = await Court.open({ build: "adaptive", scene }, seats);
  const played: Frame[][][] = [];
  for (let round = 0; round < rounds; round++) {
    opener.startMs = Infinity;
    await court.put("door", DOOR);
    await court.time.advance(1000);
    court.take();
    Object.assign(opener, { startMs: court.time.nowMs, periodS: 1.6 + (1.6 * round) / rounds });
    await court.time.advance(1000 * ROUND_S);
    played.push(court.take());
  }
  await court.close();
  const screen = (index: number): Frame[][] => played.map((screens) => screens[index]!);
  const worstMm = (index: number, mode: string): string => {
    const doors = screen(index).flatMap((frames) => frames.map(({ bodies }) => bodies[0]!));
    const shown = doors.filter((door) => door.mode === mode);
    if (shown.length === 0) throw new Error(`On ${name}, the door was never in the mode "${mode}".`);
    return (1000 * Math.max(...shown.map(offArcM))).toFixed(3);
  };
  const both = (figure: (index: number) => string): string => `${figure(0)} / ${figure(1)}`;
  return [
    name,
    both((index) => worstMm(index, "held")),
    both((index) => worstMm(index, "flight")),
    both((index) => (100 * mean(screen(index).flat().flatMap(behindHandM))).toFixed(1)),
    both((index) => (100 * Math.max(...screen(index).map(largestStepM))).toFixed(1)),
  ];
}

const joints: Benchmark = async ({ quick }) => {
  const rounds = quick ? 2 : 12;
  const rows = [];
  for (const name of LINKS) rows.push(await row(name, rounds));
  return [
    {
      title: "A door on its hinge",
      method:
        `A scripted player works an 80 cm door to and fro, with a hand that strays up to 15 cm from the arc, and lets go: ${rounds} rounds a link, at different speeds, in virtual time. ` +
        "Each cell gives the holder's screen, then a watcher's. Target: no corner of a held door is over 5 mm from its arc. " +
        "A door is drawn from its angle, so that figure is only rounding. The last two columns show what it cannot: " +
        "whether the door keeps up with the drawn hand, and whether its edge jumps between two frames.",
      head: [
        "Link",
        "Off the arc, held (mm)",
        "Off the arc, swinging (mm)",
        "Mean lag behind the hand (cm)",
        "Largest step (cm)",
      ],
      rows,
    },
  ];
};

export default joints;

import { type Form, rapierPhysics, type Surface } from "../../client/net/index.ts";
import { type Bot, FRAME_MS } from "../../gamekit/bots/bot.ts";
import { fromTurn, IDENTITY } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";
import type { Benchmark } from "../benchmark.ts";
import { playCosts, worstMs } from "../throws/cost.ts";
import { Court } from "../throws/court.ts";
import { terrain } from "../throws/level.ts";

/** The first level meets an engine that has not been compiled yet, as a player's first throws do. It is played twice. */
const LEVELS = [
  { triangles: 100_000, sideM: 100 },
  { triangles: 1000, sideM: 100 },
  { triangles: 100_000, sideM: 100 },
  { triangles: 100_000, sideM: 20 },
  { triangles: 1_000_000, sideM: 100 },
];
const TARGET_TRIANGLES = 100_000;
const link = { delayMs: 30 };
const TOSSED: Record<string, Form> = {
  crate: vec(0.3, 0.3, 0.3),
  hammer: {
    parts: [
      { form: { capsule: { radiusM: 0.02, heightM: 0.4 } } },
      { form: vec(0.14, 0.06, 0.06), position: vec(0, 0.2, 0) },
    ],
  },
};

/** The worst frame of each low toss. Nearly all of such a flight is contact with the ground, which costs most. */
async function playTosses(form: Form, ground: Surface, trials: number): Promise<number[]> {
  const hand = { pose: { position: vec(0, 0.4, 0), rotation: IDENTITY }, grip: false, velocity: vec(0, 0, 0) };
  const head = { position: vec(0, 1.2, 0), rotation: IDENTITY };
  const bot: Bot = { act: () => ({ head, left: { pose: head }, right: { ...hand } }) };
  const scene = { scenery: [ground], shapes: { tossed: { form } } };
  const court = await Court.open({ build: "adaptive", scene, timed: true }, [{ bot, link }]);
  const costs: number[] = [];
  try {
    for (let trial = 0; trial < trials; trial++) {
      await court.put("tossed", { position: hand.pose.position, rotation: fromTurn(vec(trial, 1, 2 * trial)) });
      court.take();
      hand.grip = true;
      await court.time.advance(court.newsMs);
      Object.assign(hand, { grip: false, velocity: vec(3 * Math.cos(trial), 0, 3 * Math.sin(trial)) });
      await court.time.advance(3000);
      costs.push(worstMs(court.take()[0]!.slice(1)));
    }
  } finally {
    await court.close();
  }
  return costs;
}

/** The worst frame of each trial, for each column. */
async function playAll(ground: Surface, trials: number): Promise<number[][]> {
  const costs: number[][] = [];
  for (const act of ["grab", "throw", "strike"] as const) {
    const played = await playCosts(act, { build: "adaptive", link, trials, boxes: 0, ground });
    costs.push(played.map(({ actorMs, watcherMs }) => Math.max(actorMs, watcherMs)));
  }
  for (const form of Object.values(TOSSED)) costs.push(await playTosses(form, ground, trials));
  return costs;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

const benchmark: Benchmark = async ({ quick, only = "", trials = quick ? 3 : 9 }) => {
  const rows: (string | number)[][] = [];
  for (const { triangles, sideM } of LEVELS.filter(({ triangles, sideM }) => `${triangles}/${sideM}`.match(only))) {
    const ground = terrain(triangles, sideM);
    const startMs = performance.now();
    await rapierPhysics({ scenery: [ground], shapes: {} });
    const buildMs = performance.now() - startMs;
    const costs = await playAll(ground, trials);
    const met = costs.every((each) => median(each) < FRAME_MS / 4);
    const figures = costs.map((each) => `${median(each).toFixed(2)} (${Math.max(...each).toFixed(1)})`);
    const verdict = triangles !== TARGET_TRIANGLES ? "" : met ? "met" : "missed";
    rows.push([triangles, sideM, buildMs.toFixed(0), ...figures, verdict]);
  }
  return [
    {
      title: "The worst frame on a mesh (ms)",
      method:
        `Simulated: ${trials} trials a cell, on 30 ms links, on a square of uneven ground. Grab, throw and strike are the scenes of \`throws\`, with a ball. ` +
        "A 30 cm crate and a compound hammer are tossed low, and tumble over the triangles. A frame's processor time includes the messages that came before it. " +
        "The first row is the process's first level, in which the engine is still being compiled, as in a player's first throws. " +
        "Figures are the median over trials of each one's worst frame, and in brackets the worst of all, which includes garbage collection. " +
        `Building is paid once, in \`rapierPhysics\`. 0.1.0 takes no meshes. Target, at 100,000 triangles: every median under ${(FRAME_MS / 4).toFixed(2)}, a quarter of a 72 Hz frame. The hammer's medians vary by a quarter between runs, and miss it in some.`,
      head: ["Triangles", "Side (m)", "Building", "Grab", "Throw", "Strike", "Crate", "Hammer", "Target"],
      rows,
    },
  ];
};

export default benchmark;

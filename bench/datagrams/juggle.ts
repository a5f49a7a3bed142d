// A room that is none of our games: three players each toss and catch a ball, and watch the other two.
import { type Setting, openStage } from "./stage.ts";
import { definePlugins, defineRoom, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { quantile } from "simple-statistics";
import { Bodies, type BodyView, rapierPhysics, Session } from "../../api/client.ts";
import { AuthorityPlugin, DatagramPlugin, SharedState } from "../../api/server.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/plugin.ts";
import type { Physics } from "../../netcode/physics.ts";
import { IDENTITY, type Pose } from "../../schema/pose.ts";
import { vec, type Vec3 } from "../../schema/vector.ts";

export interface Spread {
  count: number;
  p50: number;
  p99: number;
  /** Its 95% interval, from the binomial spread of the count of values above it. */
  p99Between: number[];
}

export interface Juggled {
  gapMs: Spread;
  releaseMs: Spread;
  /** How late the process's own frames ran. On a busy machine this swamps the rest. */
  lateMs: Spread;
}

interface Log {
  gapsMs: number[];
  delaysMs: number[];
  lateMs: number[];
}

const [ROOMS, SEATS] = [3, 3];
const FRAME_MS = 1000 / 72;
const HAND_M = 1.2;
const TOSS_MPS = 3;
const FLIGHT_MS = (2000 * TOSS_MPS) / 9.81;
/** Samples that come this close together are one update. */
const TOGETHER_MS = 2;
const State = schema({ shared: t.ref(SharedState) }, "JuggleState");

const pose = (position: Vec3): Pose => ({ position, rotation: IDENTITY });
const spread = (values: number[]): Spread => ({
  count: values.length,
  p50: quantile(values, 0.5),
  p99: quantile(values, 0.99),
  p99Between: [-1.96, 1.96].map((z) =>
    quantile(values, Math.min(1, 0.99 + z * Math.sqrt((0.99 * 0.01) / values.length))),
  ),
});

const roomWith = (datagrams: boolean): new () => Room =>
  class extends Room {
    override state = new State();
    override plugins = definePlugins([new ImpairmentPlugin(), new AuthorityPlugin()]);

    override onCreate(): void {
      if (datagrams) new DatagramPlugin().attachTo(this);
      this.plugins.impairment.reseed(roomsMade++);
      for (let seat = 1; seat <= SEATS; seat++)
        this.plugins.authority.add(String(seat), { kind: "ball", position: vec(2 * seat, HAND_M, 0) });
    }
  };
let roomsMade = 0;

/** `releasesMs` has, by seat, when each player of the room let go. */
function play(session: Session, physics: Physics, releasesMs: number[][], log: Log, random: Random): void {
  const { seat } = session;
  const bodies = new Bodies(session, physics);
  const others = Array.from({ length: SEATS }, (_, i) => i + 1).filter((other) => other !== seat);
  for (const other of others) {
    let lastMs = Infinity;
    const { original: receive } = shadow(session.source(other), "receive", (...args) => {
      const nowMs = performance.now();
      if (nowMs - lastMs > TOGETHER_MS) log.gapsMs.push(nowMs - lastMs);
      lastMs = nowMs;
      receive(...args);
    });
  }
  /** By seat, how many of that player's releases have been drawn here, and the mode that was drawn last. */
  const seen = others.map((other) => ({ other, count: 0, mode: "rest" }));
  let [grip, changeAtMs] = [false, 0];
  let hand = vec(2 * seat, HAND_M, 0);
  let ball: BodyView | undefined;
  const frame = (dueMs: number): void => {
    const nowMs = performance.now();
    log.lateMs.push(nowMs - dueMs);
    const held = ball?.mode === "held";
    if (nowMs >= changeAtMs) {
      grip = !grip;
      changeAtMs = nowMs + (grip ? random.uniform(300, 600) : FLIGHT_MS);
      if (!grip && held) releasesMs[seat]!.push(nowMs);
    }
    // An empty hand stays with the ball, so that no catch is missed. A full one brings it back to one height.
    if (held) hand = { ...hand, y: hand.y + 0.1 * (HAND_M - ball!.pose.position.y) };
    else if (ball) hand = ball.pose.position;
    const sway = 0.1 * Math.sin(nowMs / 200);
    const input = {
      head: pose(vec(2 * seat, 1.6, 0.4)),
      left: { pose: pose(vec(2 * seat - 0.4, 1.1 + sway, 0.3)), grip: false },
      right: { pose: pose(hand), grip, velocity: vec(0, TOSS_MPS, 0) },
    };
    session.begin(nowMs, input);
    const views = bodies.update(input);
    session.end();
    ball = views[seat - 1];
    for (const watch of seen) {
      const { mode } = views[watch.other - 1]!;
      if (mode === "flight" && watch.mode !== "flight") {
        // A flight that a stall kept from being drawn at all counts until the next one is.
        const releases = releasesMs[watch.other]!;
        for (; watch.count < releases.length; watch.count++) log.delaysMs.push(nowMs - releases[watch.count]!);
      }
      watch.mode = mode;
    }
  };
  scheduler.every(FRAME_MS, frame, performance.now() + random.uniform(0, FRAME_MS));
}

export default async function juggle(setting: Setting): Promise<Juggled> {
  const floor = { min: vec(-20, -1, -20), max: vec(20, 0, 20) };
  const physics = await rapierPhysics({ boxes: [floor], shapes: { ball: { form: 0.05 } } });
  const stage = await openStage(setting, { juggle: defineRoom(roomWith(setting.datagrams)) });
  const log: Log = { gapsMs: [], delaysMs: [], lateMs: [] };
  const rooms: Session[][] = [];
  while (rooms.length < ROOMS) {
    const joined = [await stage.wait(stage.client().create("juggle"))];
    while (joined.length < SEATS) joined.push(await stage.wait(stage.client().joinById(joined[0]!.roomId)));
    rooms.push(await stage.wait(Promise.all(joined.map((room) => Session.open(room)))));
  }
  rooms.forEach((sessions, i) => {
    const releasesMs = Array.from({ length: SEATS + 1 }, (): number[] => []);
    for (const session of sessions) play(session, physics, releasesMs, log, new Random(`${i}/${session.seat}`));
  });
  await stage.advance(3000);
  stage.impair(rooms.map(([first]) => first!.room.roomId));
  await stage.advance(3000);
  log.gapsMs.length = log.delaysMs.length = log.lateMs.length = 0;
  await stage.advance(1000 * setting.seconds);
  if (rooms.flat().some(({ path }) => (path === "datagrams") !== setting.datagrams))
    throw new Error("A client was on the wrong path.");
  return { gapMs: spread(log.gapsMs), releaseMs: spread(log.delaysMs), lateMs: spread(log.lateMs) };
}

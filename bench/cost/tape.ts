// Bots are too costly to run by the hundred beside the server that is being measured. They play once in virtual time,
// and light clients replay that. The stock rooms get the same motion, so the tape has it unpacked too.
import { defineRoom } from "@colyseus/core";
import type { Room as ClientRoom } from "@colyseus/sdk";
import { shadow } from "../../core/colyseus/shadow.ts";
import { Random } from "../../core/random.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { type Avatar, avatarTrack } from "../../schema/tracks.ts";
import { scale, sub, type Vec3 } from "../../schema/vector.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { type Part as LightPart, LEAD_MS, recordParts } from "../../loadtest/load/light/tape.ts";
import { load } from "../versions.ts";
import { STOCK_HZ } from "./flat.ts";
import type { Shown } from "./play.ts";
import { loadSubject, type Subject } from "./subjects.ts";

/** What one bot did. Times are room times. */
export interface Part extends LightPart {
  /** The poses that it sent, before they were packed. */
  poses: { atMs: number; avatar: Avatar }[];
  /** Its poses at the rate of the stock rooms, whatever rate it sent them at. */
  steadyPoses: Part["poses"];
  /** What the release's bot sent, where the tape is for the release. */
  frames?: { atMs: number; bytes: Uint8Array }[];
  /** Its grabs, and its releases, which have a velocity. */
  touches: { atMs: number; velocity?: Vec3 }[];
}

export interface Tape {
  seed: number;
  lengthMs: number;
  /** By seat, from 0. */
  parts: Part[];
}

export async function recordTape(subject: Subject, seed: number, lengthMs: number): Promise<Tape> {
  const { Room, prepare, loadBot } = await loadSubject(subject);
  const play = await loadBot();
  const seats: { shown: Shown[]; poses: Part["poses"] }[] = [];
  const parts = await recordParts({
    room: defineRoom(Room),
    lengthMs,
    prepare(room) {
      MotionPlugin.of(room).on("sample", ({ seat }, { track, timeMs }) => {
        const { shown, poses } = seats[seat - 1]!;
        const avatar = shown.findLast(({ nowMs }) => nowMs === timeMs)?.avatars.find((it) => it.seat === seat);
        if (avatar && track === avatarTrack.id) poses.push({ atMs: timeMs, avatar });
      });
      return prepare(room, seed);
    },
    play(room, seat) {
      const { shown } = (seats[seat - 1] = { shown: [] as Shown[], poses: [] });
      return play(room, new Random(seed).fork(seat - 1), (view) => shown.push(view));
    },
  });
  const whole = seats.map(({ shown, poses }, i) => ({
    ...parts[i]!,
    poses,
    steadyPoses: steadyPosesIn(shown),
    touches: touchesIn(shown),
  }));
  return { seed, lengthMs, parts: whole };
}

/** The release has a format of its own, so its bots are recorded byte for byte, and replayed at the same room times. */
export async function recordReleaseTape(subject: Subject, seed: number, lengthMs: number): Promise<Tape> {
  const { Room, prepare, loadBot } = await loadSubject(subject, "release");
  const play = await loadBot();
  const { VirtualTime } = await load("release", "./loadtest");
  const { MotionPlugin } = await load("release", ".");
  const { matchMaker } = await load("release", "@colyseus/core");
  const time = await VirtualTime.start({ taped: Room });
  const room = time.room((await time.wait(matchMaker.createRoom("taped", {}))).roomId);
  const motion = MotionPlugin.of(room);
  const parts: Part[] = [];
  const seats = prepare(room, seed);
  await time.advance(LEAD_MS);
  for (let seat = 1; seat <= seats; seat++) {
    const frames: Part["frames"] = [];
    const joined: ClientRoom = await time.wait(time.client().joinById(room.roomId, { seat }));
    const { original } = shadow(joined.connection, "send", (data) => {
      if (motion.nowMs < lengthMs) frames.push({ atMs: motion.nowMs, bytes: new Uint8Array(data) });
      original(data);
    });
    parts.push({ cues: [], turnMs: 0, seats, refusals: 0, poses: [], steadyPoses: [], touches: [], frames });
    await time.wait(play(joined, new Random(seed).fork(seat - 1), () => {}));
  }
  await time.advance(lengthMs - motion.nowMs);
  await time.stop();
  return { seed, lengthMs, parts };
}

function steadyPosesIn(views: Shown[]): Part["poses"] {
  const turnOf = (view?: Shown): number => Math.floor(((view?.nowMs ?? 0) * STOCK_HZ) / 1000);
  return views.flatMap((view, i) => {
    const avatar = view.avatars.find(({ seat }) => seat === view.seat);
    return avatar && turnOf(view) !== turnOf(views[i - 1]) ? { atMs: view.nowMs, avatar } : [];
  });
}

function touchesIn(views: Shown[]): Part["touches"] {
  const holds = (view?: Shown): boolean => view !== undefined && view.bodies[0]?.holder === view.seat;
  const at = (i: number): Vec3 => views[Math.min(i, views.length - 1)]!.bodies[0]!.pose.position;
  return views.flatMap((view, i) => {
    if (holds(view) === holds(views[i - 1])) return [];
    return { atMs: view.nowMs, velocity: holds(view) ? undefined : scale(sub(at(i + 1), at(i)), 1000 / FRAME_MS) };
  });
}

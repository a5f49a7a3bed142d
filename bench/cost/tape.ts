// Bots are too costly to run by the hundred beside the server that is being measured. They play once in virtual time,
// and what they sent is replayed over real sockets, each frame at the room time at which it was first sent.
import { defineRoom, matchMaker, type Room } from "@colyseus/core";
import type { Room as ClientRoom } from "@colyseus/sdk";
import { Random } from "../../core/random.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { type Avatar, avatarTrack } from "../../schema/tracks.ts";
import { scale, sub, type Vec3 } from "../../schema/vector.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";
import type { Shown } from "./play.ts";
import { loadSubject, type Subject } from "./subjects.ts";

/** A replay has this long to join its room. */
const LEAD_MS = 200;

/** What one bot did. Times are room times. */
export interface Part {
  /** As our rooms take it. */
  frames: { atMs: number; bytes: Uint8Array }[];
  /** The same poses before they were packed, for the stock rooms. */
  poses: { atMs: number; avatar: Avatar }[];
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
  const time = await VirtualTime.start({ taped: defineRoom(Room, { samplesPerFrame: subject.samplesPerFrame }) });
  try {
    const { roomId } = await time.wait(matchMaker.createRoom("taped", {}));
    const room = time.room<Room>(roomId);
    const parts = Array.from({ length: prepare(room, seed) }, (): Part => ({ frames: [], poses: [], touches: [] }));
    const motion = MotionPlugin.of(room);
    const shown = parts.map((): Shown[] => []);
    motion.events.on("sample", ({ seat }, { track, timeMs }) => {
      const view = shown[seat - 1]!.findLast(({ nowMs }) => nowMs === timeMs);
      const avatar = view?.avatars.find((it) => it.seat === seat);
      if (avatar && track === avatarTrack.id) parts[seat - 1]!.poses.push({ atMs: timeMs, avatar });
    });
    await time.advance(LEAD_MS);
    for (const [i, { frames }] of parts.entries()) {
      const joined: ClientRoom = await time.wait(time.client().joinById(roomId, { seat: i + 1 }));
      const { original } = shadow(joined.connection, "send", (data) => {
        if (motion.nowMs < lengthMs) frames.push({ atMs: motion.nowMs, bytes: new Uint8Array(data) });
        original(data);
      });
      await time.wait(play(joined, new Random(seed).fork(i), (view) => shown[i]!.push(view)));
    }
    await time.advance(lengthMs - motion.nowMs);
    parts.forEach((part, i) => (part.touches = touchesIn(shown[i]!)));
    return { seed, lengthMs, parts };
  } finally {
    await time.stop();
  }
}

function touchesIn(views: Shown[]): Part["touches"] {
  const holds = (view?: Shown): boolean => view !== undefined && view.bodies[0]?.holder === view.seat;
  const at = (i: number): Vec3 => views[Math.min(i, views.length - 1)]!.bodies[0]!.pose.position;
  return views.flatMap((view, i) => {
    if (holds(view) === holds(views[i - 1])) return [];
    return { atMs: view.nowMs, velocity: holds(view) ? undefined : scale(sub(at(i + 1), at(i)), 1000 / FRAME_MS) };
  });
}

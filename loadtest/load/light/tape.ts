import { matchMaker, type RegisteredHandler, type Room } from "@colyseus/core";
import type { Room as ClientRoom } from "@colyseus/sdk";
import { shadow } from "../../../core/colyseus/shadow.ts";
import { MotionPlugin } from "../../../plugins/motion/plugin.ts";
import { mayWait, readActs } from "../../../schema/acts.ts";
import { type Act, MESSAGE } from "../../../schema/messages.ts";
import { type Sample, Stream } from "../../../schema/stream.ts";
import { VirtualTime } from "../../virtual/time.ts";
import { type News, readNews, type RoomState } from "./news.ts";

/** A frame of samples with the acts around it, or a message as the room's handler gets it. */
export type Sent =
  { before: Act[]; samples: Sample[]; after: Act[]; waits: boolean } | { type: string | number; payload: unknown };

/** What a bot sent at one moment. */
export interface Cue {
  /** The room time in the recording. */
  atMs: number;
  /** What the bot had heard since it last acted on these things. */
  awaits: News[];
  sent: Sent[];
}

/** What one bot did. */
export interface Part {
  cues: Cue[];
  /** The time between samples. A replay waits by whole turns, so that its frames stay aimed at the server's. */
  turnMs: number;
  /** How many played in the room. */
  seats: number;
  /** How often the server refused it, as it does the loser of a race for a body. */
  refusals: number;
}

export interface Recording {
  room: RegisteredHandler;
  options?: object;
  /** Sets the new room up, and returns how many play in it. */
  prepare(room: Room): number;
  /** Starts the bot of a seat, from 1, in a room that it has just joined. */
  play(room: ClientRoom, seat: number): Promise<unknown>;
  lengthMs: number;
}

/** The bots join this long after the room opens. A replay that joins no later keeps the tape's own room times. */
export const LEAD_MS = 200;

/** Has bots play in virtual time, and returns each seat's part. Parts are made for each run, and are never stored. */
export async function recordParts({ room: taped, options = {}, prepare, play, lengthMs }: Recording): Promise<Part[]> {
  const time = await VirtualTime.start({ taped });
  try {
    const { roomId } = await time.wait(matchMaker.createRoom("taped", options));
    const room = time.room(roomId);
    const seats = prepare(room);
    const motion = MotionPlugin.of(room);
    const parts: Omit<Part, "seats" | "turnMs">[] = [];
    await time.advance(LEAD_MS);
    for (let seat = 1; seat <= seats; seat++) {
      const joined: ClientRoom = await time.wait(time.client().joinById(roomId, { seat }));
      parts.push(tap(joined, motion, lengthMs));
      await time.wait(play(joined, seat));
    }
    await time.advance(lengthMs - motion.nowMs);
    const { ticksPerSample, tickHz } = motion.shared;
    return parts.map((part) => ({ ...part, seats, turnMs: (1000 * ticksPerSample) / tickHz }));
  } finally {
    await time.stop();
  }
}

/** Notes all that a client sends until `endMs`, but for its pings and acknowledgements. */
function tap(room: ClientRoom, motion: MotionPlugin, endMs: number): Omit<Part, "seats" | "turnMs"> {
  const part = { cues: [] as Cue[], refusals: 0 };
  const reader = new Stream();
  const awaited = new Map<string, number>();
  const note = (sent: Sent, bodies: Iterable<string> = [], contests: Iterable<string> = []): void => {
    const [atMs, state] = [motion.nowMs, room.state as RoomState];
    if (atMs >= endMs) return;
    if (part.cues.at(-1)?.atMs !== atMs) part.cues.push({ atMs, awaits: [], sent: [] });
    const cue = part.cues.at(-1)!;
    cue.sent.push(sent);
    for (const news of [
      readNews(state, "trial"),
      ...Array.from(bodies, (id) => readNews(state, "body", id)),
      ...Array.from(contests, (id) => readNews(state, "contest", id)),
    ]) {
      if (!news || awaited.get(`${news.kind} ${news.id}`) === news.step) continue;
      awaited.set(`${news.kind} ${news.id}`, news.step);
      cue.awaits.push(news);
    }
  };

  const bytes = shadow(room, "sendBytes", (type, message) => {
    const waits = type !== MESSAGE.acts || mayWait(message);
    const sent = { before: [] as Act[], samples: [] as Sample[], after: [] as Act[], waits };
    const parts = type === MESSAGE.acts ? readActs(message).parts : type === MESSAGE.samples ? [message] : [];
    for (const part of parts) {
      if (part instanceof Uint8Array) sent.samples = reader.read(part);
      else (part.atMs === undefined ? sent.after : sent.before).push(part);
    }
    const bodies = new Set([...sent.before, ...sent.after].map(({ body }) => body));
    if (sent.samples.length + bodies.size > 0) note(sent, bodies);
    bytes.original(type, message);
  });
  const messages = shadow(room, "send", (type: string | number, payload?: unknown) => {
    const { bodies, contests } = (room.state as RoomState).shared;
    // A game's own message may depend on anything.
    note({ type, payload: structuredClone(payload) }, bodies.keys(), contests.keys());
    messages.original(type, payload);
  });
  room.onMessage(MESSAGE.refused, () => part.refusals++);
  return part;
}

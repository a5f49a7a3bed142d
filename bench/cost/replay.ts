import { once } from "node:events";
import { type Client, Protocol, type Room } from "@colyseus/sdk";
import { WebSocket } from "ws";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { roundTime } from "../../schema/stream.ts";
import type { Avatar } from "../../schema/tracks.ts";
import { forgetReflection } from "../../loadtest/bots/reflection.ts";
import { LightClient } from "../../loadtest/load/light/client.ts";
import { SHARED_MS } from "./clock.ts";
import { type FlatAvatar, flatten, INPUT_FIELDS } from "./flat.ts";
import type { Kind, Opened } from "./server.ts";
import type { Part, Tape } from "./tape.ts";
import { type Arrivals, watchPoses } from "./watch.ts";

const FLOOR_FRAME = Buffer.alloc(4);
const PATCH_MASK = 0x1f;

export interface Replay {
  kind: Kind;
  url: string;
  client: Client;
  /** Only the clock's pings are sent, as by a page that is not being drawn. */
  idle?: boolean;
  /** How many times the server has refused something. A replay that has lost its place shows here. */
  refusals: number;
}

const flat = ({ head, left, right, buttons }: Avatar): FlatAvatar => ({
  ...{ head: flatten(head), left: flatten(left), right: flatten(right) },
  buttons,
});

function sendInput(room: Room, avatar: FlatAvatar): void {
  const input = room.input<Record<string, number>>();
  for (const { part, axis, name } of INPUT_FIELDS) input.data[name] = avatar[part][axis];
  input.data.buttons = avatar.buttons;
  input.send();
}

/** Plays a tape in a room that has just opened, in that server's own format. Returns a function that leaves. */
export async function replayTape(
  replay: Replay,
  opened: Opened,
  tape: Tape,
  arrivals?: Arrivals,
): Promise<() => Promise<unknown>> {
  const { kind } = replay;
  const epochMs = opened.epochMs - SHARED_MS;
  const timers: Cancel[] = [];
  const play = <Cue extends { atMs: number }>(cues: Cue[], send: (cue: Cue) => void): void => {
    const slot = timers.push(() => {}) - 1;
    let next = 0;
    const run = (): void => {
      for (const nowMs = performance.now() - epochMs; (cues[next]?.atMs ?? Infinity) <= nowMs;) send(cues[next++]!);
      if (next < cues.length) timers[slot] = scheduler.at(epochMs + cues[next]!.atMs, run);
    };
    run();
  };

  // A light client moves its part in time, so the watcher is given each pose as it was dated in this room.
  const dated =
    kind === "lagroom" ? { ...tape, parts: tape.parts.map((part): Part => ({ ...part, poses: [] })) } : tape;
  const playLight = (room: Room, part: Part, { poses }: Part): void => {
    const client = new LightClient(room, replay.idle ? { ...part, cues: [] } : part);
    timers.push(() => client.dispose());
    if (!arrivals) return;
    let next = 0;
    client.on("sent", (cue, shiftMs) => {
      const lastMs = Math.max(
        ...cue.sent.flatMap((it) => ("samples" in it ? it.samples.map(({ timeMs }) => timeMs) : [])),
      );
      for (let pose; (pose = part.poses[next]) && pose.atMs <= lastMs; next++)
        poses.push({ ...pose, atMs: roundTime(pose.atMs + shiftMs) });
    });
  };

  const leaves = tape.parts.map(async (part, i) => {
    const { steadyPoses: poses, touches, frames } = part;
    if (kind === "floor") {
      const socket = new WebSocket(`${replay.url}/${opened.roomId}`);
      await once(socket, "open");
      play(part.poses, () => socket.send(FLOOR_FRAME));
      return () => (socket.close(), once(socket, "close"));
    }
    const room: Room = await replay.client.consumeSeatReservation(opened.reservations[i]!);
    forgetReflection(room);
    const { connection } = room;
    room.reconnection.enabled = false;
    room.onMessage("*", () => {});
    room.onMessage(MESSAGE.refused, () => replay.refusals++);
    if (arrivals && i === 0 && kind !== "release") watchPoses(room, dated, () => performance.now() - epochMs, arrivals);
    else if (kind !== "lagroom") {
      // Decoding every client's patches would only make this process compete with the server.
      const { original } = shadow(connection.events, "onmessage", (event: { data: ArrayBuffer }) => {
        if ((new Uint8Array(event.data)[0]! & PATCH_MASK) !== Protocol.ROOM_STATE_PATCH) original(event);
      });
    }
    if (kind === "lagroom") playLight(room, part, dated.parts[i]!);
    else if (frames) play(frames, ({ bytes }) => connection.send(bytes));
    else if (!replay.idle) {
      play(poses, ({ avatar }) => (kind === "plain" ? room.send("pose", flat(avatar)) : sendInput(room, flat(avatar))));
      play(touches, ({ velocity }) => room.send(velocity ? "release" : "grab", velocity));
    }
    return async () => {
      if (!connection.isOpen) throw new Error("The server closed a connection during a round.");
      await room.leave();
    };
  });
  const joined = await Promise.all(leaves);
  return () => {
    for (const cancel of timers) cancel();
    return Promise.all(joined.map((leave) => leave()));
  };
}

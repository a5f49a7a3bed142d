import type { Room } from "@colyseus/sdk";
import { turnBetween } from "../../schema/pose.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { Stream } from "../../schema/stream.ts";
import { type Avatar, avatarTrack } from "../../schema/tracks.ts";
import { distance, length } from "../../schema/vector.ts";
import { type FlatAvatar, PARTS, unflatten } from "./flat.ts";
import type { Part, Tape } from "./tape.ts";

/** A stock room's pose is found among this many of its sender's latest. */
const CANDIDATES = 12;

/** The poses that reached a client: how old they were, and the worst difference from what was sent. */
export class Arrivals {
  agesMs: number[] = [];
  errorMm = 0;
  errorDegrees = 0;

  add(sent: Part["poses"][number], got: Avatar, nowMs: number): void {
    this.agesMs.push(nowMs - sent.atMs);
    for (const part of PARTS) {
      const [a, b] = [sent.avatar[part], got[part]];
      this.errorMm = Math.max(this.errorMm, 1000 * distance(a.position, b.position));
      this.errorDegrees = Math.max(this.errorDegrees, (length(turnBetween(a.rotation, b.rotation)) * 180) / Math.PI);
    }
  }
}

/** Follows the others' poses as seat 1 gets them, from our rooms or from a stock one. */
export function watchPoses(room: Room, { parts }: Tape, roomMs: () => number, arrivals: Arrivals): void {
  const stream = new Stream();
  room.onMessage(MESSAGE.samples, (frame: Uint8Array) => {
    const nowMs = roomMs();
    for (const { seat, track, timeMs, values } of stream.read(frame)) {
      const sent = seat > 1 && track === avatarTrack.id && parts[seat - 1]!.poses.find(({ atMs }) => atMs === timeMs);
      if (sent) arrivals.add(sent, avatarTrack.unpack(values), nowMs);
    }
  });

  const newestMs = parts.map(() => 0);
  const readFields = ({ seat, head, left, right, buttons }: FlatAvatar & { seat: number }, nowMs: number): void => {
    const got = { head: unflatten(head), left: unflatten(left), right: unflatten(right), buttons };
    const apartM = ({ avatar }: Part["poses"][number]): number =>
      PARTS.reduce((sum, part) => sum + distance(avatar[part].position, got[part].position), 0);
    const poses = parts[seat - 1]!.steadyPoses;
    const end = poses.findIndex(({ atMs }) => atMs > nowMs);
    const [sent] = poses.slice(Math.max(0, end - CANDIDATES), end).sort((a, b) => apartM(a) - apartM(b));
    if (seat === 1 || !sent || sent.atMs <= newestMs[seat - 1]! || !(apartM(sent) < 0.01)) return;
    newestMs[seat - 1] = sent.atMs;
    arrivals.add(sent, got, nowMs);
  };

  room.onStateChange((state: { shared?: unknown; players: Map<string, FlatAvatar & { seat: number }> }) => {
    const nowMs = roomMs();
    if (!state.shared) state.players.forEach((player) => readFields(player, nowMs));
  });
}

import type { Client } from "@colyseus/core";
import { type ActPart, readActs } from "../../schema/acts.ts";
import { announcesRest } from "../../schema/avatar.ts";
import { MalformedError } from "../../schema/bits.ts";
import { REST_MS } from "../../schema/hints.ts";
import type { Sample, Stream } from "../../schema/stream.ts";
import { position, type Track } from "../../schema/track.ts";
import { decodeTrack } from "../../schema/track-ids.ts";
import { avatarTrack } from "../../schema/tracks.ts";
import { type Bounds, inside } from "../../schema/vector.ts";
import type { Player } from "./player.ts";
import { refuse } from "../guard/refusals.ts";

/** An honest clock is wrong by less than half a round trip. This allows for a link that has just got quicker. */
const AHEAD_MS = 2000;

/** A sample that has passed its checks. */
export interface Accepted extends Sample {
  /** In a busy room, those who are far off are not sent it at all. */
  local?: boolean;
}

/** Decodes and checks the samples that players send. */
export class Intake {
  /** Judges the samples of bodies' tracks, and may rewrite their counter. Without it they are ignored. */
  acceptBodySample: ((player: Player, sample: Accepted) => boolean) | undefined;
  readonly #tracks: (Track<unknown> | undefined)[] = [];

  constructor(
    tracks: Track<unknown>[],
    readonly bounds: Bounds,
  ) {
    for (const track of tracks) this.#tracks[track.id] = track;
  }

  /** Returns a frame's samples, unchecked. The sender is told if it cannot be read. */
  decode(client: Client, stream: Stream, bytes: Uint8Array): Sample[] {
    try {
      return stream.read(bytes);
    } catch (error) {
      refuseMalformed(client, error);
      return [];
    }
  }

  /** Returns the sound parts of a message of acts. The sender is told about any others. */
  decodeActs(client: Client, message: Uint8Array): ActPart[] {
    try {
      const { parts, faults } = readActs(message);
      if (faults.length > 0) refuseMalformed(client, new MalformedError(faults[0]), "acts");
      return parts;
    } catch (error) {
      refuseMalformed(client, error, "acts");
      return [];
    }
  }

  /** Returns the sound samples, which now have the player's seat. The player is told about any others. */
  check(player: Player, samples: Sample[], nowMs: number): Accepted[] {
    const sound: Accepted[] = [];
    try {
      for (const sample of samples) {
        if (sample.seat !== 0) throw new MalformedError("a client's samples must name no seat");
        sample.seat = player.seat;
        if (this.#accept(player, sample, nowMs)) sound.push(sample);
      }
    } catch (error) {
      refuseMalformed(player.client, error);
    }
    return sound;
  }

  #accept(player: Player, sample: Sample, nowMs: number): boolean {
    const { track: id, values, timeMs } = sample;
    const ofBody = decodeTrack(id);
    const track = ofBody?.track ?? this.#tracks[id];
    if (ofBody?.kind === "carried") throw new MalformedError("only the server streams a carried body");
    if (track?.size !== values.length) throw new MalformedError(`no track ${id} has ${values.length} values`);
    if (timeMs > nowMs + player.rttMs + AHEAD_MS) throw new MalformedError("a sample is dated in the future");
    if (ofBody) return this.acceptBodySample?.(player, sample) ?? false;
    for (const at of track.positionsAt) {
      if (inside(this.bounds, position.unpack(values, at))) continue;
      refuse(player.client, { reason: "outside-world", message: "A pose is outside the world." });
      return false;
    }
    player.link.hear(nowMs);
    if (id === avatarTrack.id) player.link.periodMs = announcesRest(sample) ? REST_MS : 0;
    player.sampleMs = Math.max(player.sampleMs, timeMs);
    player.keep(sample);
    return true;
  }
}

function refuseMalformed(client: Client, error: unknown, what = "samples"): void {
  if (!(error instanceof MalformedError)) throw error;
  refuse(client, { reason: "malformed", message: `Bad ${what}: ${error.message}.` });
}

import type { Room } from "@colyseus/sdk";
import { type Act, MESSAGE } from "../../schema/messages.ts";
import { type Sample, StreamWriter } from "../../schema/stream.ts";
import type { Track } from "../../schema/track.ts";
import { avatarTrack } from "../../schema/tracks.ts";

/** Colyseus closes a connection that sends a frame over 4 KB. */
const SAMPLES_PER_FRAME = 24;
const ACTS_PER_FRAME = 12;

/** What a client has to send. Samples go first, so that the server knows the pose from which each act was made. */
export class Outbox {
  readonly #writer = new StreamWriter(8);
  readonly #samples = new Map<number, () => number[]>();
  readonly #waiting: Sample[] = [];
  readonly #acts: Act[] = [];
  readonly #messages: [type: string, payload: unknown][] = [];
  #urgent = false;

  constructor(readonly room: Pick<Room, "send" | "sendBytes" | "connection">) {}

  /** Whether this frame has anything to send besides the avatar. */
  get busy(): boolean {
    return this.#urgent || this.#samples.size > (this.#samples.has(avatarTrack.id) ? 1 : 0);
  }

  /** A track's value in this frame. Most frames are not sent. */
  write<T>(track: Track<T>, value: T): void {
    this.#samples.set(track.id, () => track.pack(value));
  }

  act(act: Act): void {
    this.#acts.push(act);
    this.hurry();
  }

  /** A message that the server should read beside this frame's samples. It is lost if the connection is down. */
  send(type: string, payload: unknown): void {
    this.#messages.push([type, payload]);
    this.hurry();
  }

  /** Sends this frame, whether or not its turn has come. */
  hurry(): void {
    this.#urgent = true;
  }

  /** The server has lost its place in the stream, so every track starts again with a key. */
  restart(): void {
    this.#writer.restart();
  }

  /** Ends a frame. If it is `sampled` but not `due`, its samples wait for the next that is. */
  flush(timeMs: number, sampled: boolean, due = sampled): void {
    const samples = this.#waiting;
    const { isOpen } = this.room.connection;
    if (!isOpen) {
      samples.length = 0;
      this.restart();
    } else if (sampled || this.#urgent)
      for (const [track, pack] of this.#samples) samples.push({ seat: 0, track, timeMs, values: pack() });
    if ((due || this.#urgent) && isOpen) {
      while (samples.length > 0) {
        this.room.sendBytes(MESSAGE.samples, Uint8Array.from(this.#writer.write(samples.splice(0, SAMPLES_PER_FRAME))));
      }
      while (this.#acts.length > 0) this.room.send(MESSAGE.acts, this.#acts.splice(0, ACTS_PER_FRAME));
      for (const [type, payload] of this.#messages) this.room.send(type, payload);
    }
    this.#samples.clear();
    this.#acts.length = this.#messages.length = 0;
    this.#urgent = false;
  }
}

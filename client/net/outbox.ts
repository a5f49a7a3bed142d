import type { Room } from "@colyseus/sdk";
import { Budget } from "../../netcode/budget.ts";
import { type ActPart, writeActs } from "../../schema/acts.ts";
import { type Act, isReport, MESSAGE } from "../../schema/messages.ts";
import type { TieredSample } from "../../schema/sample.ts";
import { Outgoing, Stream } from "../../schema/stream.ts";
import type { Track } from "../../schema/track.ts";
import { avatarTrack } from "../../schema/tracks.ts";

/** About what an act takes, besides a leg: one with a motion, and any other. */
const LAUNCH_BYTES = 85;
const ACT_BYTES = 55;

/** What a client has to send. Samples go first, so that the server knows the pose from which each act was made. */
export class Outbox {
  /** It also reads the server's frames, since each frame acknowledges those that come the other way. @internal */
  readonly stream = new Stream();
  /** What the link to the server can take. @internal */
  readonly budget = new Budget();
  /** Runs at each turn of samples, to add what can wait for the budget. @internal */
  fill: (() => void) | undefined;
  readonly #samples = new Map<number, () => number[]>();
  readonly #waiting: Outgoing[] = [];
  readonly #acts: Act[] = [];
  /** The acts of earlier frames, which have waited for the turn. */
  readonly #earlier: Act[] = [];
  readonly #messages: [type: string, payload: unknown][] = [];
  /** The netcode's `reliableFrames`. */
  reliable = false;
  /** In a busy room, reports on bodies wait for the turn, since the others would be sent them no sooner. @internal */
  patient = false;
  /** Whether no other player is near, so that a busy room would tell nobody of a press or a pick-up before its turn. @internal */
  alone = (): boolean => false;
  #urgent = false;
  /** Whether a busy room should read this frame at once. */
  #awaited = false;

  constructor(readonly room: Pick<Room, "send" | "sendBytes" | "connection">) {}

  /** Whether this frame has anything to send besides the avatar. */
  get busy(): boolean {
    const acts = this.#acts.length + this.#earlier.length;
    return this.#urgent || acts > 0 || this.#samples.size > (this.#samples.has(avatarTrack.id) ? 1 : 0);
  }

  /** A track's value in this frame. Most frames are not sent; `onSent` is called if this one is. */
  write<T>(track: Track<T>, value: T, onSent?: () => void): void {
    this.#samples.set(track.id, () => {
      onSent?.();
      return track.pack(value);
    });
  }

  /** @internal */
  act(act: Act): void {
    this.#acts.push(act);
    this.budget.spend(("motion" in act ? LAUNCH_BYTES : ACT_BYTES) + ("leg" in act ? (act.leg?.length ?? 0) : 0));
    if (act.type === "grab" && act.flightS < 0) this.hurryNearby();
    else if (!this.patient || !isReport(act)) this.hurry();
  }

  /** A message that the server should read beside this frame's samples. It is lost if the connection is down. */
  send(type: string, payload: unknown): void {
    this.#messages.push([type, payload]);
    this.hurry();
  }

  /** Sends this frame, whether or not its turn has come. */
  hurry(): void {
    this.#urgent = this.#awaited = true;
  }

  /** As `hurry`, for news that only the players nearby are sent at once in a busy room. @internal */
  hurryNearby(): void {
    this.#urgent = true;
    this.#awaited ||= !this.patient || !this.alone();
  }

  /** Reads one of the server's frames. @internal */
  receive(frame: Uint8Array): TieredSample[] {
    const samples = this.stream.read(frame);
    this.#answer();
    return samples;
  }

  /** Acknowledges one of the server's frames without decoding it, for a client that draws nothing. */
  skim(frame: Uint8Array): void {
    this.stream.skim(frame);
    this.#answer();
  }

  /** Asks the server for no more frames, by sending one of no bytes. */
  close(): void {
    if (this.room.connection.isOpen) this.#sendFrame(new Uint8Array());
  }

  /** Ends a frame. If it is `sampled` but not `due`, its samples wait for the next that is. */
  flush(timeMs: number, sampled: boolean, due = sampled): void {
    const samples = this.#waiting;
    const { isOpen } = this.room.connection;
    this.budget.answered(this.stream.acknowledged, timeMs);
    if (sampled && isOpen) this.fill?.();
    if (!isOpen) {
      samples.length = this.#earlier.length = this.#acts.length = 0;
    } else if (sampled || this.#urgent)
      for (const [track, pack] of this.#samples) samples.push(new Outgoing({ seat: 0, track, timeMs, values: pack() }));
    if ((due || this.#urgent) && isOpen) {
      const framed = samples.length > 0;
      const waits = this.patient ? !this.#awaited : this.#earlier.length + this.#acts.length === 0;
      this.post(this.#earlier.splice(0), samples.splice(0), this.#acts, waits);
      if (framed) this.budget.sent(this.stream.written, timeMs);
      for (const [type, payload] of this.#messages) this.room.send(type, payload);
    } else for (const act of this.#acts) this.#earlier.push({ ...act, atMs: timeMs });
    this.#samples.clear();
    this.#acts.length = this.#messages.length = 0;
    this.#urgent = this.#awaited = false;
  }

  /**
   * Sends samples now, in one message with any acts that were made `before` and `after` them. A busy room reads it at
   * once, unless it `waits`.
   * @internal
   */
  post(before: readonly Act[], samples: readonly Outgoing[], after: readonly Act[], waits = false): void {
    const parts: ActPart[] = [...before];
    const keep = (frame: Uint8Array): void => {
      this.budget.spend(frame.length);
      parts.push(frame.slice());
    };
    const alone = waits && before.length + after.length === 0;
    if (samples.length > 0) this.stream.write(samples, alone ? this.#sendFrame : keep, this.reliable);
    for (const message of alone ? [] : writeActs([...parts, ...after], waits))
      this.room.sendBytes(MESSAGE.acts, message);
  }

  /** A client that sends no samples must still acknowledge, or it would be sent only keys. */
  #answer(): void {
    if (this.stream.owesAnswer && this.room.connection.isOpen) this.stream.write([], this.#sendFrame);
  }

  readonly #sendFrame = (frame: Uint8Array): void => {
    this.budget.spend(frame.length);
    this.room.sendBytes(MESSAGE.samples, frame);
  };
}

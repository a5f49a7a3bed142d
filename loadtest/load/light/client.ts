import type { Room } from "@colyseus/sdk";
import { Heartbeat } from "../../../client/net/heartbeat.ts";
import { Outbox } from "../../../client/net/outbox.ts";
import { listen } from "../../../core/colyseus/sdk.ts";
import { Events, Teardown } from "../../../core/events.ts";
import { type Cancel, scheduler } from "../../../core/scheduler.ts";
import { MESSAGE, type Refusal } from "../../../schema/messages.ts";
import { Outgoing, roundTime, type Sample } from "../../../schema/stream.ts";
import { isBodyTrack } from "../../../schema/track-ids.ts";
import { type News, readNews, type RoomState } from "./news.ts";
import type { Cue, Part } from "./tape.ts";

export interface LightEvents {
  /** A cue of the tape has gone, dated `shiftMs` later than it was recorded. */
  sent(cue: Cue, shiftMs: number): void;
  /** The part has been played to its end. */
  ended(): void;
  /** The room has gone another way than the recorded one, so the rest of the part may not fit it. */
  lost(why: string): void;
}

/** News that has not come after this long, from a server that answers, is not coming. */
const LONGEST_WAIT_MS = 15_000;
/** News may be dated this much later than on the tape without moving the replay, since clocks differ by a little. */
const SLACK_MS = 5;

/**
 * Replays one bot's part in a real room. It keeps room time and follows the state, but draws and simulates nothing.
 * The part is moved in time to start when the client does, and again whenever the news that it awaits is late.
 */
export class LightClient {
  readonly #events = new Events<LightEvents>("LightClient", ["sent", "ended", "lost"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.#events.on;
  readonly #heartbeat: Heartbeat;
  readonly #outbox: Outbox;
  readonly #teardown = new Teardown();
  #cancel: Cancel | undefined;
  #next = 0;
  /** Room time less the tape's time. */
  #shiftMs = 0;
  #waitedMs = 0;
  #refusals = 0;
  /** The last frame, which is repeated while the client waits, and the time on its newest sample. */
  #frame: Sample[] = [];
  #datedMs = -Infinity;

  constructor(
    readonly room: Room,
    readonly part: Part,
  ) {
    this.#outbox = new Outbox(room);
    this.#heartbeat = new Heartbeat(room, { synced: () => this.#start(), silenceChanged() {} });
    // The SDK would warn of each message that nobody listens for, also once the replay has stopped.
    room.onMessage("*", () => {});
    this.#teardown.add(
      () => this.#heartbeat.dispose(),
      () => this.#cancel?.(),
      room.onMessage<Uint8Array>(MESSAGE.samples, (frame) => this.#outbox.skim(frame)),
      room.onMessage<Refusal>(MESSAGE.refused, ({ message }) => {
        if (++this.#refusals > part.refusals) this.#events.emit("lost", message);
      }),
      listen(room.onReconnect, () => this.#outbox.stream.restart()),
      listen(room.onLeave, () => this.dispose()),
    );
  }

  /** Stops the replay. The client stays in the room. */
  dispose(): void {
    this.#next = Infinity;
    this.#teardown.run();
  }

  #start(): void {
    const { cues, turnMs } = this.part;
    const lateMs = this.#heartbeat.clock.roomMs(performance.now()) - (cues[0]?.atMs ?? 0);
    this.#shiftMs = Math.max(0, Math.ceil(lateMs / turnMs) * turnMs);
    this.#play();
  }

  readonly #play = (): void => {
    const localMs = performance.now();
    const nowMs = this.#heartbeat.clock.roomMs(localMs);
    for (let cue; (cue = this.part.cues[this.#next]);) {
      const waitMs = cue.atMs + this.#shiftMs - nowMs;
      if (waitMs > 0) return void (this.#cancel = scheduler.at(localMs + waitMs, this.#play));
      if (!this.room.connection.isOpen || !cue.awaits.every(this.#hasHeard)) this.#wait(cue);
      else if (!this.#move(cue)) this.#send(cue);
    }
    if (this.#next === this.part.cues.length) this.#events.emit("ended");
  };

  readonly #hasHeard = ({ kind, id, step }: News): boolean =>
    (readNews(this.room.state as RoomState, kind, id)?.step ?? 0) >= step;

  /** Moves the part so that the cue follows its news as long after as it did on the tape. Returns whether it moved. */
  #move(cue: Cue): boolean {
    const beforeMs = this.#shiftMs;
    let lateMs = -Infinity;
    for (const { kind, id, step, atMs } of cue.awaits) {
      const heard = readNews(this.room.state as RoomState, kind, id)!;
      if (heard.step !== step || heard.atMs === undefined || atMs === undefined) continue;
      // Every seat takes exactly the trial's shift, which puts them in step with each other and with the room's rules.
      if (kind === "trial") return (this.#shiftMs = heard.atMs - atMs) !== beforeMs;
      lateMs = Math.max(lateMs, heard.atMs - atMs);
    }
    if (lateMs > beforeMs + SLACK_MS) this.#wait(cue);
    return this.#shiftMs !== beforeMs;
  }

  /** A player who waits still streams a pose, so a slow server gets no relief from it. */
  #wait(cue: Cue): void {
    const { turnMs } = this.part;
    const lastMs = this.#frame.at(-1)?.timeMs ?? 0;
    const sinceMs = Math.floor((cue.atMs + this.#shiftMs - this.#datedMs) / turnMs + 0.5) * turnMs;
    if (this.#frame.length > 0 && sinceMs > 0 && this.room.connection.isOpen) {
      const own = this.#frame.filter(({ track, timeMs }) => timeMs === lastMs && !isBodyTrack(track));
      this.#outbox.post([], this.#dated(own, cue.atMs + this.#shiftMs - lastMs), [], true);
    }
    this.#shiftMs += turnMs;
    // The other seats may still be joining, which has a limit of its own.
    if (this.#heartbeat.silent || (this.room.state as RoomState).shared.players.size < this.part.seats) return;
    if ((this.#waitedMs += turnMs) <= LONGEST_WAIT_MS) return;
    this.#waitedMs = 0;
    this.#events.emit("lost", `What the tape awaits did not happen within ${LONGEST_WAIT_MS / 1000} s.`);
  }

  #send(cue: Cue): void {
    this.#next++;
    this.#waitedMs = 0;
    for (const sent of cue.sent) {
      if (!("samples" in sent)) {
        this.room.send(sent.type, sent.payload);
        continue;
      }
      const { before, samples, after, waits } = sent;
      const acted = cue.sent.length > 1 || before.length + after.length > 0;
      // A part that has been moved forward passes over the frames whose time went in waiting.
      if (!acted && samples.at(-1)!.timeMs + this.#shiftMs <= this.#datedMs) continue;
      if (samples.length > 0) this.#frame = samples;
      const earlier = before.map((act) => ({ ...act, atMs: roundTime(act.atMs! + this.#shiftMs) }));
      this.#outbox.post(earlier, this.#dated(samples, this.#shiftMs), after, waits);
    }
    this.#events.emit("sent", cue, this.#shiftMs);
  }

  #dated(samples: Sample[], shiftMs: number): Outgoing[] {
    return samples.map(({ seat, track, timeMs, values }) => {
      this.#datedMs = Math.max(this.#datedMs, roundTime(timeMs + shiftMs));
      return new Outgoing({ seat, track, timeMs: this.#datedMs, values });
    });
  }
}

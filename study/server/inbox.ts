import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { rounded } from "../../core/rounded.ts";
import { type DeviceInput, INPUTS } from "../../schema/device.ts";
import type { Frame } from "../store/recording/format.ts";
import type { Fields } from "../store/types.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";
import type { TrialResult } from "../../gamekit/room/trials.ts";
import { gapsOf, seatDevice } from "./devices.ts";
import type { TrialRun } from "./trial.ts";

/** What one seat's page has sent of a trial. */
export interface Shown {
  frames: Frame[];
  /** Its own acts that were refused. */
  refused: number[];
}

/** Works out a trial's fields from what each seat was shown. */
export type Measure = (trial: { result: TrialResult; room: GameRoom; shown: Shown[] }) => Fields;

/** Four times what a page sends at 120 Hz. */
const BYTES_PER_MS = 600;
const FIRST_BYTES = 4e6;
const AHEAD_MS = 10_000;
const upload = z.strictObject({
  sequence: z.int().min(1),
  frames: z.array(z.looseObject({ nowMs: z.number().min(0) })),
  blursMs: z.array(z.number().min(0)).max(20),
  refused: z.array(z.int()).max(1000),
  input: z.enum(INPUTS).optional(),
  last: z.boolean(),
});

/** Takes in what a trial's players were shown. */
export class Inbox {
  /** By seat, from 0. */
  readonly shown: (Shown & { sequence: number; bytes: number; whole: boolean; done: boolean; input?: DeviceInput })[];

  constructor(readonly run: TrialRun) {
    const empty = { sequence: 0, bytes: 0, whole: true, done: false };
    this.shown = run.stored.participants.map(() => ({ frames: [], refused: [], ...empty }));
  }

  get done(): boolean {
    return this.shown.every(({ done }) => done);
  }

  add(seat: number, body: unknown, bytes: number): void {
    const { run } = this;
    const own = this.shown[seat - 1]!;
    const { sequence, frames, blursMs, refused, input, last } = parse("upload", upload, body);
    if (sequence <= own.sequence || own.done) return;
    const { nowMs } = run.room.motion;
    if (own.bytes + bytes > FIRST_BYTES + Math.max(0, nowMs - run.room.state.startAtMs) * BYTES_PER_MS)
      throw new LagroomError("That is more than a page can have shown.");
    if (frames.some((frame) => frame.nowMs > nowMs + AHEAD_MS)) throw new LagroomError("A frame is from the future.");
    for (const frame of frames) run.recorder.view(seat, frame);
    for (const frame of frames) own.frames.push(frame);
    own.refused.push(...refused);
    own.bytes += bytes;
    if (input) own.input = input;
    for (const atMs of blursMs) run.flag("blur", seat, atMs);
    Object.assign(own, { whole: own.whole && sequence === own.sequence + 1, sequence, done: last });
  }

  /** Closes the trial with what has come. */
  close(measure: Measure | undefined): void {
    const { run, shown } = this;
    const missing = shown.flatMap(({ whole, done }, i) => (whole && done ? [] : [i + 1]));
    for (const seat of missing) run.flag("views-missing", seat);
    this.#noteDevices();
    let measures: Fields | undefined;
    try {
      if (run.result && missing.length === 0) measures = measure?.({ result: run.result, room: run.room, shown });
    } catch {
      // The frames are the pages' word, and need not make sense. The server's own fields still stand.
      run.flag("views-missing");
    }
    run.close(measures);
  }

  #noteDevices(): void {
    const { run } = this;
    const devices = this.shown.flatMap(({ frames, input }, i) => {
      const seat = i + 1;
      const gaps = gapsOf(frames, seat);
      for (const { disturbed, ...gap } of gaps) {
        run.recorder.event({ type: "gap", seat, ...gap });
        if (disturbed) run.flag("tracking", seat, gap.fromMs);
      }
      return input ? seatDevice(seat, input, frames, gaps) : [];
    });
    if (devices.length > 0) run.stored.devices = rounded(devices);
  }
}

// What pages say of their devices: a check's result, and what a trial's frames show.
import { z } from "zod";
import { type DeviceCheck, type DeviceInput, frameRateOf, INPUTS } from "../../schema/device.ts";
import { type Hand, HANDS, LEFT_HANDED_BIT } from "../../schema/tracks.ts";
import type { Frame } from "../store/recording/format.ts";
import type { SeatDevice } from "../store/types.ts";

/** A stylus that is untracked for longer than this has stopped following the hand. */
const STYLUS_GAP_MS = 250;

const size = z.number().min(0);
const name = z.string().max(60);

export const checkSchema: z.ZodType<DeviceCheck> = z.strictObject({
  version: z.literal(1),
  browser: z.string().max(400),
  headset: z.boolean(),
  input: z.enum(INPUTS),
  steps: z.record(name, z.enum(["passed", "failed"])).refine((steps) => Object.keys(steps).length <= 20, "is too long"),
  frameHz: size,
  slowShare: size.max(1),
  longestFrameMs: size,
  clockOffsetMs: z.number(),
  clockDriftMs: z.number(),
  profiles: z.array(name).max(20).optional(),
  nominalHz: size.optional(),
  gaps: size.optional(),
  longestGapMs: size.optional(),
  resets: size.optional(),
  throwMps: size.optional(),
  deviceThrowMps: size.optional(),
});

export interface Gap {
  hand: Hand;
  fromMs: number;
  toMs: number;
  /** The hand let go of a body in it, or had a stylus and was gone for long. */
  disturbed: boolean;
}

const view = z.object({
  bodies: z.array(z.object({ holder: z.int(), hand: z.string().optional() })).default([]),
  avatars: z.array(z.object({ seat: z.int(), buttons: z.int() })).default([]),
});

/** The runs of a seat's frames in which a hand was untracked. A frame that makes no sense holds nothing. */
export function gapsOf(frames: readonly (Frame & { untracked?: unknown })[], seat: number): Gap[] {
  return HANDS.flatMap((hand) => {
    const out = frames.map(({ untracked }) => Array.isArray(untracked) && untracked.includes(hand));
    const holds = (frame: unknown): boolean =>
      view.safeParse(frame).data?.bodies.some((body) => body.holder === seat && body.hand === hand) === true;
    const wields = (frame: Frame): boolean => {
      const { buttons = 0 } = view.safeParse(frame).data?.avatars.find((avatar) => avatar.seat === seat) ?? {};
      return frame.force !== undefined && hand === (buttons & LEFT_HANDED_BIT ? "left" : "right");
    };
    const gaps: Gap[] = [];
    for (let i = 0, from = 0; i < frames.length; i++) {
      if (!out[i]) from = i + 1;
      if (!out[i] || out[i + 1]) continue;
      const [first, last] = [frames[from]!, frames[i]!];
      const lostHold = holds(frames[from - 1]) && !holds(last);
      const disturbed = lostHold || (last.nowMs - first.nowMs > STYLUS_GAP_MS && wields(first));
      gaps.push({ hand, fromMs: first.nowMs, toMs: last.nowMs, disturbed });
    }
    return gaps;
  });
}

const forceView = z.object({ forceDevice: z.object({ name, strength: z.number() }) });

function forceOf(frames: readonly Frame[]): Pick<SeatDevice, "forceDevice" | "fullForceShare" | "meanForceStrength"> {
  const readings = frames.flatMap(
    (frame) => ("forceDevice" in frame && forceView.safeParse(frame).data?.forceDevice) || [],
  );
  if (!readings[0]) return {};
  const full = readings.filter(({ strength }) => strength >= 1);
  return {
    forceDevice: readings[0].name,
    fullForceShare: full.length / frames.length,
    meanForceStrength: readings.reduce((sum, { strength }) => sum + strength, 0) / frames.length,
  };
}

export function seatDevice(seat: number, input: DeviceInput, frames: readonly Frame[], gaps: Gap[]): SeatDevice {
  const gapMs = gaps.reduce((sum, { fromMs, toMs }) => sum + toMs - fromMs, 0);
  return {
    seat,
    input,
    ...frameRateOf(frames.map(({ nowMs }) => nowMs)),
    gaps: gaps.length,
    gapMs,
    ...forceOf(frames),
  };
}

// What a page finds out about its device. A study stores it, and the check page shows it.

export const INPUTS = ["mouse", "touch", "controllers", "hands", "pinch"] as const;
export type DeviceInput = (typeof INPUTS)[number];

export interface FrameRate {
  frameHz: number;
  /** The share of frames that took half as long again as the usual one. */
  slowShare: number;
  longestFrameMs: number;
}

/** The result of a check. All but the first few fields are a headset's. */
export interface DeviceCheck extends FrameRate {
  version: 1;
  /** The browser's user agent. */
  browser: string;
  headset: boolean;
  input: DeviceInput;
  /** By the name of each step that was taken. */
  steps: Record<string, "passed" | "failed">;
  /** How far the frames' times were behind the page's clock. */
  clockOffsetMs: number;
  /** How much that changed during the check. */
  clockDriftMs: number;
  /** The ids of the hands' devices in the input profiles registry. */
  profiles?: string[] | undefined;
  /** The rate that the headset says it runs at. */
  nominalHz?: number | undefined;
  /** How often a hand's tracking went out and came back, and for how long at most. */
  gaps?: number | undefined;
  longestGapMs?: number | undefined;
  resets?: number | undefined;
  /** The throw's speed by the hand's poses, and by the device's own word if it gave one. */
  throwMps?: number | undefined;
  deviceThrowMps?: number | undefined;
}

/** It is all zeros for fewer than two frames. */
export function frameRateOf(timesMs: readonly number[]): FrameRate {
  const stepsMs = timesMs.slice(1).map((timeMs, i) => timeMs - timesMs[i]!);
  const totalMs = stepsMs.reduce((sum, stepMs) => sum + stepMs, 0);
  if (totalMs <= 0) return { frameHz: 0, slowShare: 0, longestFrameMs: 0 };
  const usualMs = stepsMs.sort((a, b) => a - b)[stepsMs.length >> 1]!;
  return {
    frameHz: (1000 * stepsMs.length) / totalMs,
    slowShare: stepsMs.filter((stepMs) => stepMs > 1.5 * usualMs).length / stepsMs.length,
    longestFrameMs: stepsMs.at(-1)!,
  };
}

// What the page and the device's worker say to each other. Positions and forces are in the driver's axes.
import type { Vec3 } from "../../../schema/vector.ts";
import type { LocalModel } from "./model.ts";

/** The page stalls for this long on purpose before any force, to see that the loop goes on without it. */
export const TRIAL_STALL_MS = 100;

export type ToLoop =
  | { type: "start"; url: string | undefined; maxN: number }
  /** The trial stall is over. */
  | { type: "stalled" }
  /** `breaksMs` has the start and the end of each break in the force, from now. */
  | { type: "model"; model: LocalModel; breaksMs: number[] }
  | { type: "release" }
  | { type: "stop" };

/** What the device's loop last did. */
export interface ForceReading {
  name: string;
  /** The force that it sent. A `ForceDevice` gives it in the scene's axes. */
  force: Vec3;
  /** The share of the wanted force that the limits let through, from 0 to 1. */
  strength: number;
  rateHz: number;
  /** How often the force has been cut because a frame was late. */
  stalls: number;
  scale: number;
  gain: number;
}

export type Turn = Omit<ForceReading, "scale" | "gain"> & { type: "turn"; at: Vec3 };

export type ToPage = { type: "stall" } | Turn | { type: "failed"; why: string };

/** A worker, from either side. */
export interface ForcePort {
  postMessage(message: unknown): void;
  addEventListener(type: "message" | "error", listener: (event: Event) => void): void;
}

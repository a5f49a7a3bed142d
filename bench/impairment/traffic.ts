export const ROOMS = 100;
export const SEATS = 3;
export const DELAY_MS = 50;
export const PERIOD_MS = 1000 / 30;

/** How many numbers change in each pose: a head and two hands, or one point. */
export const POSE_VALUES = { vr: 21, point: 3 };
export const POSE_TYPE = 1;
/** Colyseus's code for a message of raw bytes, and the message's type. */
export const POSE_HEADER = [17, POSE_TYPE];

export type Contender = "none" | "stock" | "impaired" | "clean";

export interface Turn {
  traffic: keyof typeof POSE_VALUES;
  ms: number;
}

export interface Round {
  /** CPU time for each frame that the server sent or received. */
  cpuUs: number;
  delaysMs: number[];
}

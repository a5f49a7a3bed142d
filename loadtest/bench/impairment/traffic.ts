export const PERIOD_MS = 1000 / 30;
export const POSE_BYTES = 32;
export const POSE_TYPE = 1;
/** Colyseus's code for a message of raw bytes, and the message's type. */
export const POSE_HEADER = [17, POSE_TYPE];

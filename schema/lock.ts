// A body's `lock` lists the seats that may not grab or strike it, with commas. After a leading `*` it lists those that may.

/** Whom a body is locked for: only `seats`, or everyone `except` some. */
export type Lock = { seats: readonly number[] } | { except: readonly number[] };

export const writeLock = (lock: Lock): string => ("seats" in lock ? lock.seats : ["*", ...lock.except]).join();

/** Whether the room has locked a body for a seat. */
export const isLocked = ({ lock }: { lock: string }, seat: number): boolean =>
  lock !== "" && lock.startsWith("*") !== lock.split(",").includes(String(seat));

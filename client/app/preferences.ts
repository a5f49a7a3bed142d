import type { Hand } from "../../schema/tracks.ts";

export interface Preferences {
  name: string;
  hand: Hand;
  /** A headset lifts the player to standing height. */
  seated: boolean;
  /** In a headset, gripping towards something that lies far off fetches it. */
  reachAid: boolean;
  muted: boolean;
}

const KEY = "lagroom/preferences/1";

function stored(): Partial<Preferences> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<Preferences>;
  } catch {
    return {};
  }
}

/** What this browser's player chose last time. */
export const preferences: Preferences = {
  name: "",
  hand: "right",
  seated: false,
  reachAid: true,
  muted: false,
  ...stored(),
};

export function prefer(change: Partial<Preferences>): void {
  Object.assign(preferences, change);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // A browser that blocks storage still plays, and forgets.
  }
}

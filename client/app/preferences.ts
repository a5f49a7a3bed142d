import type { Hand } from "../../schema/tracks.ts";
import { recall, remember } from "./storage.ts";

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

/** What this browser's player chose last time. */
export const preferences: Preferences = {
  name: "",
  hand: "right",
  seated: false,
  reachAid: true,
  muted: false,
  ...recall<Partial<Preferences>>("localStorage", KEY),
};

export function prefer(change: Partial<Preferences>): void {
  Object.assign(preferences, change);
  remember("localStorage", KEY, preferences);
}

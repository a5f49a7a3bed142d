// The server knows no shapes, so one player's client, the steward, finds and simulates what the platforms run into.
import { distance, length, type Vec3 } from "../../schema/vector.ts";
import type { Witness } from "../authority/body.ts";
import { bestPlaced } from "../authority/commands.ts";
import { KNOCK_M } from "../authority/evidence.ts";
import type { Platform } from "./deck.ts";

/** The steward takes a body over up to this long before a platform gets to it. */
export const LONGEST_NOTICE_MS = 1000;

/** The steward's seat, or 0. The one at `seat` stays for as long as they are among the `able`. */
export const stewardAmong = (able: readonly Witness[], seat: number): number =>
  able.some((player) => player.seat === seat) ? seat : bestPlaced(able);

/** Whether one of `platforms` is near enough to `position` to be about to push a body there. */
export function couldPlough(platforms: Iterable<Platform>, position: Vec3, nowMs: number): boolean {
  for (const { deck, route } of platforms) {
    const [from, to] = [route.at(nowMs).position, route.at(nowMs + LONGEST_NOTICE_MS).position];
    if (distance(from, position) <= length(deck.size) / 2 + distance(from, to) + KNOCK_M) return true;
  }
  return false;
}

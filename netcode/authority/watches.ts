// Which of the players' reports on a flight the other players need. The arbiter reads them all.
import { Interest, type Watch, WATCH_COPIES, WATCH_REPEAT_MS } from "../../schema/tracks.ts";
import type { Body } from "./body.ts";

/** No view waits for a player who is merely able to catch until this long before the landing. */
const LANDING_S = 0.25;

/** Keeps a seat's report, and returns whether to pass it on. */
export function noteWatch(body: Body, seat: number, watch: Watch, atMs: number): boolean {
  const before = body.watches.get(seat);
  const same = before?.tenure === watch.tenure && before.interest === watch.interest ? before : undefined;
  const count = (same?.count ?? 0) + 1;
  const repeats = same !== undefined && count > WATCH_COPIES && Math.abs(atMs - same.passedMs) < WATCH_REPEAT_MS - 1;
  const passed = !repeats || paces(body, seat, watch);
  body.watches.set(seat, { ...watch, atMs, count, passedMs: passed ? atMs : same.passedMs });
  return passed && watch.tenure >= 0;
}

/** Whether the progress that a report tells of can move another player's view on. */
function paces({ flight, state }: Body, seat: number, { tenure, interest, clearS }: Watch): boolean {
  if (interest !== Interest.able) return interest !== Interest.none;
  return seat === state.owner || flight?.epoch !== tenure || clearS >= flight.path.landS - LANDING_S;
}

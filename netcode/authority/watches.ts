// Which of the players' reports on a flight the other players need. The arbiter reads them all.
import { Interest, type Watch, WATCH_COPIES, WATCH_REPEAT_MS } from "../../schema/tracks.ts";
import type { Body } from "./body.ts";

/** No view waits for a player who is merely able to catch until this long before the landing. */
const LANDING_S = 0.25;

/** Who needs a report. A view waits for a player who is far off only if they own the flight, or say that they go for it. */
export type Audience = "nobody" | "near" | "everyone";

/** Keeps a seat's report, and returns to whom to pass it on. */
export function noteWatch(body: Body, seat: number, watch: Watch, atMs: number): Audience {
  const before = body.watches.get(seat);
  const same = before?.tenure === watch.tenure && before.interest === watch.interest ? before : undefined;
  const count = (same?.count ?? 0) + 1;
  const repeats = same !== undefined && count > WATCH_COPIES && Math.abs(atMs - same.passedMs) < WATCH_REPEAT_MS - 1;
  const passed = !repeats || paces(body, seat, watch, same.clearS);
  const went = watch.interest >= Interest.expected || (before?.tenure === watch.tenure && before.went);
  const { tenure, shownS, clearS, interest, meetS } = watch;
  const passedMs = passed ? atMs : same.passedMs;
  body.watches.set(seat, { tenure, shownS, clearS, interest, meetS, atMs, count, went, passedMs });
  if (!passed || watch.tenure < 0) return "nobody";
  return went || seat === body.state.owner ? "everyone" : "near";
}

/** Whether the progress that a report tells of can move another player's view on. `wasClearS` is from the report before. */
function paces({ flight, state }: Body, seat: number, watch: Watch, wasClearS: number): boolean {
  const { tenure, interest, shownS, clearS } = watch;
  if (interest !== Interest.able) return interest !== Interest.none;
  if (seat === state.owner || flight?.epoch !== tenure) return true;
  return (clearS === wasClearS ? shownS : clearS) >= flight.path.landS - LANDING_S;
}

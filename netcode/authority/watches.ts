// Which of the players' reports on a flight the other players need. The arbiter reads them all.
import { Interest, LANDING_S, type Watch, WATCH_COPIES, WATCH_REPEAT_MS } from "../../schema/tracks.ts";
import type { Body } from "./body.ts";

/**
 * Who needs a report. A view waits for a player who is far off only while they say that they go for the flight, or if
 * they own it and it runs into another body, which is mostly as it lands.
 */
export type Audience = "nobody" | "near" | "everyone";

/** Keeps a seat's report, and returns to whom to pass it on. Where there are `goals`, a view may wait at any crossing. */
export function noteWatch(body: Body, seat: number, watch: Watch, atMs: number, goals: boolean): Audience {
  const before = body.watches.get(seat);
  const same = before?.tenure === watch.tenure && before.interest === watch.interest ? before : undefined;
  const count = (same?.count ?? 0) + 1;
  const repeats = same !== undefined && count > WATCH_COPIES && Math.abs(atMs - same.passedMs) < WATCH_REPEAT_MS - 1;
  const passed = !repeats || (goals && watch.interest === Interest.able) || paces(body, seat, watch, same.clearS);
  const going = watch.interest >= Interest.expected;
  const went = going || (before?.tenure === watch.tenure && before.went);
  const { tenure, shownS, clearS, interest, meetS } = watch;
  const passedMs = passed ? atMs : same.passedMs;
  body.watches.set(seat, { tenure, shownS, clearS, interest, meetS, atMs, count, went, passedMs });
  if (!passed || watch.tenure < 0) return "nobody";
  const landing = seat === body.state.owner && nearsLanding(body, tenure, shownS);
  return going || landing || (went && count <= WATCH_COPIES) ? "everyone" : "near";
}

const nearsLanding = ({ flight }: Body, tenure: number, flightS: number): boolean =>
  flight?.epoch !== tenure || flightS >= flight.path.landS - LANDING_S;

/** Whether the progress that a report tells of can move another player's view on. `wasClearS` is from the report before. */
function paces(body: Body, seat: number, watch: Watch, wasClearS: number): boolean {
  const { tenure, interest, shownS, clearS } = watch;
  if (interest !== Interest.able) return interest !== Interest.none;
  return seat === body.state.owner || nearsLanding(body, tenure, clearS === wasClearS ? shownS : clearS);
}

// When this client reports on the flights that it is shown. Most players have nothing to do with most flights.
import { trackOf } from "../../../schema/track-ids.ts";
import { Interest, WATCH_COPIES, WATCH_REPEAT_MS, watchTrack } from "../../../schema/tracks.ts";
import type { Session } from "../session.ts";
import type { SeenBody } from "./body.ts";
import type { Flight } from "./flight.ts";
import { shownForOthers } from "./obstacles.ts";

/** The pause between reports of no interest doubles up to this. */
const LONGEST_PAUSE_MS = 1000;

/** What has been said of one flight: the interest, how often in a row, and when last. */
interface Said {
  interest: number;
  count: number;
  atMs: number;
}

/** Tells the server and the others how much of each flight this client has been shown, and whether its player goes for it. */
export class Watches {
  readonly #said = new WeakMap<Flight, Said>();

  constructor(readonly session: Session) {}

  report(body: SeenBody): void {
    const { flight, current, state } = body;
    if (!flight) return;
    const { interest, clearS, meetS } = flight.stance;
    const { outbox, nowMs } = this.session;
    const before = this.#said.get(flight);
    // The others' views may be waiting for this player to give up, so that news does not wait for its turn.
    if (before && interest < before.interest) outbox.hurry();
    const said = before?.interest === interest ? before : { interest, count: 0, atMs: nowMs };
    if (!before && !this.#matters(body, flight)) return;
    this.#said.set(flight, said);
    if (!this.#due(body, said)) return;
    const watch = { tenure: current.epoch, shownS: shownForOthers(flight), clearS, interest, meetS };
    outbox.write(trackOf(watchTrack, state), watch, () => Object.assign(said, { count: said.count + 1, atMs: nowMs }));
  }

  /** Whether the arbiter, a zone or another player's view could wait for this client. */
  #matters({ owned }: SeenBody, { stance, remote }: Flight): boolean {
    return !remote || owned || stance.interest !== Interest.none || this.session.shared.hasZones;
  }

  /** A crossing of a zone is final only once everyone has been shown it, so zones need every report. */
  #due({ owned }: SeenBody, { interest, count, atMs }: Said): boolean {
    const { nowMs, shared } = this.session;
    if (interest !== Interest.none || shared.hasZones || count < WATCH_COPIES || nowMs < atMs) return true;
    // The others follow the owner past any body that lies in the way, so the owner's reports do not thin out further.
    const doublings = owned ? 0 : count - WATCH_COPIES;
    return nowMs - atMs >= Math.min(LONGEST_PAUSE_MS, WATCH_REPEAT_MS * 2 ** doublings);
  }
}

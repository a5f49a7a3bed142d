// When this client reports on the flights that it is shown. Most players have nothing to do with most flights.
import { trackOf } from "../../../schema/track-ids.ts";
import { Interest, LANDING_S, WATCH_COPIES, WATCH_REPEAT_MS, watchTrack } from "../../../schema/tracks.ts";
import type { Session } from "../session.ts";
import type { SeenBody } from "./body.ts";
import type { Flight } from "./flight.ts";
import { shownForOthers } from "./obstacles.ts";

/** The pause between reports of no interest doubles up to this. */
const LONGEST_PAUSE_MS = 1000;

/** What has been said of one flight: the interest, how often in a row, when last, and how far it was clear then. */
interface Said {
  interest: number;
  count: number;
  atMs: number;
  clearS: number;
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
    // A busy room would pass it on no sooner.
    if (before && interest < before.interest && !outbox.patient) outbox.hurry();
    const said = before?.interest === interest ? before : { interest, count: 0, atMs: nowMs, clearS };
    if (!before && !this.#matters(body, flight)) return;
    this.#said.set(flight, said);
    if (!this.#due(body, flight, said)) return;
    const watch = { tenure: current.epoch, shownS: shownForOthers(flight), clearS, interest, meetS };
    outbox.write(trackOf(watchTrack, state), watch, () =>
      Object.assign(said, { count: said.count + 1, atMs: nowMs, clearS }),
    );
  }

  /** Whether the arbiter, a zone or another player's view could wait for this client. */
  #matters({ owned }: SeenBody, { stance, remote }: Flight): boolean {
    return !remote || owned || stance.interest !== Interest.none || this.session.shared.hasZones;
  }

  /** A crossing of a zone is final only once everyone has been shown it, so zones need every report. */
  #due({ owned }: SeenBody, flight: Flight, { interest, count, atMs, clearS }: Said): boolean {
    const { nowMs, shared, outbox, path } = this.session;
    const copies = outbox.patient && path === "websocket" ? 1 : WATCH_COPIES;
    if (interest > Interest.able || shared.hasZones || count < copies || nowMs < atMs) return true;
    if (interest === Interest.able) {
      const news = owned || flight.stance.clearS !== clearS || shownForOthers(flight) >= flight.path.landS - LANDING_S;
      return news || nowMs - atMs >= WATCH_REPEAT_MS;
    }
    // The others follow the owner past any body that lies in the way, so the owner's reports do not thin out further.
    const doublings = owned ? 0 : count - copies;
    return nowMs - atMs >= Math.min(LONGEST_PAUSE_MS, WATCH_REPEAT_MS * 2 ** doublings);
  }
}

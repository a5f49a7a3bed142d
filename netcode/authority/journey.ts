// Where a body has been, in order, and how much of that no delayed player can still undo.
import { distance, type Vec3 } from "../../schema/vector.ts";
import { LONGEST_WAIT_MS } from "../link.ts";
import { STEP_S } from "../physics.ts";
import type { Platform } from "../platform/deck.ts";
import type { Body, Cut, Passing, PublishedFlight, Sighting, Witness } from "./body.ts";
import { BUFFER_MS } from "./evidence.ts";
import { elapsedS } from "./paths.ts";
import { whereabouts } from "./whereabouts.ts";

/** A strike can lie up to a slow frame behind the report of what its player has been shown. */
const FRAME_S = 0.05;
/** A player whose samples have gone on for this long without a report is no longer being shown the flight. */
const REPORT_MS = 300;

/** Follows one body. Sightings are added at the back as they become known, and leave at the front once they are final. */
export class Journey {
  #ahead: Sighting[] = [];
  /** The last sighting that left. */
  #left: Sighting | undefined;
  /** The newest sighting, and its holder's count of jumps then. */
  #last: { position: Vec3; epoch: number; jumps?: number } | undefined;
  /** The published flight that is being followed, and how many of its steps have been. */
  #flown: { flight: PublishedFlight; seat: number; steps: number } | undefined;

  constructor(
    readonly body: Body,
    readonly platforms: ReadonlyMap<string, Platform>,
  ) {}

  get empty(): boolean {
    return this.#ahead.length === 0;
  }

  /** Adds whatever the server has learned since the last call. Call it after each hand-over and each sample. */
  follow(nowMs: number): void {
    const { body } = this;
    const { state, flight, toucher: seat } = body;
    const [last, epoch] = [this.#last, state.tenure];
    const began = last?.epoch !== epoch;
    if (began && this.#flown) this.#endFlight(nowMs);
    if (state.mode === "flight" && flight?.epoch === epoch && !body.sample) {
      this.#flown ??= { flight, seat, steps: -1 };
      return this.#fly(elapsedS(flight, nowMs), nowMs);
    }
    if (this.#flown) this.#fly(Infinity, nowMs);
    this.#flown = undefined;
    const { position } = whereabouts(body, this.platforms, nowMs);
    const jumps = body.holding?.jumps(state.hand);
    if (!began && distance(last.position, position) === 0 && jumps === last.jumps) return;
    const returned = state.mode === "rest" && state.by === 0;
    const jumped = !last || (began ? returned : jumps !== last.jumps);
    const heardMs = state.mode === "flight" ? nowMs : -Infinity;
    this.#ahead.push({ position, jumped, seat, epoch, flightS: -1, heardMs });
    this.#last = { position, epoch, jumps };
  }

  /** A player has intercepted the body. What came after that never happened, and what came before is final. */
  cut({ epoch, grab: { flightS }, position }: Cut, nowMs: number): void {
    const flown = this.#flown?.flight.epoch === epoch ? this.#flown : undefined;
    if (flown) this.#fly(flightS < 0 ? Infinity : flightS, nowMs);
    const ahead = this.#ahead.filter((point) => point.epoch <= epoch);
    const open = ahead.filter((point) => point.epoch === epoch && point.heardMs > -Infinity);
    // A streamed flight has no clock that players share, so it is cut where it came nearest to the interception.
    const gapsM = open.map((point) => distance(point.position, position));
    const undone =
      flightS >= 0 ? open.filter((point) => point.flightS > flightS) : open.slice(gapsM.indexOf(Math.min(...gapsM)));
    this.#ahead = ahead.slice(0, ahead.length - undone.length);
    const before = this.#ahead.at(-1) ?? this.#left;
    // If sightings beyond the interception have left already, the body does not travel back from them.
    const onward =
      flightS < 0 ? open.length > 0 : before?.epoch === epoch && before.flightS >= 0 && before.flightS <= flightS;
    this.#ahead.push({ position, jumped: !onward, seat: before?.seat ?? 0, epoch, flightS, heardMs: nowMs });
    // The rest of the flight is not followed, even if the server has yet to begin the next epoch.
    if (this.#flown) this.#flown.steps = Infinity;
    this.close();
  }

  /** Makes every sighting so far final. */
  close(): void {
    for (const point of this.#ahead) point.final = true;
  }

  /** Takes the first sighting, if none of `players` can still intercept the body before it. */
  next(players: readonly Witness[], nowMs: number): Sighting | undefined {
    const point = this.#ahead[0];
    if (!point) return undefined;
    // A player who never reports any progress cannot hold up the room for good.
    const settled = point.final || nowMs - point.heardMs > 2 * LONGEST_WAIT_MS;
    return settled || isBeyondRecall(this.body, point, players, nowMs) ? (this.#left = this.#ahead.shift()) : undefined;
  }

  /** A flight that ends with no interception has hit another body, or was overruled, as far as its owner had seen it. */
  #endFlight(nowMs: number): void {
    const { flight, steps } = this.#flown!;
    const { state, watches } = this.body;
    const watch = watches.get(state.by);
    if (steps < Infinity && watch?.tenure === flight.epoch) {
      this.#fly(watch.shownS, nowMs);
      this.#ahead = this.#ahead.filter(({ epoch, flightS }) => epoch !== flight.epoch || flightS <= watch.shownS);
    }
    this.#flown = undefined;
  }

  /** Adds each step of the path up to a flight time. A step's chord is within a millimetre of its arc. */
  #fly(untilS: number, heardMs: number): void {
    const flown = this.#flown!;
    const {
      seat,
      flight: { path, epoch },
    } = flown;
    while (flown.steps + 1 <= Math.min(untilS / STEP_S, path.last.step)) {
      const flightS = ++flown.steps * STEP_S;
      const { position } = path.at(flightS);
      this.#ahead.push({ position, jumped: !this.#last, seat, epoch, flightS, heardMs });
      this.#last = { position, epoch };
    }
  }
}

/** Whether no pending interception, and none that `players` may yet make, comes before `point`. */
export function isBeyondRecall(body: Body, point: Passing, players: readonly Witness[], nowMs: number): boolean {
  const claimed = body.pending.some(
    ({ epoch, grab }) => epoch < point.epoch || (epoch === point.epoch && grab.flightS < point.flightS + FRAME_S),
  );
  return !claimed && players.every((player) => hasBeenShown(player, body, point, nowMs));
}

/** Whether a player has been shown the body beyond `point`, and whatever they did before that has arrived. */
function hasBeenShown({ seat, link, sampleMs }: Witness, body: Body, point: Passing, nowMs: number): boolean {
  const watch = body.watches.get(seat);
  if (watch && watch.tenure > point.epoch) return true;
  if (watch && watch.tenure >= 0 && sampleMs - watch.atMs < REPORT_MS)
    return watch.tenure === point.epoch && watch.shownS >= point.flightS + FRAME_S;
  if (point.flightS < 0 && seat === body.state.owner) return true;
  return sampleMs >= point.heardMs + link.rttMs / 2 + link.slackMs(nowMs) + BUFFER_MS;
}

/** Whether an interception would undo a crossing that the room has been told of. */
export function undoesReport({ reported }: Body, { epoch, grab, atMs }: Cut): boolean {
  if (!reported || epoch !== reported.epoch) return epoch < (reported?.epoch ?? 0);
  return reported.flightS < 0 ? atMs < reported.heardMs : grab.flightS >= 0 && grab.flightS < reported.flightS;
}

import { ARM_M, type Chance, nextChance } from "../../../netcode/flight/chance.ts";
import { type Gate, gateFor, pace } from "../../../netcode/flight/pace.ts";
import type { Path } from "../../../netcode/flight/path.ts";
import { STEP_S } from "../../../netcode/physics.ts";
import type { Motion } from "../../../schema/pose.ts";
import type { PlayerState } from "../../../schema/shared.ts";
import { PASSED_S } from "../../../schema/tracks.ts";
import { clamp } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { Episode } from "./episode.ts";

/** A player counts their own reach as longer than others count it, so that two never wait for each other. */
const OWN_ARM_M = ARM_M + 0.1;
/** A guess at another client's interpolation buffer, until its first report comes. */
const THEIR_BUFFER_MS = 60;
/** Nobody is waited for once they have been silent this long, or this much later than their link explains. */
const PATIENCE_MS = 2500;

/** A predicted avatar takes up to this long to go back to its buffer. */
const FALL_BACK_S = 0.5;
/** A thrower's lead is whole for this long after the launch, and gone this long before the landing. */
const LEAD_ENDS_S = 0.15;

/** A computed flight as this client is shown it. */
export class Flight {
  /** The flight time that is drawn. */
  shownS = 0;
  /** This client's own next chance to catch it. */
  #own: Chance | undefined;
  readonly #gates = new Map<number, Gate>();
  /** The players who were there when it was launched. Nobody else is waited for. */
  readonly #seats: number[];
  /** When this client began to show it. */
  #startMs: number;
  #launchMs: number;

  constructor(
    readonly session: Session,
    readonly episode: Pick<Episode, "by" | "atMs" | "watches">,
    readonly path: Path,
  ) {
    this.#seats = session.players.filter(({ away }) => !away).map(({ seat }) => seat);
    this.#startMs = session.nowMs;
    this.#launchMs = episode.atMs;
  }

  get motion(): Motion {
    return this.path.at(this.shownS);
  }

  /** The flight time before which this client's player will not catch it, or `PASSED_S` if they no longer can. */
  get clearS(): number {
    if (!this.#own || this.landed) return PASSED_S;
    return Math.max(this.shownS, this.#own.firm ? this.#own.fromS : 0);
  }

  get landed(): boolean {
    return this.shownS > this.path.landS || this.ended;
  }

  get ended(): boolean {
    return this.shownS >= this.path.endS;
  }

  /** Whether enough has been drawn for the hand-over to `taken`: up to the catch, or else the landing. */
  reached(taken: Episode): boolean {
    const { landS, endS } = this.path;
    return this.shownS >= Math.min(taken.takenS < 0 ? endS : taken.takenS, landS + 2 * STEP_S, endS) - 0.001;
  }

  /** `taken` is the grab that ends this flight, once the server has confirmed it. */
  advance(stepMs: number, taken: Episode | undefined): void {
    const { session, episode, path } = this;
    const launchedMs = episode.by === 0 ? session.nowMs - session.clock.rttMs / 2 : session.timeOf(episode.by);
    const sinceS = ((Number.isFinite(launchedMs) ? launchedMs : session.nowMs) - this.#launchMs) / 1000;
    const stepS = Number.isFinite(stepMs) ? stepMs / 1000 : Math.max(0, sinceS - this.shownS);
    const own = session.avatar(session.seat);
    this.#own =
      own && !this.landed ? nextChance(path, own, this.shownS, episode.by === session.seat, OWN_ARM_M) : undefined;
    const gates = taken ? this.#takenGates(taken) : this.landed ? [] : this.#openGates();
    this.shownS = Math.min(path.endS, pace(this.shownS, stepS, gates));
  }

  /** Room time has gone back. */
  rewind(): void {
    this.#startMs = Math.min(this.#startMs, this.session.nowMs);
    this.#launchMs = Math.min(this.#launchMs, this.session.nowMs);
  }

  /** The gate that brings the flight to the catcher's hand just as their avatar closes it. */
  #takenGates({ takenS, by, atMs }: Episode): Gate[] {
    if (takenS < 0) return [];
    if (by !== this.session.seat) this.session.source(by).keepInStep();
    const shownS = Math.min(takenS, takenS - (atMs - this.session.timeOf(by)) / 1000);
    const { landS } = this.path;
    const before = takenS <= landS ? this.#gates.get(by) : undefined;
    const slowS = before?.slowS ?? (takenS <= landS ? 0 : landS);
    return [{ slowS, waitS: Math.min(takenS, before?.waitS ?? takenS), shownS, opens: false }];
  }

  /** A gate for each other player who may yet catch the flight. */
  #openGates(): Gate[] {
    const { session, episode, path } = this;
    const slowestMs = Math.max(...session.players.map(({ rttMs }) => rttMs));
    if (session.nowMs - this.#startMs > 1000 * path.landS + 3 * slowestMs + PATIENCE_MS) return [];
    return session.players.flatMap((player) => {
      const { seat } = player;
      const thrower = seat === episode.by;
      const silent = player.away && (thrower || session.nowMs - session.source(seat).timeline.heardMs > PATIENCE_MS);
      const report = episode.watches.get(seat)?.newest?.value;
      if (seat === session.seat || !this.#seats.includes(seat) || !player.connected || silent) return [];
      if (report && report.clearS >= PASSED_S) return [];
      const shownS = this.#shownTo(player);
      const avatar = session.avatar(seat);
      const chance = avatar && nextChance(path, avatar, shownS, thrower);
      if (!chance && (!report || thrower)) return [];
      const slowS = this.#gates.get(seat)?.slowS ?? this.shownS;
      const theirs = chance ?? { fromS: path.landS, firm: false };
      const source = session.source(seat);
      // The flight began when the thrower's predicted hand let go, so it may keep that lead until it nears the floor.
      const leadS = thrower
        ? clamp(path.landS - LEAD_ENDS_S - shownS, 0, (source.timeMs - source.timeline.timeMs) / 1000)
        : 0;
      const gate = gateFor(theirs, shownS + (leadS || 0), this.#own, path.landS, slowS);
      if (!gate.opens) this.#gates.set(seat, gate);
      // A catch cannot be predicted, so a hand that may make one must not be drawn ahead of the news of it.
      if (theirs.fromS - shownS < FALL_BACK_S && !(thrower && shownS < LEAD_ENDS_S)) source.keepInStep();
      return [gate];
    });
  }

  /** How much of the flight a player had been shown at the moment that their buffer has reached. */
  #shownTo({ seat, rttMs }: PlayerState): number {
    const { session, episode } = this;
    const { timeMs } = session.source(seat).timeline;
    const reports = episode.watches.get(seat);
    const first = reports?.samples[0];
    if (reports?.newest && first) {
      if (timeMs < first.timeMs) return first.value.shownS - (first.timeMs - timeMs) / 1000;
      return reports.at(Math.min(timeMs, reports.newest.timeMs))!.shownS;
    }
    const throwerMs = session.players.find((player) => player.seat === episode.by)?.rttMs ?? 0;
    const travelMs = seat === episode.by ? 0 : (throwerMs + rttMs) / 2 + THEIR_BUFFER_MS;
    return Math.min(0, (timeMs - this.#launchMs - travelMs) / 1000);
  }
}

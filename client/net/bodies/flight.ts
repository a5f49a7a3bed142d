import { rangeOf } from "../../../netcode/authority/hold.ts";
import { Course } from "../../../netcode/flight/course.ts";
import { Crossings } from "../../../netcode/flight/crossings.ts";
import { Bearing, HOPEFUL_M, type Stance } from "../../../netcode/flight/interest.ts";
import { type Approach, approach, type Gate, pace } from "../../../netcode/flight/pace.ts";
import type { Path } from "../../../netcode/flight/path.ts";
import { STEP_S } from "../../../netcode/physics.ts";
import type { Motion } from "../../../schema/pose.ts";
import type { BodyState, PlayerState } from "../../../schema/shared.ts";
import { Interest } from "../../../schema/tracks.ts";
import { goalBox } from "../../../schema/zone.ts";
import type { Session } from "../session.ts";
import type { Episode } from "./episode.ts";
import { type HeldBy, takersOf } from "./takers.ts";

/** Nobody is waited for once they have been silent this long, or this much later than their link explains. */
const PATIENCE_MS = 4500;
/** A player's view is taken to have gone on for up to this long since their last report. */
const MOST_UNREPORTED_MS = 100;
/** How often the other players are judged from their avatars. */
const SURVEY_MS = 100;
/** A catch comes within this long of the place at which a flight waits for it. */
const GIVEN_WAY_S = 0.3;
/** A strike is judged by how the body leaves the bat, so this much of its flight is not slowed. */
const REBOUND_S = 0.08;
/** This much of the path is kept behind what is shown. */
const KEPT_S = 2;

const UNINTERESTED: Stance = { interest: Interest.none, meetS: 0, clearS: 0, hopeful: false };

/** Another player who may yet intercept the flight, with their last report or the guess at it. */
interface Rival {
  player: PlayerState;
  theirs: Omit<Stance, "hopeful">;
}

/** A published flight as this client is shown it: at true speed, except while it waits for a delayed player. */
export class Flight {
  /** The flight time that is drawn. */
  shownS = 0;
  /** Whether this client's own player goes for it. */
  stance = UNINTERESTED;
  /** Whether that player has all along been too far from it for anyone to wait for them. */
  remote = false;
  readonly path: Path;
  readonly #course: Course;
  readonly #bearings = new Map<number, Bearing>();
  /** The seat to whom it comes nearest, those whom it passes close by, and the guessed stance of each who has yet to report. */
  #survey = { atMs: -Infinity, nearest: 0, close: new Set<number>(), guesses: new Map<number, Stance>() };
  readonly #crossings: Crossings;
  /** How much of the path was known when it was last searched for crossings. */
  #searchedS = 0;
  /** How much had been shown when the flight began to wait for each player. */
  readonly #noticedS = new Map<number, number>();
  /** The players who were there when it was launched. Nobody else is waited for. */
  readonly #seats: number[];
  /** The players who have been far off at any time since. Only a report that they go for it makes it wait for them. */
  readonly #distant = new Set<number>();
  /** For how long it has been held back, in all. */
  #waitedMs = 0;
  /** Whether this client's own player has reached for it at any time. */
  #reached = false;
  #launchMs: number;

  constructor(
    readonly session: Session,
    readonly state: BodyState,
    readonly episode: Pick<Episode, "by" | "atMs" | "struck" | "watches" | "path">,
    readonly heldBy: HeldBy,
    readonly sizeM: number,
  ) {
    this.path = episode.path;
    this.#course = new Course(this.path);
    this.#crossings = new Crossings(this.#course);
    this.#seats = session.players.map(({ seat }) => seat);
    this.#launchMs = episode.atMs;
  }

  get motion(): Motion {
    return this.path.at(this.shownS);
  }

  get landed(): boolean {
    return this.shownS > this.path.landS || this.ended;
  }

  /** Whether all that has been published of it has been shown. */
  get spent(): boolean {
    return this.shownS >= this.path.knownS;
  }

  get ended(): boolean {
    return this.spent && this.path.ended;
  }

  /** Whether enough has been drawn for the hand-over to `taken`: up to the catch, or else the landing. */
  reached(taken: Episode): boolean {
    const { landS, knownS } = this.path;
    return this.shownS >= Math.min(taken.takenS < 0 ? knownS : taken.takenS, landS + 2 * STEP_S, knownS) - 0.001;
  }

  /** `taken` is the grab that ends this flight, once the server has confirmed it. */
  advance(stepMs: number, taken: Episode | undefined): void {
    const { session, episode, path } = this;
    const launchedMs = episode.by === 0 ? session.nowMs - session.clock.rttMs / 2 : session.timeOf(episode.by);
    const sinceS = ((Number.isFinite(launchedMs) ? launchedMs : session.nowMs) - this.#launchMs) / 1000;
    const stepS = Number.isFinite(stepMs) ? stepMs / 1000 : Math.max(0, sinceS - this.shownS);
    this.#look();
    const rivals = taken ? [] : this.#rivals();
    const gates = taken ? this.#takenGates(taken) : this.#openGates(rivals);
    const nextS = pace(this.shownS, stepS, gates.concat(this.#goalGates(rivals)));
    const stopped = stepS > 0 && nextS <= this.shownS;
    if (Number.isFinite(stepMs)) this.#waitedMs += 1000 * (this.shownS + stepS - nextS);
    this.shownS = Math.max(path.startS, Math.min(path.knownS, nextS));
    path.forget(this.shownS - KEPT_S);
    this.stance = this.#judge(session.seat, this.shownS) ?? UNINTERESTED;
    this.#reached ||= this.stance.interest === Interest.reaching;
    for (const gate of gates) if (!gate.opens) this.#giveWay(gate);
    if (stopped) this.stance = this.#crossings.conceded(this.stance, this.shownS);
  }

  /** Room time has gone back. */
  rewind(): void {
    this.#survey.atMs = -Infinity;
    this.#launchMs = Math.min(this.#launchMs, this.session.nowMs);
  }

  /**
   * The server waits for every rival before it grants a catch. A player whose own view waits for the catcher is no
   * rival, unless the flight has yet to pass them on its way there. They promise nothing beyond a goal's edge.
   */
  #giveWay({ waitS }: Gate): void {
    const { stance, shownS } = this;
    if (stance.interest !== Interest.able || (stance.meetS > shownS && stance.meetS < waitS)) return;
    const clearS = Math.min(waitS + GIVEN_WAY_S, this.#course.hoverS - STEP_S, this.#crossings.nextS(shownS));
    this.stance = { ...stance, clearS: Math.max(stance.clearS, clearS) };
  }

  /** Finds whom the flight is meant for, and guesses at those who have yet to report. */
  #look(): void {
    const { session, episode } = this;
    const survey = this.#survey;
    const due = session.nowMs - survey.atMs >= SURVEY_MS;
    if (due || this.path.knownS !== this.#searchedS) this.#findCrossings();
    if (!due || this.path.knownS === 0) return;
    if (this.remote || !this.#bearings.has(session.seat)) this.remote = this.#outOfRange();
    let nearestM = Infinity;
    Object.assign(survey, { atMs: session.nowMs, nearest: 0 });
    for (const seat of this.landed ? [] : this.#seats) {
      const head = session.avatar(seat)?.head.position;
      const gapM = (head && this.#bearing(seat)?.meeting(head, 0)?.gapM) ?? Infinity;
      if (gapM < HOPEFUL_M) survey.close.add(seat);
      if (gapM < nearestM) [nearestM, survey.nearest] = [gapM, seat];
    }
    survey.guesses.clear();
    for (const seat of this.landed ? [] : this.#seats) {
      const guess = seat !== session.seat && !episode.watches.has(seat) && this.#judge(seat, 0);
      if (guess) survey.guesses.set(seat, guess);
    }
    this.stance = this.#judge(session.seat, this.shownS) ?? UNINTERESTED;
  }

  #findCrossings(): void {
    this.#crossings.find(Array.from(this.session.shared.goals.values(), goalBox), this.shownS);
    this.#searchedS = this.path.knownS;
  }

  #outOfRange(): boolean {
    const { session, state } = this;
    const avatar = session.seat === 0 ? undefined : session.avatar(session.seat);
    if (!avatar) return false;
    const takers = takersOf(avatar, state, this.sizeM, this.heldBy(session.seat));
    return this.#bearing(session.seat)!.remote(avatar.head.position, takers, rangeOf(state));
  }

  #judge(seat: number, shownS: number): Stance | undefined {
    const avatar = seat === 0 || this.path.knownS === 0 ? undefined : this.session.avatar(seat);
    const nearest = seat === this.#survey.nearest;
    return (
      avatar &&
      this.#bearing(seat)?.judge(
        avatar.head.position,
        takersOf(avatar, this.state, this.sizeM, this.heldBy(seat)),
        shownS,
        nearest,
        this.#crossings.stakeS,
      )
    );
  }

  #bearing(seat: number): Bearing | undefined {
    const avatar = this.#bearings.has(seat) ? undefined : this.session.avatar(seat);
    if (avatar) {
      const takers = takersOf(avatar, this.state, this.sizeM, this.heldBy(seat));
      this.#bearings.set(seat, new Bearing(this.#course, avatar.head.position, takers, seat === this.episode.by));
    }
    return this.#bearings.get(seat);
  }

  /** The gate that brings the flight to the catcher's hand just as their avatar closes it. */
  #takenGates({ takenS, by, atMs }: Episode): Gate[] {
    if (takenS < 0) return [];
    const shownS = Math.min(takenS, takenS - (atMs - this.session.timeOf(by)) / 1000);
    return [{ ...this.#approach(by, takenS), shownS, opens: false }];
  }

  /** The other players who may yet intercept the flight. */
  #rivals(): Rival[] {
    const { session, episode } = this;
    const slowestMs = Math.max(...session.players.map(({ rttMs }) => rttMs));
    if (this.#waitedMs > 3 * slowestMs + PATIENCE_MS) return [];
    const rivals: Rival[] = [];
    for (const player of session.players) {
      const { seat } = player;
      if (session.source(seat).sparse) this.#distant.add(seat);
      const distant = this.#distant.has(seat);
      const theirs = episode.watches.get(seat)?.newest?.value ?? (distant ? undefined : this.#survey.guesses.get(seat));
      if (!theirs || theirs.interest === Interest.none || !this.#awaited(player)) continue;
      if (!distant || theirs.interest >= Interest.expected) rivals.push({ player, theirs });
    }
    return rivals;
  }

  /** The gates at which the flight waits for a catch, or before its landing. */
  #openGates(rivals: readonly Rival[]): Gate[] {
    const own = this.stance;
    const hoverS = this.landed || rivals.length === 0 ? Infinity : this.#course.hoverS;
    const gates: Gate[] = [];
    for (const { player, theirs } of rivals) {
      const { seat } = player;
      const going = theirs.interest >= Interest.expected;
      // A player who has missed must see the body fall. Were it to hang for someone far off, they would get a second try.
      if (!going && this.#reached && !this.#survey.close.has(seat)) continue;
      // A guess that took the body past a bat, or a door past a hand, would show it going through.
      const blocks = going && (!!this.state.joint || this.heldBy(seat).length > 0);
      const shownS = this.#shownTo(player, Math.min(hoverS, blocks ? theirs.meetS : Infinity));
      // Whoever goes for a flight, or may yet, must see its true speed. Only its landing waits for their rivals.
      const contests = own.interest >= Interest.expected || (own.hopeful && theirs.interest !== Interest.reaching);
      if (going && !contests) {
        const meetS = theirs.meetS > this.path.landS ? theirs.meetS : Math.min(theirs.meetS, hoverS);
        const { slowS, cushionS, cushioned, waitS } = this.#approach(seat, meetS);
        gates.push({ slowS, cushionS, cushioned, waitS, shownS, opens: false });
        continue;
      }
      this.#noticedS.delete(seat);
      if (hoverS === Infinity || (going && theirs.meetS > this.path.landS)) continue;
      const slowS = hoverS - STEP_S;
      const clearS = Math.max(shownS, theirs.clearS);
      gates.push({ slowS, cushionS: slowS, cushioned: 1, waitS: hoverS, shownS: clearS, opens: true });
    }
    return gates;
  }

  /** For each rival, a gate at the next crossing that they could undo. The one who is furthest behind comes first. */
  #goalGates(rivals: readonly Rival[]): Gate[] {
    const { session, stance: own } = this;
    const gates: Gate[] = [];
    for (const { player, theirs } of rivals) {
      const crossingS = this.#crossings.doubtedS(this.shownS, own, theirs);
      if (crossingS === undefined) continue;
      // Whoever goes for a flight sees its true speed for as long as they may.
      const trueS = own.interest >= Interest.expected || own.hopeful ? own.meetS : this.episode.struck ? REBOUND_S : 0;
      const head = session.avatar(player.seat)?.head.position;
      gates.push(this.#crossings.gate(crossingS, own, trueS, head, this.#shownTo(player, Infinity)));
    }
    return gates.sort((a, b) => a.shownS - b.shownS);
  }

  #awaited({ seat, connected, away }: PlayerState): boolean {
    const { session } = this;
    if (seat === session.seat || !connected || !this.#seats.includes(seat)) return false;
    return !away || (seat !== this.episode.by && session.nowMs - session.source(seat).timeline.heardMs <= PATIENCE_MS);
  }

  #approach(seat: number, meetS: number): Approach {
    const { session } = this;
    // News of a catch comes the catcher's round trip after an onlooker's view of it, and the thrower's too after theirs.
    const lagMs = this.#rttMs(seat) + (this.episode.by === session.seat ? this.#rttMs(session.seat) : 0);
    if (!this.#noticedS.has(seat)) this.#noticedS.set(seat, this.shownS);
    const trueS = this.episode.struck ? Math.min(REBOUND_S, meetS / 3) : 0;
    return approach(this.path, Math.max(trueS, this.#noticedS.get(seat)!), meetS, lagMs / 1000);
  }

  /** How much of the flight a player had been shown at the latest moment of which news can have come. */
  #shownTo({ seat, rttMs }: PlayerState, untilS: number): number {
    const { session, episode } = this;
    const timeMs = Math.min(session.timeOf(seat), session.nowMs - session.source(seat).timeline.transitMs);
    const reports = episode.watches.get(seat);
    const [first, newest] = [reports?.samples[0], reports?.newest];
    if (!reports || !first || !newest) {
      const travelMs = seat === episode.by ? 0 : (this.#rttMs(episode.by) + rttMs) / 2;
      return Math.min(MOST_UNREPORTED_MS, timeMs - this.#launchMs - travelMs) / 1000;
    }
    if (timeMs < first.timeMs) return first.value.shownS - (first.timeMs - timeMs) / 1000;
    if (timeMs <= newest.timeMs) return reports.at(timeMs)!.shownS;
    // Only a report can take the flight to `untilS`, such as its landing.
    const { shownS } = newest.value;
    const guessS = shownS + Math.min(timeMs - newest.timeMs, MOST_UNREPORTED_MS) / 1000;
    return Math.max(shownS, Math.min(guessS, untilS - STEP_S / 2));
  }

  #rttMs(seat: number): number {
    return this.session.players.find((player) => player.seat === seat)?.rttMs ?? 0;
  }
}

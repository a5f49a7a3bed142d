import type { AuthorityPlugin, MotionPlugin, TrialFields, Trials } from "colyseus-lagroom";
import { vec } from "colyseus-lagroom/schema";
import { BALL, batHomeOf, batOf, FLOOR, rivalOf, SEATS, sideOf, TABLE, teeOf } from "../rules/layout.ts";
import { type Point, Rally, serverOf, winnerOf } from "../rules/rally.ts";
import type { WorkshopState } from "../state.ts";

/** A ball has bounced if it falls into this much air over a half, and rises out. A streamed one is seen no lower. */
const CUSHION_M = 0.12;
const PAUSE_MS = 1500;
/** A ball that has done nothing for this long, plus a few round trips, is dribbling along the table. */
const STALE_MS = 2500;

const halfOf = (seat: number): string => `half ${seat}`;

/** Runs the table: it offers the ball for each serve, follows the rally, and keeps the score. */
export class Umpire {
  #rally: Rally | undefined;
  /** The half that the ball has been falling towards since it was last struck, or 0. */
  #dipped = 0;
  /** When the present stage has gone on for too long. */
  #dueMs = Infinity;
  #first = 1;
  #rallies: Rally[] = [];

  constructor(
    readonly state: WorkshopState,
    readonly authority: AuthorityPlugin,
    readonly motion: MotionPlugin,
    readonly trials: Trials,
  ) {
    state.points.push(0, 0);
    authority.add(BALL.id, { ...teeOf(1), reachM: 0.08, maxSpeedMps: 30 });
    authority.lock(BALL.id);
    for (const seat of SEATS) this.#addEnd(seat);
    authority.on("hit", ({ id, seat, other }) => id === BALL.id && other === batOf(seat) && this.#struck(seat));
    authority.on("grab", ({ id, seat }) => id === BALL.id && this.#award(this.#rally?.caught(seat)));
    authority.on("enter", ({ id, zone }) => id === BALL.id && zone === FLOOR.id && this.#dead());
    authority.on("rest", ({ id }) => id === BALL.id && this.#dead());
    motion.on("tick", (nowMs) => this.#tick(nowMs));
  }

  /** Clears the score. `first` serves first. */
  reset(first: number): void {
    const { state } = this;
    [this.#first, this.#rallies] = [first, []];
    state.points[0] = state.points[1] = state.longest = state.strokes = state.winner = 0;
    this.#offer();
  }

  /** Ends a timed match. A rally that is cut short gives no point, but its strokes count. */
  callTime(): void {
    if (this.#rally) this.#count(this.#rally);
    this.#offer();
    this.trials.finish(true, this.state.forS);
  }

  fields(): TrialFields {
    const lengths = this.#rallies.map(({ strokes }) => strokes);
    const returns = this.#rallies.flatMap((rally) => rally.returns);
    return {
      rallies: lengths.length,
      meanRally: lengths.reduce((sum, strokes) => sum + strokes, 0) / Math.max(1, lengths.length),
      longestRally: this.state.longest,
      rallyLengths: lengths,
      seatPoints: [...this.state.points],
      seatReturns: SEATS.map((seat) => returns.filter((by) => by === seat).length),
    };
  }

  #addEnd(seat: number): void {
    const { authority } = this;
    const { halfWidthM, halfLengthM, topM } = TABLE;
    const [bat, endZ] = [batOf(seat), halfLengthM * sideOf(seat)];
    authority.add(bat, { ...batHomeOf(seat), kind: "bat", snap: true });
    authority.lock(bat, { except: [seat] });
    authority.on("rest", ({ id }) => id === bat && authority.place(bat, batHomeOf(seat)));
    authority.addZone(halfOf(seat), {
      min: vec(-halfWidthM, topM - BALL.radiusM, Math.min(0, endZ)),
      max: vec(halfWidthM, topM + CUSHION_M, Math.max(0, endZ)),
    });
    authority.on("enter", ({ id, zone, heading }) => {
      if (id === BALL.id && zone === halfOf(seat) && heading.y < 0) this.#dipped = seat;
    });
    authority.on("leave", ({ id, zone, heading }) => {
      if (id !== BALL.id || zone !== halfOf(seat) || this.#dipped !== seat) return;
      this.#dipped = 0;
      if (heading.y > 0) this.#bounced(seat);
    });
  }

  #tick(nowMs: number): void {
    const { state, authority } = this;
    if (nowMs >= this.#dueMs) return this.#rally ? this.#dead() : this.#offer();
    const { players } = this.motion;
    if (this.#dueMs < Infinity || players.length === 0) return;
    // Someone who is alone in the room may still serve.
    const armed = players.every(({ seat }) => state.shared.bodies.get(batOf(seat))?.holder === seat);
    if (!this.motion.player(state.server) || (state.stage === "serve" && !armed)) return this.#offer();
    if (!armed || state.stage === "serve" || state.phase === "countdown") return;
    state.stage = "serve";
    authority.unlock(BALL.id);
  }

  /** Hangs the ball up for the next serve, and locks it until both players have their bats. */
  #offer(): void {
    const { state, authority } = this;
    // Outside a trial nothing is counted, and whoever lost the rally serves.
    const due = this.trials.running || state.winner === 0 ? undefined : rivalOf(state.winner);
    const server = due ?? serverOf([...state.points], this.#first, state.toPoints || undefined);
    state.server = this.motion.player(server) ? server : rivalOf(server);
    state.stage = "waiting";
    [this.#rally, this.#dipped, this.#dueMs] = [undefined, 0, Infinity];
    authority.place(BALL.id, teeOf(state.server));
    authority.lock(BALL.id);
  }

  #struck(seat: number): void {
    const { state } = this;
    this.#dipped = 0;
    if (state.stage === "serve") [this.#rally, state.stage] = [new Rally(seat), "rally"];
    else this.#award(this.#rally?.strike(seat));
    if (this.#rally) state.strokes = this.#rally.strokes;
    this.#goOn();
  }

  #bounced(half: number): void {
    this.#award(this.#rally?.bounce(half));
    this.#goOn();
  }

  #goOn(): void {
    const slowestMs = Math.max(0, ...this.motion.players.map(({ rttMs }) => rttMs));
    if (this.#rally) this.#dueMs = this.motion.nowMs + STALE_MS + 4 * slowestMs;
  }

  #dead(): void {
    if (this.#dipped) this.#bounced(this.#dipped);
    this.#dipped = 0;
    // A ball that is dropped before its serve costs no point.
    if (this.state.stage === "serve") this.#offer();
    else this.#award(this.#rally?.dead());
  }

  #award(point: Point | undefined): void {
    const { state, trials } = this;
    const rally = this.#rally;
    if (!point || !rally) return;
    Object.assign(state, point, { stage: "point" });
    [this.#rally, this.#dueMs] = [undefined, this.motion.nowMs + PAUSE_MS];
    this.authority.lock(BALL.id);
    if (!trials.running) return;
    state.points[point.winner - 1]!++;
    this.#count(rally);
    if (state.toPoints > 0 && winnerOf([...state.points], state.toPoints)) trials.finish(true);
  }

  #count(rally: Rally): void {
    this.#rallies.push(rally);
    this.state.longest = Math.max(this.state.longest, rally.strokes);
  }
}

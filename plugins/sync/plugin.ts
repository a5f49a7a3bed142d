import type { Client } from "@colyseus/core";
import { reserveState } from "../../core/colyseus/buffers.ts";
import { LagroomError, quote } from "../../core/error.ts";
import { Events } from "../../core/events.ts";
import { parse } from "../../core/parse.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ContestJudge, type Contender } from "../../netcode/claims.ts";
import { sharesPlaces } from "../../netcode/early-verdict.ts";
import { LONGEST_WAIT_MS, SILENT_MS } from "../../netcode/link.ts";
import { type Scheme, SCHEME_NAMES, SCHEMES } from "../../netcode/policies/index.ts";
import { delaysOf } from "../../netcode/policies/links.ts";
import { leadMs } from "../../netcode/right-of-way.ts";
import { ANSWER, type Answer, ContestPlace, ContestState, HEARD, SHOWN, type Shown } from "../../schema/contest.ts";
import type { RefusalReason } from "../../schema/messages.ts";
import { clamp } from "../../schema/vector.ts";
import { MotionPlugin } from "../motion/plugin.ts";
import { Player } from "../motion/player.ts";
import { refuse } from "../guard/refusals.ts";
import {
  answerSchema,
  type ContestOptions,
  contestSchema,
  idSchema,
  MOST_ROUNDS,
  schemeSchema,
  serialSchema,
  shownSchema,
  type SyncEvents,
  type SyncOptions,
  syncSchema,
} from "./options.ts";

export type { ContestOptions, SyncEvents, SyncOptions };

/** Each contest makes the state larger, and is checked at every tick. */
const MOST_CONTESTS = 1000;
/** About what a contest with the longest id takes of the encoded state. */
const CONTEST_BYTES = 160;

interface Contest extends Pick<ContestOptions, "plausible" | "near"> {
  id: string;
  state: ContestState;
  claims: ContestJudge;
  /** How many claims are waiting their turn in the scheme's order. */
  queued: number;
  /** For how long the server has stalled since the contest closed. */
  stalledMs: number;
}

/**
 * Whether a player is waited for. One who has never streamed a pose is, since their silence says nothing about their
 * link. A silent one is only while a claim could be held up on the way: a hidden tab's pings show that none is.
 */
function isPresent({ connected, link }: Player, nowMs: number): boolean {
  if (!link.everHeard || !link.silent(nowMs)) return connected;
  const pinged = link.tripStartMs > link.heardMs + SILENT_MS / 2;
  return connected && !pinged && link.silenceMs(nowMs) < LONGEST_WAIT_MS;
}

/** Chooses a room's sync scheme, and judges the contests in which its players race for something. */
export class SyncPlugin extends LagroomPlugin {
  override readonly pluginName = "sync";
  readonly #events = new Events<SyncEvents>("SyncPlugin", ["win", "end"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.#events.on;
  readonly #running = new Map<string, Contest>();
  /** Each player's inputs that are waiting, oldest first. */
  readonly #waiting = new WeakMap<Player, { dueMs: number; task(): void }[]>();
  /** The players whose clients follow contests. */
  readonly #following = new WeakSet<Player>();
  readonly #capMs: number;
  #firstScheme: Scheme | undefined;
  #motion!: MotionPlugin;
  #serial = 0;
  #disposed = false;

  constructor(options: SyncOptions = {}) {
    super();
    const { scheme, capMs } = parse("SyncPlugin options", syncSchema, options);
    this.#firstScheme = scheme;
    this.#capMs = capMs;
  }

  /** Seats, room time and the players' samples. */
  get motion(): MotionPlugin {
    return this.#motion;
  }

  /** The room's sync scheme, which may be changed at any time. */
  get scheme(): Scheme {
    return this.#firstScheme ?? SCHEME_NAMES[this.#motion.shared.scheme]!;
  }

  set scheme(scheme: Scheme) {
    this.#motion.shared.scheme = SCHEME_NAMES.indexOf(parse("scheme", schemeSchema, scheme));
    this.#firstScheme = undefined;
    this.#motion.patchSoon();
  }

  /** Starts a contest, in place of any other with that id. */
  open(id: string, options: ContestOptions = {}): void {
    const { nowMs, shared } = this.#motion;
    const given = parse(`contest ${quote(parse("contest id", idSchema, id))}`, contestSchema, options);
    const { seats = [], opensAtMs = nowMs, closesAtMs = 0, quickestMs, fair, plausible, near } = given;
    if (closesAtMs > 0 && closesAtMs <= opensAtMs)
      throw new LagroomError(`closesAtMs is ${closesAtMs}. Give a room time after the opening, at ${opensAtMs}.`);
    if (shared.contests.size >= MOST_CONTESTS && !shared.contests.has(id))
      throw new LagroomError(`A room holds at most ${MOST_CONTESTS} contests. Remove those that have ended.`);
    const [serial, rounds] = [++this.#serial, Math.min(given.rounds, MOST_ROUNDS)];
    const rightOfWay = fair && near !== undefined;
    const state = new ContestState({ serial, rounds, fair, rightOfWay, opensAtMs, closesAtMs, sinceMs: opensAtMs });
    state.seats.push(...seats);
    const capMs = fair ? this.#capMs : 0;
    const claims = new ContestJudge({ rounds, capMs, quickestMs, announcedMs: nowMs, opensAtMs, seed: serial });
    shared.contests.set(id, state);
    reserveState(this.room, CONTEST_BYTES * shared.contests.size);
    this.#running.set(id, { id, state, claims, plausible, near, queued: 0, stalledMs: 0 });
    this.#motion.patchSoon();
  }

  /** Takes a contest away. Claims that await a verdict win nothing. */
  remove(id: string): void {
    this.#running.delete(parse("contest id", idSchema, id));
    if (this.#motion.shared.contests.delete(id)) this.#motion.patchSoon();
  }

  /**
   * Runs `task` for an input that has just come from a player. Under a scheme that orders inputs, it first waits until
   * an input of the same moment could have come over the slowest link. The moment is that of the player's last sample.
   * One player's tasks never overtake each other.
   */
  inOrder(player: Player, task: () => void): void {
    if (!(player instanceof Player) || typeof task !== "function")
      throw new LagroomError("inOrder takes a player, as sync.motion.playerOf(client) gives, and then a function.");
    const { nowMs } = this.#motion;
    const waiting = this.#waiting.get(player) ?? [];
    const dueMs = Math.max(this.#dueMs(player, nowMs), waiting.at(-1)?.dueMs ?? 0);
    if (dueMs <= nowMs && waiting.length === 0) return task();
    waiting.push({ dueMs, task });
    this.#waiting.set(player, waiting);
    // Each timer runs the oldest task and not its own, since timers for one moment may fire in any order.
    scheduler.at(
      performance.now() + dueMs - nowMs,
      this.guarded(() => void (this.#disposed || waiting.shift()!.task())),
    );
  }

  protected override attached(): void {
    const motion = (this.#motion = MotionPlugin.of(this.room));
    motion.events.on("stall", (stalledMs) => {
      const { nowMs } = motion;
      for (const contest of this.#running.values()) {
        contest.claims.excuse(stalledMs, nowMs);
        contest.stalledMs += clamp(nowMs - contest.state.closesAtMs, 0, stalledMs);
      }
    });
    motion.onMessage(HEARD, serialSchema, (client, serial) => {
      const [player, { nowMs }] = [motion.playerOf(client), motion];
      if (!player) return;
      this.#following.add(player);
      for (const { state, claims } of this.#running.values())
        if (state.serial <= serial) claims.hear(player.seat, nowMs);
    });
    motion.events.on("tick", () => [...this.#running.values()].forEach((contest) => this.#settle(contest)));
    motion.onMessage(ANSWER, answerSchema, (client, answer) => this.#answer(client, answer));
    motion.onMessage(SHOWN, shownSchema, (client, shown) => this.#place(client, shown));
  }

  protected override joined(client: Client): void {
    // The scheme from the options is applied here, since the room has no state when the plugin is attached.
    if (this.#firstScheme) this.scheme = this.#firstScheme;
    // Whoever had the seat before may have left a place behind.
    const seat = String(this.#motion.playerOf(client)?.seat);
    for (const { state } of this.#running.values()) if (state.places.has(seat)) state.places.delete(seat);
  }

  protected override disposed(): void {
    this.#disposed = true;
  }

  #dueMs(player: Player, nowMs: number): number {
    if (!SCHEMES[this.scheme].ordersInputs) return nowMs;
    const { shared, players } = this.#motion;
    const { upMs, downMs } = delaysOf(shared, player.state);
    // Clock sync assumes a symmetric link, so a client's clock is ahead by half of the difference between up and down.
    const stampMs = player.sampleMs - (upMs - downMs) / 2;
    const madeMs = clamp(stampMs, nowMs - upMs - player.link.slackMs(nowMs), nowMs);
    const slowestMs = Math.max(...players.map(({ state }) => (state.away ? 0 : delaysOf(shared, state).upMs)));
    return madeMs + Math.min(slowestMs, LONGEST_WAIT_MS);
  }

  /** Passes on how far a player has got. It bears on no verdict of the server's, so a false word gains nothing. */
  #place(client: Client, { id, serial, round, shownMs }: Shown): void {
    const [player, contest] = [this.#motion.playerOf(client), this.#running.get(id)];
    if (!player || contest?.state.serial !== serial) return;
    const { state, claims } = contest;
    if (!sharesPlaces(this.#motion.shared, state) || !this.#entrants(state).includes(player)) return;
    if (!claims.reached(player.seat, round)) return;
    state.places.set(String(player.seat), new ContestPlace({ round, shownMs }));
    this.#motion.patchSoon();
  }

  #answer(client: Client, { id, serial, round, reactionMs, foreseen }: Answer): void {
    const { nowMs } = this.#motion;
    const player = this.#motion.playerOf(client);
    const contest = this.#running.get(id);
    const deny = (reason: RefusalReason, message: string): void =>
      refuse(client, { reason, message, body: id, act: round });
    if (!player) throw new LagroomError("A spectator cannot claim anything.");
    // An answer to a contest that has ended was sent before the client could know, so it is dropped without a refusal.
    if (contest?.state.serial !== serial) return;
    const { state, claims, plausible, near } = contest;
    const entrants = this.#entrants(state);
    if (!entrants.includes(player)) return deny("not-allowed", `${quote(id)} is not for seat ${player.seat}.`);
    if (reactionMs === undefined) {
      claims.pass(player.seat, round, nowMs);
      return this.#settle(contest);
    }
    const contender = this.#contenderOf(player, nowMs);
    const open = nowMs >= state.opensAtMs - contender.slackMs && nowMs <= this.#lastArrivalMs(contest, player);
    if (!open) return deny("not-allowed", `${quote(id)} is not open.`);
    if (foreseen && leadMs(this.#motion.shared, state) === 0)
      return deny("not-allowed", `${quote(id)} gives no right of way now.`);
    if (round >= claims.settled && (foreseen ? near : plausible)?.(player, round) === false)
      return deny("implausible", `What you did does not earn ${foreseen ? "the right of way in " : ""}${quote(id)}.`);
    contest.queued++;
    const judge = (): void => {
      contest.queued--;
      const rivalled = state.fair && entrants.length > 1;
      const ruling = foreseen
        ? claims.foresee(contender, round, reactionMs, nowMs)
        : claims.claim(contender, round, reactionMs, this.#motion.nowMs, rivalled);
      if (ruling === "not-shown") return deny("implausible", `You have not been shown round ${round} of ${quote(id)}.`);
      if (ruling === "too-quick")
        return deny("implausible", `The server's own timing rules out a reaction of ${Math.round(reactionMs)} ms.`);
      // A claim that came too late still tells when its maker moved on.
      if (ruling === "too-late" && !foreseen) claims.pass(player.seat, round, nowMs);
      this.#settle(contest);
    };
    if (state.fair || entrants.length === 1) judge();
    else this.inOrder(player, judge);
  }

  #settle(contest: Contest): void {
    const { id, state, claims } = contest;
    const { nowMs } = this.#motion;
    const current = (): boolean => this.#running.get(id) === contest;
    const closing = state.closesAtMs > 0 && nowMs > state.closesAtMs;
    if (!closing && state.marks.size === 0 && claims.marks.length === 0) return;
    const present = this.#entrants(state).filter((player) => isPresent(player, nowMs));
    const contenders = present.map((player) => this.#contenderOf(player, nowMs));
    const closed =
      closing && contest.queued === 0 && present.every((player) => nowMs > this.#lastArrivalMs(contest, player));
    const wins = claims.settle(contenders, nowMs, closed);
    this.#showMarks(contest);
    for (const win of wins) {
      Object.assign(state, { settled: win.round + 1, sinceMs: nowMs, winner: win.seat });
      this.#motion.patchSoon();
      // A listener may remove the contest, or open another in its place.
      if (current()) this.#events.emit("win", { id, ...win });
    }
    if (!current() || !((closed && state.marks.size === 0) || claims.settled === state.rounds)) return;
    this.#running.delete(id);
    this.#events.emit("end", { id });
  }

  /** Brings the state's marks up to date with the judge's. */
  #showMarks({ state: { marks, leaders, foreseen }, claims }: Contest): void {
    const stale = new Set(marks.keys());
    for (const { round, seat, reactionMs, foreseenMs } of claims.marks) {
      const [key, unused] = [String(round), foreseenMs !== undefined];
      stale.delete(key);
      if (marks.get(key) === reactionMs && leaders.get(key) === seat && foreseen.has(key) === unused) continue;
      marks.set(key, reactionMs);
      leaders.set(key, seat);
      if (unused) foreseen.set(key, true);
      else if (foreseen.has(key)) foreseen.delete(key);
      this.#motion.patchSoon();
    }
    for (const key of stale)
      for (const byRound of [marks, leaders, foreseen]) if (byRound.has(key)) byRound.delete(key);
    if (stale.size > 0) this.#motion.patchSoon();
  }

  #contenderOf(player: Player, nowMs: number): Contender {
    const { seat, link } = player;
    return { seat, rttMs: link.rttMs, slackMs: link.slackMs(nowMs), follows: this.#following.has(player) };
  }

  #entrants({ seats }: ContestState): Player[] {
    return this.#motion.players.filter(({ seat }) => seats.length === 0 || seats.includes(seat));
  }

  /** When a claim that the player made as the contest closed would reach the server. */
  #lastArrivalMs({ state: { closesAtMs }, stalledMs }: Contest, player: Player): number {
    const { rttMs, slackMs } = this.#contenderOf(player, this.#motion.nowMs);
    return closesAtMs === 0 ? Infinity : closesAtMs + stalledMs + Math.min(rttMs / 2 + slackMs, LONGEST_WAIT_MS);
  }
}

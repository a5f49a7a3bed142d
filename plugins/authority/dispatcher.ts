import type { Client } from "@colyseus/core";
import { z } from "zod";
import type { Events } from "../../core/events.ts";
import { LagroomError, quote } from "../../core/error.ts";
import { Arbiter } from "../../netcode/authority/arbiter.ts";
import type { Body, Cut, PendingGrab, Verdict } from "../../netcode/authority/body.ts";
import { judgeLanding } from "../../netcode/authority/landing.ts";
import { Vacancies } from "../../netcode/authority/vacancies.ts";
import { noteWatch } from "../../netcode/authority/watches.ts";
import { Zones } from "../../netcode/authority/zones.ts";
import { couldPlough, stewardAmong } from "../../netcode/platform/steward.ts";
import { type Act, isReport, MESSAGE, type RefusalReason } from "../../schema/messages.ts";
import { decodeTrack } from "../../schema/track-ids.ts";
import { bodyTrack, watchTrack } from "../../schema/tracks.ts";
import { REFUSALS } from "./acts.ts";
import { callHost } from "./host.ts";
import { MovingPlatforms } from "./platforms.ts";
import { Sockets } from "./sockets.ts";
import type { Accepted } from "../motion/intake.ts";
import { involvementOf } from "../motion/involved.ts";
import type { MotionPlugin } from "../motion/plugin.ts";
import type { Player } from "../motion/player.ts";
import { refuse } from "../guard/refusals.ts";
import type { AuthorityEvents, BodyEvent } from "./events.ts";
import type { AuthorityOptions } from "./options.ts";

/** This many tasks may wait for one grab. */
const MOST_WAITING = 2000;
/** A player may be watching for these, so their patch does not wait for the tick. */
const SENT_AT_ONCE = new Set<Verdict["type"]>(["grab", "regrip", "release", "hit", "insert"]);

/** Brings players' acts and samples to the arbiter, and sends and emits its verdicts. */
export class Dispatcher {
  readonly arbiter: Arbiter;
  readonly sockets: Sockets;
  readonly platforms: MovingPlatforms;
  readonly zones: Zones;
  /** The bodies, by the number that their tracks have. */
  readonly byIndex: (Body | undefined)[] = [];
  /** Whether the state has goals, which is too slow to read at every sample. */
  hasGoals = false;
  readonly #motion: MotionPlugin;
  readonly #events: Events<AuthorityEvents>;
  readonly #options: AuthorityOptions;
  /** The bodies whose last push or leg has not been sent. Those come in crowds, so they wait for the tick if they can. */
  readonly #pushed = new Set<Body>();
  readonly #vacancies = new Vacancies(() => this.#motion.shared.vacancies);
  /** As in the state, whose fields are too slow to read at every tick. */
  #hearsHits = false;
  #hasZones = false;
  #steward = 0;
  /** The tasks that wait for each pending grab. */
  readonly #waiting = new Map<PendingGrab, { body: Body; tasks: (() => void)[] }>();

  constructor(motion: MotionPlugin, events: Events<AuthorityEvents>, options: AuthorityOptions) {
    this.#motion = motion;
    this.#events = events;
    this.#options = options;
    this.arbiter = new Arbiter({
      bounds: motion.bounds,
      witnesses: () => motion.players,
      mayTopple: (seat, position) =>
        this.#vacancies.entitles(seat, position) ||
        (seat === this.#steward && couldPlough(this.arbiter.platforms.values(), position, motion.nowMs)),
      canGrab: (seat, body, atMs) => this.#ask("canGrab", { ...this.#event(body, seat), atMs }),
      canStrike: (seat, body, atMs, other) =>
        this.#ask(this.#options.canStrike ? "canStrike" : "canGrab", { ...this.#event(body, seat), atMs, other }),
      canShove: (seat, body, atMs, other) => this.#ask("canStrike", { ...this.#event(body, seat), atMs, other }),
    });
    this.zones = new Zones(this.arbiter.platforms);
    this.sockets = new Sockets(motion, this.arbiter, (name, body, socket) => {
      const byRoom = !this.arbiter.has(body) || body.state.tenure === body.roomEpoch;
      const event = { ...this.#event(body, byRoom ? 0 : body.state.by), socket };
      callHost(`${name} listener`, () => this.#events.emit(name, event));
    });
    this.platforms = new MovingPlatforms(motion, this.arbiter);
    motion.chore((nowMs) => this.#tick(nowMs));
    motion.events.on("stall", (stalledMs) => this.arbiter.excuse(stalledMs, motion.nowMs));
    motion.intake.acceptBodySample = (player, sample) => this.#acceptSample(player, sample);
    motion.movingBodies = () => Array.from(this.arbiter.active, ({ state }) => state);
    motion.onAct = (client, act) => this.#act(client, act);
    motion.onMessage(MESSAGE.unable, z.unknown(), (client) => {
      const player = motion.playerOf(client);
      if (player) this.#vacancies.unable.add(player);
    });
  }

  /** Runs a task once no grab of the body by this seat is pending. Returns false if too many wait for that already. */
  whenJudged(body: Body, seat: number, run: () => void): boolean {
    const grab = body.pending.find((pending) => pending.seat === seat);
    if (!grab) {
      run();
      return true;
    }
    const waiting = this.#waiting.get(grab) ?? { body, tasks: [] };
    if (waiting.tasks.length === MOST_WAITING) return false;
    waiting.tasks.push(run);
    this.#waiting.set(grab, waiting);
    return true;
  }

  #ask(name: "canGrab" | "canStrike", request: BodyEvent & { atMs: number; other?: string }): boolean {
    const answer = callHost(name, (): unknown => {
      const given: unknown = this.#options[name]?.({ other: undefined, ...request }) ?? true;
      if (given instanceof Promise) throw new LagroomError(`${name} returned a promise. It must answer at once.`);
      return given;
    });
    return Boolean(answer);
  }

  /** Returns whether anything is waiting for the next tick. */
  #tick(nowMs: number): boolean {
    let contested = false;
    this.platforms.tick(nowMs);
    if (this.arbiter.platforms.size > 0) this.#appointSteward();
    this.sockets.review();
    for (const body of this.arbiter.active) {
      if (body.thrower !== 0) this.#enact(body, judgeLanding(this.arbiter, body, nowMs));
      if (!this.arbiter.needsReview(body, nowMs)) continue;
      this.#settle(body, nowMs);
      const { owner } = body.state;
      this.#enact(body, this.arbiter.review(body, nowMs));
      if (body.state.owner !== owner) this.#motion.patchSoon();
      contested ||= body.pending.length > 0;
    }
    this.#followMoves(nowMs);
    if (this.zones.boxes.size > 0)
      for (const body of new Set([...this.zones.unsettled, ...this.arbiter.active, ...this.platforms.cargo.load]))
        this.#report(body);
    const hearsHits = this.#events.heard("hit");
    const hasZones = this.zones.boxes.size > 0;
    if (hearsHits !== this.#hearsHits) this.#motion.shared.hearsHits = this.#hearsHits = hearsHits;
    if (hasZones !== this.#hasZones) this.#motion.shared.hasZones = this.#hasZones = hasZones;
    // The patch that ends this tick will carry every push that is still unsent.
    if (this.#pushed.size > 0) this.#pushed.clear();
    return contested || this.#hasZones || this.arbiter.platforms.size > 0;
  }

  #appointSteward(): void {
    const motion = this.#motion;
    const able = motion.players.filter(
      (player) => player.connected && !player.away && !this.#vacancies.unable.has(player),
    );
    const seat = stewardAmong(able, this.#steward);
    if (seat === this.#steward) return;
    motion.shared.steward = this.#steward = seat;
    motion.patchSoon();
  }

  /** Follows up on what the room has moved: its zones are told, and a client brings down what stood on it. */
  #followMoves(nowMs: number): void {
    const { moved, bodies } = this.arbiter;
    const { players } = this.#motion;
    if (moved.size > 0) {
      this.#vacancies.add(moved, bodies.values());
      for (const body of moved.keys()) this.zones.follow(body, nowMs);
      moved.clear();
    }
    if (this.#vacancies.idle) return;
    const present = players.filter(({ connected, away }) => connected && !away);
    if (this.#vacancies.review(present, nowMs)) this.#motion.patchSoon();
  }

  /** Emits the body's crossings of zones that have become final. */
  #report(body: Body, taken?: Cut): void {
    if (this.zones.boxes.size === 0) return;
    const { nowMs } = this.#motion;
    const live = this.arbiter.live(body, nowMs);
    this.zones.follow(body, nowMs, taken);
    for (let crossing; (crossing = this.zones.next(body, live, nowMs));) {
      const { type, seat, zone, heading } = crossing;
      callHost(`${type} listener`, () => this.#events.emit(type, { ...this.#event(body, seat), zone, heading }));
    }
  }

  /** `atMs` is the time of an act that has waited for the verdict on its cause. */
  #act(client: Client, act: Act, atMs?: number): void {
    const { nowMs } = this.#motion;
    const player = this.#motion.playerOf(client);
    const body = this.arbiter.bodies.get(act.body);
    // A report on a body that the room has just removed is nobody's mistake.
    if (player && !body && isReport(act)) return;
    if (!player || !body) return this.#refuse(client, player ? "unknown-body" : "not-allowed", act.body, act.act);
    const cause = act.after && atMs === undefined ? this.arbiter.bodies.get(act.after.body) : undefined;
    if (cause) {
      const madeMs = this.arbiter.timeOf(player, act, nowMs);
      if (this.whenJudged(cause, player.seat, () => this.#act(client, act, madeMs))) return;
      return this.#refuse(client, "too-late", act.body, act.act);
    }
    this.#sendPush(body);
    this.#enact(body, this.arbiter.act(player, body, act, nowMs, atMs));
    this.#settle(body, nowMs);
  }

  /** Has the arbiter judge all that it can for a body, one step at a time. Listeners run between the steps. */
  #settle(body: Body, nowMs: number): void {
    for (let verdicts; (verdicts = this.arbiter.step(body, nowMs));) this.#enact(body, verdicts);
  }

  #acceptSample(player: Player, sample: Accepted): boolean {
    const { track, values } = sample;
    const { kind, index } = decodeTrack(track)!;
    const body = this.byIndex[index];
    if (!body) return false;
    const { state } = body;
    const epoch = (values[0] = this.arbiter.epochOf(body, player.seat, values[0]!));
    if (kind === "watch") {
      const audience = noteWatch(body, player.seat, watchTrack.unpack(sample.values), sample.timeMs, this.hasGoals);
      sample.local = audience === "near";
      return audience !== "nobody";
    }
    // A sample of an earlier epoch was on its way when that epoch ended, so it is dropped without a refusal.
    if (epoch !== state.tenure || state.mode === "rest") return false;
    if (state.owner !== player.seat) {
      this.#refuse(player.client, "not-owner", body.id, undefined);
      return false;
    }
    const fault = this.arbiter.reports.sample(player, body, bodyTrack.unpack(sample.values), sample.timeMs);
    if (!fault) {
      if (this.zones.boxes.size > 0) this.zones.follow(body, this.#motion.nowMs);
      return true;
    }
    this.#sendPush(body);
    this.#enact(body, this.arbiter.reports.overrule(body, undefined, fault, this.#motion.nowMs));
    return false;
  }

  /** Sends and emits the verdicts of one step. Once a listener has placed or removed the body, the others are out of date. */
  #enact(body: Body, verdicts: Verdict[]): void {
    if (verdicts.length === 0) return;
    const epoch = body.state.tenure;
    const outdated = (): boolean => body.state.tenure !== epoch || !this.arbiter.has(body);
    for (const verdict of verdicts) {
      if (verdict.type === "return") this.platforms.cargo.board(body, this.#motion.nowMs);
      this.#patch(verdict);
      // What the body crossed on its way here is told first. A refusal is sent whatever a listener does about that.
      if (verdict.type !== "refused") this.#report(body, verdict.taken);
      if (outdated()) return this.#runJudged();
      callHost(`${verdict.type} listener`, () => this.#emit(verdict));
      if (verdict.type === "grab" || verdict.type === "insert") this.sockets.review();
      this.#runJudged();
      if (outdated()) return;
    }
  }

  #emit(verdict: Verdict): void {
    if (verdict.type === "insert" || verdict.type === "push" || verdict.type === "extend") return;
    const event = this.#event(verdict.body, verdict.seat);
    if (verdict.type === "refused") {
      if (event.client) this.#refuse(event.client, verdict.reason, event.id, verdict.act);
    } else if (verdict.type === "grab") {
      const grab = { ...event, from: verdict.from, landed: verdict.landed };
      this.#events.emit("grab", grab);
      if (verdict.caught) this.#events.emit("catch", grab);
    } else if (verdict.type === "drop") this.#events.emit("drop", { ...event, cause: verdict.cause });
    else if (verdict.type === "hit" || verdict.type === "meet")
      this.#events.emit("hit", { ...event, other: verdict.other, speedMps: verdict.speedMps });
    else if (verdict.type === "release" && verdict.untracked)
      this.#events.emit("release", { ...event, untracked: true });
    else this.#events.emit(verdict.type, event);
  }

  /** Two hand-overs of one body in one patch would look like one, so each is sent before the next can happen. */
  #patch(verdict: Verdict): void {
    const { type, body } = verdict;
    if (type === "meet") return;
    const waits = type === "push" || type === "extend";
    if (waits) this.#pushed.add(body);
    const overtaken = this.#pushed.has(body) && (!waits || body.pending.length + body.ready.length > 0);
    if (SENT_AT_ONCE.has(type) || overtaken)
      this.#flush(body, verdict.type === "grab" && verdict.caught ? verdict.from : 0);
    else this.#motion.patchSoon();
  }

  /** Sends the body's last push or leg, if that is still waiting for the tick. */
  #sendPush(body: Body): void {
    if (this.#pushed.has(body)) this.#flush(body);
  }

  /** The view of a `thrower` whose throw has been caught is waiting for that news, as are those along the way. */
  #flush({ state }: Body, thrower = 0): void {
    const motion = this.#motion;
    const news = involvementOf(state, (seat) => motion.player(seat));
    this.#pushed.clear();
    motion.announce({ ...news, to: motion.player(thrower)?.head() ?? news.to });
  }

  #runJudged(): void {
    for (const [grab, { body, tasks }] of this.#waiting) {
      if (body.pending.includes(grab)) continue;
      this.#waiting.delete(grab);
      for (const task of tasks) callHost("whenJudged task", task);
    }
  }

  #event({ id, state }: Body, seat: number): BodyEvent {
    return { id, body: state, seat, client: this.#motion.player(seat)?.client };
  }

  #refuse(client: Client, reason: RefusalReason, body: string, act: number | undefined): void {
    refuse(client, { reason, message: `${quote(body)}: ${REFUSALS[reason]}`, body, act });
  }
}

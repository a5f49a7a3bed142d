import { isLocked } from "../../schema/lock.ts";
import type { Act } from "../../schema/messages.ts";
import { type Motion, type Pose, still } from "../../schema/pose.ts";
import { anchored, type BodyState } from "../../schema/shared.ts";
import type { Hand } from "../../schema/tracks.ts";
import type { Vacated } from "../../schema/vacancy.ts";
import { clamp } from "../../schema/vector.ts";
import type { Body, DeferredAct, GrabPolicy, Verdict, Witness } from "./body.ts";
import { BUFFER_MS, compareGrabs } from "./evidence.ts";
import { place } from "./epoch.ts";
import { takeOver } from "./collisions.ts";
import { bestPlaced, give, launch } from "./commands.ts";
import { judgeMeeting } from "./meetings.ts";
import { elapsedS } from "./paths.ts";
import { whereabouts } from "./whereabouts.ts";
import { regrip } from "./regrip.ts";
import { Abandoned } from "./abandoned.ts";
import { Interceptions } from "./interceptions.ts";
import { Registry } from "./registry.ts";
import { Reports } from "./reports.ts";
import { refusal } from "./verdicts.ts";

const MOST_LATER_ACTS = 32;

/**
 * Decides who owns each body. It keeps no time, sends nothing and runs no listener.
 *
 * Each call makes at most one hand-over, finishes it, and returns its verdicts. Work that is left waits in the body's
 * record for `step`. Between calls the caller can therefore send the state, and place or remove any body.
 */
export class Arbiter extends Registry {
  readonly reports = new Reports(this);
  /** The bodies that the room has added, moved or removed, and where others may have stood on each. The caller clears it. */
  readonly moved = new Map<Body, Vacated | undefined>();
  readonly #interceptions = new Interceptions(this, this.reports);
  readonly #abandoned = new Abandoned(this, this.reports);
  /** Acts that queued up during the server's last stall are read until `untilMs`, and may be as old as `fromMs`. */
  #backlog = { fromMs: 0, untilMs: -Infinity };

  add(id: string, state: BodyState, pose: Pose, policy: GrabPolicy, silenceMs: number): Body {
    const body: Body = {
      id,
      state,
      policy,
      silenceMs,
      home: pose,
      takenEpoch: 0,
      lastActs: new Map(),
      pending: [],
      ready: [],
      watches: new Map(),
      trail: [],
      last: { position: pose.position, atMs: 0 },
      sampleMs: 0,
      lastHolder: 0,
      heldM: 0,
      thrower: 0,
      toucher: 0,
      roomEpoch: 1,
      // The optional fields are given too, so that all records have one shape, which the engine reads much faster.
      ...{ platform: undefined, tended: undefined, sample: undefined, flight: undefined },
      ...{ holding: undefined, landing: undefined, reported: undefined, met: undefined },
    };
    this.bodies.set(id, body);
    this.moved.set(body, undefined);
    place(body, pose);
    return body;
  }

  remove(body: Body, nowMs: number): void {
    this.#vacate(body, nowMs);
    this.bodies.delete(body.id);
    this.active.delete(body);
    body.pending = [];
    body.ready = [];
    body.state.socket = "";
  }

  /** Takes the body from whoever has it, and sets it down. */
  place(body: Body, pose: Pose, nowMs: number): void {
    this.#vacate(body, nowMs);
    place(body, pose);
  }

  /** Takes the body from whoever has it, and starts a flight where it is. Without `impulse`, that is from a standstill. */
  launch(body: Body, nowMs: number, impulse?: Pick<Motion, "velocity" | "spin">): void {
    const motion = { ...still(this.#vacate(body, nowMs)), ...impulse };
    launch(body, motion, bestPlaced(this.live(body, nowMs)), impulse !== undefined && !body.state.joint, nowMs);
    this.active.add(body);
  }

  /** Takes the body from whoever has it, and puts it in a hand. */
  give(body: Body, player: Witness, hand: Hand, nowMs: number): void {
    this.#vacate(body, nowMs);
    give(body, player, hand, nowMs);
    this.active.add(body);
  }

  /**
   * The epoch that a client means. Until it hears which epoch its own act began, it sends minus that act's number.
   * Returns -1 if that act was not accepted.
   */
  epochOf(body: Body, seat: number, sent: number): number {
    const last = body.lastActs.get(seat);
    return sent >= 0 ? sent : last?.act === -sent ? last.epoch : -1;
  }

  /** The room time of an act that has just come from a player. */
  timeOf({ link, sampleMs }: Witness, act: Act, nowMs: number): number {
    // A player cannot date an act further back than their link explains.
    const leewayMs = link.rttMs + link.slackMs(nowMs) + BUFFER_MS;
    const cameMs = nowMs <= this.#backlog.untilMs ? this.#backlog.fromMs : nowMs;
    return clamp(act.atMs ?? sampleMs, cameMs - leewayMs, nowMs + link.rttMs + BUFFER_MS);
  }

  /** Judges an act. A grab that passes its checks only becomes pending, for `step` to decide. */
  act(player: Witness, body: Body, act: Act, nowMs: number, atMs = this.timeOf(player, act, nowMs)): Verdict[] {
    return this.#judge(player, body, { seat: player.seat, act, atMs }, nowMs);
  }

  /** Judges the body's next deferred act or pending grab. Returns undefined when none can be judged yet. */
  step(body: Body, nowMs: number): Verdict[] | undefined {
    const deferred = body.ready.shift();
    if (deferred) {
      const player = this.witness(deferred.seat);
      return player ? this.#judge(player, body, deferred, nowMs) : [];
    }
    const first = body.pending.sort(compareGrabs)[0];
    return first && !this.#interceptions.mustWait(body, first, nowMs)
      ? this.#interceptions.decide(body, first, nowMs)
      : undefined;
  }

  /** Whether `step` or `review` may have anything to do. Most moving bodies need neither at most ticks. */
  needsReview({ tended, pending, ready }: Body, nowMs: number): boolean {
    return !tended || nowMs >= tended.untilMs || !tended.owner.connected || pending.length + ready.length > 0;
  }

  /** Frees a body whose owner has vanished, and takes one that has settled out of `active`. */
  review(body: Body, nowMs: number): Verdict[] {
    const resting = body.state.mode === "rest";
    body.tended = undefined;
    if (!this.has(body) || (resting && body.pending.length === 0)) this.active.delete(body);
    else if (swungOut(body, nowMs)) return this.reports.rest(body, { pose: body.flight!.path.last }, nowMs);
    else if (!resting && this.#abandoned.includes(body, nowMs)) return this.#abandoned.reassign(body, nowMs);
    else if (!resting && !body.state.joint) body.tended = this.#abandoned.tending(body, nowMs);
    return [];
  }

  /** The server did not run for the `stalledMs` up to `nowMs`, which must cost no player a contest. */
  excuse(stalledMs: number, nowMs: number): void {
    this.#backlog = { fromMs: nowMs - stalledMs, untilMs: nowMs + BUFFER_MS };
    for (const { pending } of this.active) for (const grab of pending) grab.deadlineMs += stalledMs;
  }

  /** Notes that the room is about to begin the body's next epoch, or to remove it, and returns where it is. */
  #vacate(body: Body, nowMs: number): Pose {
    const { position, rotation } = whereabouts(body, this.platforms, nowMs);
    if (!this.moved.has(body))
      this.moved.set(body, body.state.mode === "flight" ? undefined : { position, rotation, atMs: nowMs });
    body.roomEpoch = body.state.tenure + 1;
    return { position, rotation };
  }

  /** Whether an act that has been judged did not stand. One whose body the room has since removed is taken to have. */
  #wasRefused(seat: number, { body, act }: NonNullable<Act["after"]>): boolean {
    const lastActs = this.bodies.get(body)?.lastActs;
    return lastActs !== undefined && (lastActs.get(seat)?.act ?? 0) < act;
  }

  #mayShove(seat: number, body: Body, atMs: number, other: string): boolean {
    return !isLocked(body.state, seat) && this.options.canShove(seat, body, atMs, other) && this.has(body);
  }

  #judge(player: Witness, body: Body, deferred: DeferredAct, nowMs: number): Verdict[] {
    const { seat, act, atMs } = deferred;
    body.tended = undefined;
    const waiting = body.pending.find((grab) => grab.seat === seat);
    if (waiting) {
      if (waiting.later.length >= MOST_LATER_ACTS) return refusal(body, seat, act.act, "too-late");
      waiting.later.push(deferred);
      return [];
    }
    if (act.after && this.#wasRefused(seat, act.after))
      return act.type === "meet" ? [] : refusal(body, seat, act.act, "not-owner");
    const epoch = this.epochOf(body, seat, act.tenure);
    if (act.type === "grab" || act.type === "strike")
      return this.#interceptions.admit(player, body, act, epoch, atMs, nowMs);
    if (act.type === "regrip") {
      const fault = regrip(player, body, act, epoch, atMs);
      if (!fault) return [{ type: "regrip", body, seat }];
      if (fault === "not-owner") return refusal(body, seat, act.act, fault);
      return this.reports.overrule(body, act.act, fault, nowMs);
    }
    if (act.type === "insert") return this.#interceptions.claimSocket(player, body, act, epoch, atMs, nowMs);
    if (anchored(body.state) && (act.type === "push" || act.type === "rest"))
      return refusal(body, seat, act.act, "not-allowed");
    if (act.type === "push" && act.flightS !== undefined)
      return takeOver(this.reports, player, body, { act, epoch, atMs }, nowMs);
    if (act.type === "push" && act.other !== undefined && !this.#mayShove(seat, body, atMs, act.other))
      return refusal(body, seat, act.act, "not-allowed");
    if (act.type === "meet") return judgeMeeting(player, body, this.bodies.get(act.other), act, nowMs);
    if (act.type === "extend") return this.reports.extend(body, seat, act, epoch, nowMs);
    return this.reports.judge(player, body, act, epoch, atMs, nowMs);
  }
}

/** Whether a jointed body has come to the end of its swing. The server knows that path, so it needs no report. */
function swungOut({ state, flight }: Body, nowMs: number): boolean {
  return !!state.joint && state.mode === "flight" && elapsedS(flight!, nowMs) >= flight!.path.knownS;
}

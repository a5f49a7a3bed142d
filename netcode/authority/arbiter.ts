import type { Act, Extend, Grab, Insert, Launch, RefusalReason, Rest, Strike } from "../../schema/messages.ts";
import { compose, type Motion, type Pose, still } from "../../schema/pose.ts";
import { anchored, type BodyState, motionFields } from "../../schema/shared.ts";
import { socketPose } from "../../schema/socket.ts";
import { isLocked } from "../../schema/lock.ts";
import type { BodySample, Hand } from "../../schema/tracks.ts";
import type { Vacated } from "../../schema/vacancy.ts";
import { type Bounds, clamp, inside, length, type Vec3 } from "../../schema/vector.ts";
import { Path } from "../flight/path.ts";
import { GONE_MS } from "../link.ts";
import { stowReported } from "../platform/cargo.ts";
import type { Platform } from "../platform/deck.ts";
import type { Body, DeferredAct, GrabPolicy, PendingGrab, PublishedFlight, Verdict, Witness } from "./body.ts";
import {
  batFault,
  BUFFER_MS,
  compareGrabs,
  couldBeSeen,
  couldKnock,
  couldReach,
  inHand,
  mayBeEarlier,
  onJoint,
  ROUNDING,
} from "./evidence.ts";
import { beginEpoch, leaveTrail, letFall, place } from "./epoch.ts";
import { bestPlaced, give, launch } from "./commands.ts";
import { undoesReport } from "./journey.ts";
import { judgeMeeting } from "./meetings.ts";
import { elapsedS, legFault, parseLeg, publish, unpublish, withinBudget } from "./paths.ts";
import { contested, insertFault, occupant, type Socket } from "./sockets.ts";
import { whereabouts } from "./whereabouts.ts";
import { farthestM, rangeOf } from "./hold.ts";
import { regrip } from "./regrip.ts";

const MOST_LATER_ACTS = 32;
/** A lying body that is struck more slowly than this is not thrown, and a hand that was closing on it still gets it. */
const NUDGE_MPS = 2;
/** An owner whose path has run out, and who has added nothing for this long, is taken to be unable to. */
const STARVED_MS = 3000;
/** A path that has been outside the world for this long is not coming back. */
const OUTSIDE_S = 5;

export interface ArbiterOptions {
  bounds: Bounds;
  witnesses(): Witness[];
  /** A question for the room, which should change nothing. */
  canGrab(seat: number, body: Body, atMs: number): boolean;
  canStrike(seat: number, body: Body, atMs: number, other: string | undefined): boolean;
  /** Whether a seat has been asked to bring down what lies at `position`, since its support has gone. */
  mayTopple(seat: number, position: Vec3): boolean;
}

/**
 * Decides who owns each body. It keeps no time, sends nothing and runs no listener.
 *
 * Each call makes at most one hand-over, finishes it, and returns its verdicts. Work that is left waits in the body's
 * record for `step`. Between calls the caller can therefore send the state, and place or remove any body.
 */
export class Arbiter {
  readonly bodies = new Map<string, Body>();
  readonly platforms = new Map<string, Platform>();
  readonly sockets = new Map<string, Socket>();
  /** The bodies that the room has added, moved or removed, and where others may have stood on each. The caller clears it. */
  readonly moved = new Map<Body, Vacated | undefined>();
  readonly #active = new Set<Body>();
  /** Acts that queued up during the server's last stall are read until `untilMs`, and may be as old as `fromMs`. */
  #backlog = { fromMs: 0, untilMs: -Infinity };

  constructor(readonly options: ArbiterOptions) {}

  /** The bodies that move or have pending grabs. Only these need `step` and `review` at each tick. */
  get active(): ReadonlySet<Body> {
    return this.#active;
  }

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
      lastHolder: 0,
      heldM: 0,
      thrower: 0,
      toucher: 0,
      roomEpoch: 1,
    };
    this.bodies.set(id, body);
    this.moved.set(body, undefined);
    place(body, pose);
    return body;
  }

  remove(body: Body, nowMs: number): void {
    this.#vacate(body, nowMs);
    this.bodies.delete(body.id);
    this.#active.delete(body);
    body.pending = [];
    body.ready = [];
    body.state.socket = undefined;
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
    this.#active.add(body);
  }

  /** Takes the body from whoever has it, and puts it in a hand. */
  give(body: Body, player: Witness, hand: Hand, nowMs: number): void {
    this.#vacate(body, nowMs);
    give(body, player, hand, nowMs);
    this.#active.add(body);
  }

  has(body: Body): boolean {
    return this.bodies.get(body.id) === body;
  }

  /**
   * The epoch that a client means. Until it hears which epoch its own act began, it sends minus that act's number.
   * Returns -1 if that act was not accepted.
   */
  epochOf(body: Body, seat: number, sent: number): number {
    const last = body.lastActs.get(seat);
    return sent >= 0 ? sent : last?.act === -sent ? last.epoch : -1;
  }

  /** Judges an act. A grab that passes its checks only becomes pending, for `step` to decide. */
  act(player: Witness, body: Body, act: Act, nowMs: number): Verdict[] {
    const { seat, link } = player;
    // A player cannot date an act further back than their link explains.
    const leewayMs = link.rttMs + link.slackMs(nowMs) + BUFFER_MS;
    const cameMs = nowMs <= this.#backlog.untilMs ? this.#backlog.fromMs : nowMs;
    const atMs = clamp(player.sampleMs, cameMs - leewayMs, nowMs + link.rttMs + BUFFER_MS);
    return this.#judge(player, body, { seat, act, atMs }, nowMs);
  }

  /** Keeps a sample that the body's owner has streamed in the current epoch, or returns what is wrong with it. */
  sample(player: Witness, body: Body, sample: BodySample, atMs: number): RefusalReason | undefined {
    const { position } = sample.pose;
    const reason = this.#fault(player, body, position, length(sample.velocity), atMs);
    if (reason) return reason;
    Object.assign(body, { sample, last: { position, atMs } });
    leaveTrail(body, position);
    return undefined;
  }

  /** Refuses what the owner reported. The owner's client has moved on, so the body falls or returns home. */
  overrule(body: Body, act: number | undefined, reason: RefusalReason, nowMs: number): Verdict[] {
    const { owner: seat, mode } = body.state;
    const refused = refusal(body, seat, act, reason);
    if (reason !== "outside-world") {
      letFall(body, seat, nowMs);
      return refused;
    }
    place(body, body.home);
    // A flight that leaves the world is nobody's fault, so it is not refused.
    return [...(mode === "flight" ? [] : refused), { type: "return", body, seat }];
  }

  /** Judges the body's next deferred act or pending grab. Returns undefined when none can be judged yet. */
  step(body: Body, nowMs: number): Verdict[] | undefined {
    const deferred = body.ready.shift();
    if (deferred) {
      const player = this.#witness(deferred.seat);
      return player ? this.#judge(player, body, deferred, nowMs) : [];
    }
    const first = body.pending.sort(compareGrabs)[0];
    return first && !this.#mustWait(body, first, nowMs) ? this.#decide(body, first, nowMs) : undefined;
  }

  /** Frees a body whose owner has vanished, and takes one that has settled out of `active`. */
  review(body: Body, nowMs: number): Verdict[] {
    const resting = body.state.mode === "rest";
    if (!this.has(body) || (resting && body.pending.length === 0)) this.#active.delete(body);
    else if (swungOut(body, nowMs)) return this.#rest(body, { pose: body.flight!.path.last }, nowMs);
    else if (!resting && this.#abandoned(body, nowMs)) return this.#reassign(body, nowMs);
    return [];
  }

  /** The server did not run for the `stalledMs` up to `nowMs`, which must cost no player a contest. */
  excuse(stalledMs: number, nowMs: number): void {
    this.#backlog = { fromMs: nowMs - stalledMs, untilMs: nowMs + BUFFER_MS };
    for (const { pending } of this.#active) for (const grab of pending) grab.deadlineMs += stalledMs;
  }

  /** Notes that the room is about to begin the body's next epoch, or to remove it, and returns where it is. */
  #vacate(body: Body, nowMs: number): Pose {
    const { position, rotation } = whereabouts(body, nowMs);
    if (!this.moved.has(body))
      this.moved.set(body, body.state.mode === "flight" ? undefined : { position, rotation, atMs: nowMs });
    body.roomEpoch = body.state.tenure + 1;
    return { position, rotation };
  }

  #judge(player: Witness, body: Body, deferred: DeferredAct, nowMs: number): Verdict[] {
    const { seat, act, atMs } = deferred;
    const waiting = body.pending.find((grab) => grab.seat === seat);
    if (waiting) {
      if (waiting.later.length >= MOST_LATER_ACTS) return refusal(body, seat, act.act, "too-late");
      waiting.later.push(deferred);
      return [];
    }
    const epoch = this.epochOf(body, seat, act.tenure);
    if (act.type === "grab" || act.type === "strike") return this.#admit(player, body, act, epoch, atMs, nowMs);
    if (act.type === "regrip") {
      const fault = regrip(player, body, act, epoch, atMs);
      if (!fault) return [{ type: "regrip", body, seat }];
      if (fault === "not-owner") return refusal(body, seat, act.act, fault);
      return this.overrule(body, act.act, fault, nowMs);
    }
    if (act.type === "insert") return this.#claimSocket(player, body, act, epoch, atMs, nowMs);
    if (anchored(body.state) && (act.type === "push" || act.type === "rest"))
      return refusal(body, seat, act.act, "not-allowed");
    if (act.type === "meet") return judgeMeeting(player, body, this.bodies.get(act.other), act, nowMs);
    if (act.type === "extend") return this.#extend(body, seat, act, epoch, nowMs);
    const { state } = body;
    const { position } = act.type === "rest" ? act.pose : act.motion;
    const owns = state.owner === seat && state.mode === (act.type === "release" ? "held" : "flight");
    // A push that waited for the link's budget may have become a rest, and both bodies have moved on since they met.
    const pushes = act.type === "push" || (act.type === "rest" && act.agoMs !== undefined);
    const strayM = pushes ? (state.maxSpeedMps * (act.agoMs ?? 0)) / 1000 : 0;
    const knocks = (mover: Body): boolean =>
      mover.state.owner === seat && couldKnock(mover, player, position, 2 * strayM);
    const disturbs = pushes && state.mode === "rest";
    const mover = disturbs ? [...this.#active].find(knocks) : undefined;
    const knocked = mover !== undefined || (disturbs && this.options.mayTopple(seat, position));
    if (epoch !== state.tenure || !(owns || knocked)) return refusal(body, seat, act.act, "not-owner");
    const speedMps = act.type === "rest" ? 0 : length(act.motion.velocity);
    const reason =
      this.#fault(player, body, position, speedMps, player.sampleMs, strayM) ??
      (act.type === "rest" ? undefined : this.#launchFault(body, seat, act));
    if (reason) return owns ? this.overrule(body, act.act, reason, nowMs) : refusal(body, seat, act.act, reason);
    if (mover?.toucher) body.toucher = mover.toucher;
    if (act.type === "rest" && !owns)
      this.#launch(body, seat, { ...act, type: "push", motion: still(act.pose), streamed: true }, atMs, nowMs);
    if (act.type === "rest") return this.#rest(body, act, atMs);
    this.#launch(body, seat, act, atMs, nowMs);
    return [{ type: act.type, body, seat }];
  }

  /** Checks a grab or a strike, and makes it pending. */
  #admit(player: Witness, body: Body, grab: Grab | Strike, epoch: number, sentMs: number, nowMs: number): Verdict[] {
    const { seat } = player;
    const refuse = (reason: RefusalReason): Verdict[] => refusal(body, seat, grab.act, reason);
    const hand = player.avatar()?.[grab.hand];
    const strikes = grab.type === "strike";
    const atMs = strikes ? sentMs - grab.agoMs : sentMs;
    const { options } = this;
    const allowed = strikes ? options.canStrike(seat, body, atMs, grab.other) : options.canGrab(seat, body, atMs);
    if (!allowed || isLocked(body.state, seat) || !this.has(body)) return refuse("not-allowed");
    if (!hand || (!strikes && length(grab.offset.position) > farthestM(body.state, rangeOf(body.state)) + ROUNDING))
      return refuse("out-of-reach");
    const fault = strikes ? this.#strikeFault(player, body, grab, epoch) : undefined;
    if (fault) return refuse(fault);
    if (beaten(body, { grab, epoch })) return refuse("too-late");
    const { position } = strikes ? grab.motion : compose(hand, grab.offset);
    const seen =
      couldBeSeen(body, position, grab, epoch, nowMs) ||
      (!strikes && onJoint(body, compose(hand, grab.offset))) ||
      inHand(body, position, this.#witness(body.lastHolder));
    if (!seen) return refuse("out-of-reach");
    return this.#makePending(player, body, { seat, grab, epoch, atMs, position }, nowMs);
  }

  /** Checks that a body was let go at a socket, and makes that claim pending. */
  #claimSocket(player: Witness, body: Body, act: Insert, epoch: number, atMs: number, nowMs: number): Verdict[] {
    const { seat } = player;
    const socket = this.sockets.get(act.socket);
    const fault = insertFault(body, socket, seat, epoch);
    if (fault) return refusal(body, seat, act.act, fault);
    body.state.socket = act.socket;
    const { position } = socketPose(socket!.state);
    return this.#makePending(player, body, { seat, grab: act, epoch, atMs, position }, nowMs);
  }

  #makePending(
    player: Witness,
    body: Body,
    claim: Omit<PendingGrab, "deadlineMs" | "later">,
    nowMs: number,
  ): Verdict[] {
    const slowestMs = Math.max(...this.options.witnesses().map(({ link }) => link.rttMs));
    body.pending.push({ ...claim, deadlineMs: nowMs + slowestMs + player.link.rttMs + BUFFER_MS, later: [] });
    this.#active.add(body);
    return [];
  }

  #strikeFault(player: Witness, body: Body, strike: Strike, epoch: number): RefusalReason | undefined {
    const { state } = body;
    if (anchored(state)) return "not-allowed";
    if (state.mode === "held" && epoch === state.tenure) return "held";
    if (!inside(this.options.bounds, strike.motion.position)) return "outside-world";
    if (length(strike.motion.velocity) > state.maxSpeedMps + ROUNDING) return "too-fast";
    const bat = strike.other === undefined ? undefined : this.bodies.get(strike.other);
    return batFault(body, strike, bat, player) ?? this.#launchFault(body, player.seat, strike);
  }

  /** Whether a rival's earlier grab may still be on its way. */
  #mustWait(body: Body, pending: PendingGrab, nowMs: number): boolean {
    if (beaten(body, pending) || body.policy === "last-request" || body.state.holder === pending.seat) return false;
    const rivals = this.live(body, nowMs).filter(({ link }) => nowMs < pending.deadlineMs + link.slackMs(nowMs));
    if (pending.grab.type !== "insert") return rivals.some((rival) => mayBeEarlier(body, pending, rival));
    const socket = this.sockets.get(pending.grab.socket);
    return socket !== undefined && contested(socket, pending, this.#active, rivals);
  }

  #decide(body: Body, pending: PendingGrab, nowMs: number): Verdict[] {
    const { seat, grab } = pending;
    const { holder } = body.state;
    const kept = body.policy === "no-taking" && holder !== seat && this.#isLive(body, holder, nowMs);
    const reason = beaten(body, pending) || undoesReport(body, pending) ? "too-late" : kept ? "held" : undefined;
    const taken = (verdict: Verdict): Verdict => ({ ...verdict, taken: pending });
    // A throw that landed before this grab is a step of its own, since the room may answer it by moving the body.
    if (!reason && body.thrower && grab.landed) return miss(body).map(taken);
    body.pending.shift();
    body.ready.push(...pending.later);
    return reason ? refusal(body, seat, grab.act, reason) : this.#grant(body, pending, nowMs).map(taken);
  }

  /** The loser of a race for a socket keeps the flight that letting go began. */
  #insert(body: Body, { seat, epoch, atMs }: PendingGrab, { act, socket: id }: Insert): Verdict[] {
    const socket = this.sockets.get(id);
    if (!socket || occupant(socket) || epoch !== body.state.tenure) {
      body.state.socket = undefined;
      return refusal(body, seat, act, socket ? "too-late" : "not-allowed");
    }
    const start = { mode: "rest", owner: 0, by: seat, act, atMs, streamed: false, takenS: 0 } as const;
    beginEpoch(body, still(socketPose(socket.state)), start);
    Object.assign(body, { takenEpoch: body.state.tenure, thrower: 0 });
    [body.state.socket, socket.last] = [id, body];
    return [{ type: "insert", body, seat }];
  }

  #grant(body: Body, pending: PendingGrab, nowMs: number): Verdict[] {
    const { seat, grab, epoch, atMs } = pending;
    if (grab.type === "insert") return this.#insert(body, pending, grab);
    const { state, thrower, lastHolder: from } = body;
    const { hand, streamed, act, landed } = grab;
    // A body that was taken from a hand which has since let go counts as caught at the very start of that flight.
    const takenS = epoch === state.tenure ? grab.flightS : state.mode === "flight" ? 0 : -1;
    if (grab.type === "strike") this.#launch(body, seat, grab, atMs, nowMs);
    else beginEpoch(body, still(grab.offset), { mode: "held", owner: seat, by: seat, act, atMs, streamed });
    Object.assign(state, { hand, takenS });
    if (grab.type === "grab")
      Object.assign(body, { holding: this.#witness(seat), heldM: length(grab.offset.position) });
    const nudged = grab.type === "strike" && grab.flightS < 0 && length(grab.motion.velocity) < NUDGE_MPS;
    if (!nudged)
      Object.assign(body, {
        takenEpoch: state.tenure,
        lastHolder: seat,
        toucher: seat,
        thrower: state.struck ? seat : 0,
      });
    if (grab.type === "strike") return [{ type: "hit", body, seat, other: grab.other, speedMps: grab.speedMps }];
    return [{ type: "grab", body, seat, from, landed, caught: thrower !== 0 }];
  }

  #launch(
    body: Body,
    seat: number,
    { type, motion, act, streamed, leg }: Launch | Strike,
    atMs: number,
    nowMs: number,
  ): void {
    beginEpoch(body, motion, { mode: "flight", owner: seat, by: seat, act, atMs, streamed, struck: type === "strike" });
    if (leg !== undefined && !streamed && !body.state.joint) publish(body, parseLeg(leg)!, leg, nowMs);
    this.#active.add(body);
    if (type === "release" && !body.state.joint) body.thrower = seat;
  }

  /** What is wrong, if anything, with the first leg that comes with a launch. */
  #launchFault({ state }: Body, seat: number, launch: Pick<Launch, "motion" | "leg">): RefusalReason | undefined {
    if (launch.leg === undefined) return undefined;
    const leg = parseLeg(launch.leg);
    if (!leg) return "malformed";
    return withinBudget(this.#active, seat) ? legFault(new Path(launch.motion), leg, state, 0) : "implausible";
  }

  /** Adds a leg to a flight. One that crossed a hand-over or another owner's leg is dropped without a refusal. */
  #extend(body: Body, seat: number, { act, leg: text }: Extend, epoch: number, nowMs: number): Verdict[] {
    const { state, flight } = body;
    if (state.mode !== "flight" || epoch !== state.tenure || flight?.epoch !== epoch || flight.path.ended) return [];
    // A launcher who was silent may have lost the flight, and their late legs are as good as anyone's.
    if (seat !== state.owner && seat !== state.by) return [];
    if (text === undefined || !withinBudget(this.#active, seat)) {
      flight.unable.add(seat);
      return [];
    }
    const { path } = flight;
    const leg = parseLeg(text);
    if (leg && leg.fromStep !== path.last.step) return [];
    const sinceS = elapsedS(flight, nowMs);
    const reason = leg ? legFault(path, leg, state, sinceS) : "malformed";
    if (reason)
      return seat === state.owner ? this.overrule(body, act, reason, nowMs) : refusal(body, seat, act, reason);
    const outside = (flightS: number): boolean => !inside(this.options.bounds, path.at(flightS).position);
    if (outside(sinceS - OUTSIDE_S) && outside(sinceS)) return this.overrule(body, act, "outside-world", nowMs);
    publish(body, leg!, text, nowMs);
    return [{ type: "extend", body, seat }];
  }

  #rest(body: Body, { pose, aboard }: Pick<Rest, "pose" | "aboard">, atMs: number): Verdict[] {
    const seat = body.state.owner;
    unpublish(body);
    Object.assign(body.state, motionFields(still(pose)), { mode: "rest", owner: 0, atMs, socket: undefined });
    body.last = { position: pose.position, atMs };
    if (aboard) stowReported(body, this.platforms.get(aboard.platform), aboard.pose);
    return [...(body.thrower ? miss(body) : []), { type: "rest", body, seat }];
  }

  /** A flight needs someone to simulate it now. A held body needs nobody, so it waits for its holder to come back. */
  #abandoned(body: Body, nowMs: number): boolean {
    const { owner, mode } = body.state;
    const flight = openFlight(body);
    if (flight && elapsedS(flight, nowMs) > flight.path.knownS && nowMs - flight.heardMs > STARVED_MS + body.silenceMs)
      flight.unable.add(owner);
    if (this.#isLive(body, owner, nowMs)) return flight?.unable.has(owner) ?? false;
    const holder = mode === "held" ? this.#witness(owner) : undefined;
    return !holder || holder.link.silenceMs(nowMs) > GONE_MS;
  }

  /** Gives the simulation of an abandoned body to another player's client, so that the server needs no physics. */
  #reassign(body: Body, nowMs: number): Verdict[] {
    const { state } = body;
    const { holder } = state;
    const [flight, live] = [openFlight(body), this.live(body, nowMs)];
    const owner = bestPlaced(live.filter(({ seat }) => !flight?.unable.has(seat)));
    if (flight && owner === 0 && live.length > 0) return this.#strand(body, flight, nowMs);
    if (flight) flight.heardMs = nowMs;
    if (owner === state.owner) return [];
    if (state.mode === "flight" && !state.streamed) state.owner = owner;
    else letFall(body, owner, nowMs);
    return holder ? [{ type: "drop", body, seat: holder, cause: this.#witness(holder) ? "silent" : "left" }] : [];
  }

  /** Ends a flight that nobody can continue, once it has been flown as far as it is known. */
  #strand(body: Body, flight: PublishedFlight, nowMs: number): Verdict[] {
    const { last, knownS } = flight.path;
    if (elapsedS(flight, nowMs) < knownS) return [];
    if (inside(this.options.bounds, last.position)) return this.#rest(body, { pose: last }, nowMs);
    return this.overrule(body, undefined, "outside-world", nowMs);
  }

  #witness(seat: number): Witness | undefined {
    return this.options.witnesses().find((witness) => witness.seat === seat);
  }

  #isLive(body: Body, seat: number, nowMs: number): boolean {
    return this.live(body, nowMs).some((witness) => witness.seat === seat);
  }

  /** The players who are connected, and have not been silent for longer than this body allows. */
  live(body: Body, nowMs: number): Witness[] {
    return this.options
      .witnesses()
      .filter(({ connected, link }) => connected && link.silenceMs(nowMs) <= body.silenceMs + link.rttMs);
  }

  /** What is wrong, if anything, with a player's report of where the body is. */
  #fault(
    player: Witness,
    body: Body,
    position: Vec3,
    speedMps: number,
    atMs: number,
    strayM = 0,
  ): RefusalReason | undefined {
    if (!inside(this.options.bounds, position)) return "outside-world";
    if (speedMps > body.state.maxSpeedMps + ROUNDING) return "too-fast";
    // A joint keeps the body wherever the hand is, and only its value is taken from the report.
    if (body.state.joint) return undefined;
    const sound =
      body.state.mode === "held" ? inHand(body, position, player) : couldReach(body, position, atMs, strayM);
    return sound ? undefined : "implausible";
  }
}

/** The body's published flight, if it is on it now and the path has yet to reach its end. */
function openFlight({ state, flight }: Body): PublishedFlight | undefined {
  return flight && !flight.path.ended && flight.epoch === state.tenure && state.mode === "flight" ? flight : undefined;
}

/** Whether a jointed body has come to the end of its swing. The server knows that path, so it needs no report. */
function swungOut({ state, flight }: Body, nowMs: number): boolean {
  return !!state.joint && state.mode === "flight" && elapsedS(flight!, nowMs) >= flight!.path.knownS;
}

/** Whether a grab or a strike has lost already: the body was taken, struck or placed since, or never had that epoch. */
function beaten(body: Body, { grab, epoch }: Pick<PendingGrab, "grab" | "epoch">): boolean {
  const { tenure, struck } = body.state;
  if (grab.type === "strike" && struck && epoch < tenure && body.policy !== "last-request") return true;
  const placed = body.lastHolder === 0;
  return epoch > body.state.tenure || (epoch < body.takenEpoch && (placed || body.policy !== "last-request"));
}

/** Ends a throw that has landed without being caught. */
function miss(body: Body): Verdict[] {
  const seat = Math.max(0, body.thrower);
  body.thrower = 0;
  return [{ type: "drop", body, seat, cause: "missed" }];
}

function refusal(body: Body, seat: number, act: number | undefined, reason: RefusalReason): Verdict[] {
  return [{ type: "refused", body, seat, act, reason }];
}

import type { Grab, Insert, RefusalReason, Strike } from "../../schema/messages.ts";
import { compose, still } from "../../schema/pose.ts";
import { anchored } from "../../schema/shared.ts";
import { socketPose } from "../../schema/socket.ts";
import { isLocked } from "../../schema/lock.ts";
import { inside, length } from "../../schema/vector.ts";
import type { Body, PendingGrab, Verdict, Witness } from "./body.ts";
import { batFault, BUFFER_MS, couldBeSeen, inHand, mayBeEarlier, onJoint, ROUNDING } from "./evidence.ts";
import { beginEpoch } from "./epoch.ts";
import { undoesReport } from "./journey.ts";
import { contested, insertFault, occupant } from "./sockets.ts";
import { farthestM, rangeOf } from "./hold.ts";
import type { Registry } from "./registry.ts";
import type { Reports } from "./reports.ts";
import { miss, refusal } from "./verdicts.ts";

/** A lying body that is struck more slowly than this is not thrown, and a hand that was closing on it still gets it. */
const NUDGE_MPS = 2;

/** Judges grabs, strikes and claims on sockets. Each stays pending until no rival can have been earlier. */
export class Interceptions {
  constructor(
    readonly registry: Registry,
    readonly reports: Reports,
  ) {}

  /** Checks a grab or a strike, and makes it pending. */
  admit(player: Witness, body: Body, grab: Grab | Strike, epoch: number, sentMs: number, nowMs: number): Verdict[] {
    const { seat } = player;
    const refuse = (reason: RefusalReason): Verdict[] => refusal(body, seat, grab.act, reason);
    const hand = player.avatar()?.[grab.hand];
    const strikes = grab.type === "strike";
    const atMs = strikes ? sentMs - grab.agoMs : sentMs;
    const { options } = this.registry;
    const allowed = strikes ? options.canStrike(seat, body, atMs, grab.other) : options.canGrab(seat, body, atMs);
    if (!allowed || isLocked(body.state, seat) || !this.registry.has(body)) return refuse("not-allowed");
    if (!hand || (!strikes && length(grab.offset.position) > farthestM(body.state, rangeOf(body.state)) + ROUNDING))
      return refuse("out-of-reach");
    const fault = strikes ? this.#strikeFault(player, body, grab, epoch) : undefined;
    if (fault) return refuse(fault);
    if (beaten(body, { grab, epoch })) return refuse("too-late");
    const { position } = strikes ? grab.motion : compose(hand, grab.offset);
    const seen =
      couldBeSeen(body, { position, epoch, atMs, grab }, this.registry.platforms, nowMs) ||
      (!strikes && onJoint(body, compose(hand, grab.offset))) ||
      inHand(body, position, this.registry.witness(body.lastHolder));
    if (!seen) return refuse("out-of-reach");
    return this.#makePending(player, body, { seat, grab, epoch, atMs, position }, nowMs);
  }

  /** Checks that a body was let go at a socket, and makes that claim pending. */
  claimSocket(player: Witness, body: Body, act: Insert, epoch: number, atMs: number, nowMs: number): Verdict[] {
    const { seat } = player;
    const socket = this.registry.sockets.get(act.socket);
    const fault = insertFault(body, socket, seat, epoch);
    if (fault) return refusal(body, seat, act.act, fault);
    body.state.socket = act.socket;
    const { position } = socketPose(socket!.state);
    return this.#makePending(player, body, { seat, grab: act, epoch, atMs, position }, nowMs);
  }

  /** Whether a rival's earlier grab may still be on its way. */
  mustWait(body: Body, pending: PendingGrab, nowMs: number): boolean {
    if (beaten(body, pending) || body.policy === "last-request" || body.state.holder === pending.seat) return false;
    const rivals = this.registry
      .live(body, nowMs)
      .filter(({ link }) => nowMs < pending.deadlineMs + link.slackMs(nowMs));
    if (pending.grab.type !== "insert") return rivals.some((rival) => mayBeEarlier(body, pending, rival));
    const socket = this.registry.sockets.get(pending.grab.socket);
    return socket !== undefined && contested(socket, pending, this.registry.active, rivals);
  }

  decide(body: Body, pending: PendingGrab, nowMs: number): Verdict[] {
    const { seat, grab } = pending;
    const { holder } = body.state;
    const kept = body.policy === "no-taking" && holder !== seat && this.registry.isLive(body, holder, nowMs);
    const late = beaten(body, pending) || undoesReport(body, pending) || this.#handFilled(body, pending);
    const reason = late ? "too-late" : kept ? "held" : undefined;
    const taken = (verdict: Verdict): Verdict => Object.assign(verdict, { taken: pending });
    // A throw that landed before this grab is a step of its own, since the room may answer it by moving the body.
    if (!reason && body.thrower && grab.landed) return miss(body).map(taken);
    body.pending.shift();
    body.ready.push(...pending.later);
    // Clients hold a flight still while it names a socket. A later epoch's socket is not this claim's.
    if (grab.type === "insert" && pending.epoch === body.state.tenure) body.state.socket = "";
    return reason ? refusal(body, seat, grab.act, reason) : this.#grant(body, pending, nowMs).map(taken);
  }

  /** Whether the room has given the grabbing hand another body, before its player could know of that. */
  #handFilled(body: Body, { seat, grab, later }: PendingGrab): boolean {
    if (grab.type !== "grab" || later.length > 0) return false;
    for (const other of this.registry.active) {
      if (other === body || other.holding?.seat !== seat) continue;
      const { holder, hand, tenure } = other.state;
      if (holder === seat && hand === grab.hand && tenure === other.roomEpoch) return true;
    }
    return false;
  }

  #makePending(
    player: Witness,
    body: Body,
    { seat, grab, epoch, atMs, position }: Omit<PendingGrab, "deadlineMs" | "later">,
    nowMs: number,
  ): Verdict[] {
    const slowestMs = Math.max(...this.registry.options.witnesses().map(({ link }) => link.rttMs));
    const deadlineMs = nowMs + slowestMs + player.link.rttMs + BUFFER_MS;
    body.pending.push({ seat, grab, epoch, atMs, position, deadlineMs, later: [] });
    this.registry.active.add(body);
    return [];
  }

  #strikeFault(player: Witness, body: Body, strike: Strike, epoch: number): RefusalReason | undefined {
    const { state } = body;
    if (anchored(state)) return "not-allowed";
    if (state.mode === "held" && epoch === state.tenure) return "held";
    if (!inside(this.registry.options.bounds, strike.motion.position)) return "outside-world";
    if (length(strike.motion.velocity) > state.maxSpeedMps + ROUNDING) return "too-fast";
    const bat = strike.other === undefined ? undefined : this.registry.bodies.get(strike.other);
    return batFault(body, strike, bat, player) ?? this.reports.launchFault(body, player.seat, strike);
  }

  /** The loser of a race for a socket keeps the flight that letting go began. */
  #insert(body: Body, { seat, epoch, atMs }: PendingGrab, { act, socket: id }: Insert): Verdict[] {
    const socket = this.registry.sockets.get(id);
    if (!socket || occupant(socket) || epoch !== body.state.tenure)
      return refusal(body, seat, act, socket ? "too-late" : "not-allowed");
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
    if (grab.type === "strike") this.reports.launch(body, seat, grab, atMs, nowMs);
    else beginEpoch(body, still(grab.offset), { mode: "held", owner: seat, by: seat, act, atMs, streamed });
    Object.assign(state, { hand, takenS });
    if (grab.type === "grab")
      Object.assign(body, { holding: this.registry.witness(seat), heldM: length(grab.offset.position) });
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
}

/** Whether a grab or a strike has lost already: the body was taken, struck or placed since, or never had that epoch. */
function beaten(body: Body, { grab, epoch }: Pick<PendingGrab, "grab" | "epoch">): boolean {
  const { tenure, struck } = body.state;
  if (grab.type === "strike" && struck && epoch < tenure && body.policy !== "last-request") return true;
  const placed = body.lastHolder === 0;
  return epoch > body.state.tenure || (epoch < body.takenEpoch && (placed || body.policy !== "last-request"));
}

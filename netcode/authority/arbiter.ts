import type { Act, Grab, Launch, RefusalReason, Rest } from "../../schema/messages.ts";
import { compose, type Pose, still } from "../../schema/pose.ts";
import { type BodyState, motionFields } from "../../schema/shared.ts";
import type { BodySample } from "../../schema/tracks.ts";
import { type Bounds, clamp, inside, length, type Vec3 } from "../../schema/vector.ts";
import { GONE_MS } from "../link.ts";
import type { Body, Claim, GrabPolicy, Verdict, Witness } from "./body.ts";
import { compareClaims, couldBeSeen, couldKnock, couldReach, inHand, mayBeEarlier } from "./evidence.ts";
import { begin, leaveTrail, letFall, place } from "./tenure.ts";

/** Covers the rounding of poses and speeds on the wire. */
const ROUNDING = 0.1;
/** Allowed on top of what a link's measurements explain, for a client's buffer and its slow frames. */
const BUFFER_MS = 200;
const MOST_LATER_ACTS = 32;

export interface ArbiterOptions {
  bounds: Bounds;
  witnesses(): Witness[];
  canGrab(seat: number, body: Body, atMs: number): boolean;
}

type Verdicts = Generator<Verdict, void>;

/**
 * Decides who owns each body. It keeps no time and sends nothing: it changes a body's state, and yields what it decided
 * before it changes that state again.
 */
export class Arbiter {
  readonly bodies = new Map<string, Body>();
  /** Those that are not at rest or have claims, so that resting bodies cost nothing. */
  readonly #busy = new Set<Body>();
  /** Acts that queued up during the server's last stall are read until `untilMs`, and may be as old as `fromMs`. */
  #backlog = { fromMs: 0, untilMs: -Infinity };

  constructor(readonly options: ArbiterOptions) {}

  add(id: string, state: BodyState, pose: Pose, policy: GrabPolicy, silenceMs: number): Body {
    const empty = {
      takenTenure: 0,
      lastHolder: 0,
      thrower: 0,
      claims: [],
      trail: [],
      last: { position: pose.position, atMs: 0 },
    };
    const body: Body = { id, state, policy, silenceMs, home: pose, lastActs: new Map(), watches: new Map(), ...empty };
    this.bodies.set(id, body);
    place(body, pose);
    return body;
  }

  remove(body: Body): void {
    this.bodies.delete(body.id);
    this.#busy.delete(body);
    body.claims = [];
  }

  /** Resolves the negative counter that a client uses for a tenure of its own. -1 if that act was not accepted. */
  tenureOf(body: Body, seat: number, counter: number): number {
    const last = body.lastActs.get(seat);
    return counter >= 0 ? counter : last?.act === -counter ? last.tenure : -1;
  }

  *act(player: Witness, body: Body, act: Act, nowMs: number): Verdicts {
    // A player cannot date an act further back than their link explains.
    const leewayMs = player.link.rttMs + player.link.slackMs(nowMs) + BUFFER_MS;
    const cameMs = nowMs <= this.#backlog.untilMs ? this.#backlog.fromMs : nowMs;
    const atMs = clamp(player.sampleMs, cameMs - leewayMs, nowMs + player.link.rttMs + BUFFER_MS);
    const waiting = body.claims.find(({ seat }) => seat === player.seat);
    if (!waiting) yield* this.#apply(player, body, act, atMs, nowMs);
    else if (waiting.later.length < MOST_LATER_ACTS) waiting.later.push({ act, atMs });
    else yield refusal(body, player.seat, act.act, "too-late");
    yield* this.#settle(body, nowMs);
  }

  /** Takes a streamed sample from the body's owner in the current tenure, and yields nothing if it is sound. */
  *sample(player: Witness, body: Body, sample: BodySample, atMs: number, nowMs: number): Verdicts {
    const { position } = sample.pose;
    const reason = this.#fault(player, body, position, length(sample.velocity), atMs, nowMs);
    if (reason) return yield* this.#overrule(body, undefined, reason, nowMs);
    Object.assign(body, { sample, last: { position, atMs } });
    leaveTrail(body, position);
  }

  /** The server did not run for the `stalledMs` up to `nowMs`, which must cost no player a contest. */
  excuse(stalledMs: number, nowMs: number): void {
    this.#backlog = { fromMs: nowMs - stalledMs, untilMs: nowMs + BUFFER_MS };
    for (const { claims } of this.#busy) for (const claim of claims) claim.deadlineMs += stalledMs;
  }

  /** Settles the claims that can wait no longer, and frees bodies whose owners have vanished. */
  *tick(nowMs: number): Verdicts {
    for (const body of this.#busy) {
      yield* this.#settle(body, nowMs);
      const { state } = body;
      if (state.mode === "rest") {
        if (body.claims.length === 0) this.#busy.delete(body);
      } else if (this.#abandoned(body, nowMs)) yield* this.#orphan(body, nowMs);
    }
  }

  *#apply(player: Witness, body: Body, act: Act, atMs: number, nowMs: number): Verdicts {
    if (this.bodies.get(body.id) !== body) return;
    const tenure = this.tenureOf(body, player.seat, act.tenure);
    if (act.type === "grab") return yield* this.#claim(player, body, act, tenure, atMs, nowMs);
    const { state } = body;
    const { position } = act.type === "rest" ? act.pose : act.motion;
    const mine = state.owner === player.seat && state.mode === (act.type === "release" ? "held" : "flight");
    const knocks = (mover: Body): boolean =>
      mover.state.owner === player.seat && couldKnock(mover, player, position, nowMs);
    const knocked = act.type === "push" && state.mode === "rest" && [...this.#busy].some(knocks);
    if (tenure !== state.tenure || !(mine || knocked)) return yield refusal(body, player.seat, act.act, "not-owner");
    const speedMps = act.type === "rest" ? 0 : length(act.motion.velocity);
    const reason = this.#fault(player, body, position, speedMps, player.sampleMs, nowMs);
    if (!reason) yield* act.type === "rest" ? this.#rest(body, act, atMs) : this.#launch(body, player.seat, act, atMs);
    else if (mine) yield* this.#overrule(body, act.act, reason, nowMs);
    else yield refusal(body, player.seat, act.act, reason);
  }

  *#claim(player: Witness, body: Body, grab: Grab, tenure: number, atMs: number, nowMs: number): Verdicts {
    const { seat } = player;
    const refuse = (reason: RefusalReason): Verdict => refusal(body, seat, grab.act, reason);
    const hand = player.avatar()?.[grab.hand];
    if (!this.options.canGrab(seat, body, atMs)) return yield refuse("not-allowed");
    if (!hand || length(grab.offset.position) > body.state.reachM + ROUNDING) return yield refuse("out-of-reach");
    if (this.#beaten(body, tenure)) return yield refuse("too-late");
    const { position } = compose(hand, grab.offset);
    const seen =
      couldBeSeen(body, position, grab, tenure, nowMs) || inHand(body, position, this.#witness(body.lastHolder));
    if (!seen) return yield refuse("out-of-reach");
    const slowestMs = Math.max(...this.options.witnesses().map(({ link }) => link.rttMs));
    const deadlineMs = nowMs + slowestMs + player.link.rttMs + BUFFER_MS;
    body.claims.push({ seat, grab, tenure, atMs, position, deadlineMs, later: [] });
    this.#busy.add(body);
  }

  #beaten(body: Body, tenure: number): boolean {
    const placed = body.lastHolder === 0;
    return tenure > body.state.tenure || (tenure < body.takenTenure && (placed || body.policy !== "last-request"));
  }

  *#settle(body: Body, nowMs: number): Verdicts {
    while (body.claims.length > 0) {
      const claim = body.claims.sort(compareClaims)[0]!;
      const { seat, grab } = claim;
      const { holder } = body.state;
      const beaten = this.#beaten(body, claim.tenure);
      const open = !beaten && body.policy !== "last-request" && holder !== seat;
      const awaited = (rival: Witness): boolean =>
        nowMs < claim.deadlineMs + rival.link.slackMs(nowMs) && mayBeEarlier(body, claim, rival);
      if (open && this.#live(body, nowMs).some(awaited)) return;
      body.claims.shift();
      if (beaten) yield refusal(body, seat, grab.act, "too-late");
      else if (body.policy === "no-taking" && holder !== seat && this.#isLive(body, holder, nowMs))
        yield refusal(body, seat, grab.act, "held");
      else yield* this.#grant(body, claim);
      const player = this.#witness(seat);
      for (const { act, atMs } of claim.later) {
        const waiting = body.claims.find((other) => other.seat === seat);
        if (waiting) waiting.later.push({ act, atMs });
        else if (player) yield* this.#apply(player, body, act, atMs, nowMs);
      }
    }
  }

  *#grant(body: Body, { seat, grab, tenure, atMs }: Claim): Verdicts {
    const { state, thrower, lastHolder: from } = body;
    const { hand, streamed, act, landed } = grab;
    if (thrower && landed && !(yield* this.#miss(body))) return yield refusal(body, seat, act, "too-late");
    // Taken from a hand that has since let go, it was caught at the very start of that flight.
    const takenS = tenure === state.tenure ? grab.flightS : state.mode === "flight" ? 0 : -1;
    begin(body, still(grab.offset), { mode: "held", owner: seat, by: seat, act, atMs, streamed, hand, takenS });
    Object.assign(body, { takenTenure: state.tenure, lastHolder: seat, thrower: 0 });
    yield { type: "grab", body, seat, from, landed, caught: thrower !== 0 && !landed };
  }

  *#launch(body: Body, seat: number, { type, motion, act, streamed }: Launch, atMs: number): Verdicts {
    begin(body, motion, { mode: "flight", owner: seat, by: seat, act, atMs, streamed });
    this.#busy.add(body);
    if (type === "release") body.thrower = seat;
    yield { type, body, seat };
  }

  *#rest(body: Body, { pose }: Rest, atMs: number): Verdicts {
    const { state } = body;
    const seat = state.owner;
    Object.assign(state, motionFields(still(pose)), { mode: "rest", owner: 0, atMs });
    body.last = { position: pose.position, atMs };
    if (!body.thrower || (yield* this.#miss(body))) yield { type: "rest", body, seat };
  }

  /** Reports that a released body has landed. Returns false if the room answered by moving or removing it. */
  *#miss(body: Body): Generator<Verdict, boolean> {
    const { thrower: seat, state } = body;
    const { tenure } = state;
    body.thrower = 0;
    yield { type: "drop", body, seat, cause: "missed" };
    return state.tenure === tenure && this.bodies.get(body.id) === body;
  }

  /** Sets aside what the owner reported. The owner has moved on, so the body cannot stay as it is. */
  *#overrule(body: Body, act: number | undefined, reason: RefusalReason, nowMs: number): Verdicts {
    const { owner: seat, holder, mode } = body.state;
    const outside = reason === "outside-world";
    // A flight that leaves the world is nobody's fault.
    if (!outside || mode !== "flight") yield refusal(body, seat, act, reason);
    if (!outside) return letFall(body, this.#witness(holder), seat, nowMs);
    place(body, body.home);
    yield { type: "return", body, seat };
  }

  /** A flight needs someone to simulate it now. A held body needs nobody, so it waits for its holder to come back. */
  #abandoned(body: Body, nowMs: number): boolean {
    const { owner, mode } = body.state;
    if (this.#isLive(body, owner, nowMs)) return false;
    const holder = mode === "held" ? this.#witness(owner) : undefined;
    return !holder || holder.link.silenceMs(nowMs) > GONE_MS;
  }

  /** Any other player's client takes over the simulation, so the server needs no physics. */
  *#orphan(body: Body, nowMs: number): Verdicts {
    const { state } = body;
    const { holder } = state;
    const heir = this.#live(body, nowMs)[0]?.seat ?? 0;
    if (heir === state.owner) return;
    if (state.mode === "flight" && !state.streamed) state.owner = heir;
    else letFall(body, this.#witness(holder), heir, nowMs);
    if (holder) yield { type: "drop", body, seat: holder, cause: this.#witness(holder) ? "silent" : "left" };
  }

  #witness(seat: number): Witness | undefined {
    return this.options.witnesses().find((witness) => witness.seat === seat);
  }

  #isLive(body: Body, seat: number, nowMs: number): boolean {
    return this.#live(body, nowMs).some((witness) => witness.seat === seat);
  }

  #live(body: Body, nowMs: number): Witness[] {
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
    nowMs: number,
  ): RefusalReason | undefined {
    if (!inside(this.options.bounds, position)) return "outside-world";
    if (speedMps > body.state.maxSpeedMps + ROUNDING) return "too-fast";
    const sound = body.state.mode === "held" ? inHand(body, position, player) : couldReach(body, position, atMs, nowMs);
    return sound ? undefined : "implausible";
  }
}

function refusal(body: Body, seat: number, act: number | undefined, reason: RefusalReason): Verdict {
  return { type: "refused", body, seat, act, reason };
}

import type { Act, Grab, Launch, RefusalReason, Rest } from "../../schema/messages.ts";
import { compose, type Motion, type Pose, still } from "../../schema/pose.ts";
import { type BodyState, motionFields, readMotion } from "../../schema/shared.ts";
import type { BodySample } from "../../schema/tracks.ts";
import { type Bounds, clamp, inside, length, ZERO } from "../../schema/vector.ts";
import type { Body, Claim, GrabPolicy, Verdict, Witness } from "./body.ts";
import { compareClaims, couldBeAt, mayBeEarlier } from "./evidence.ts";

/** Covers the rounding of poses and speeds on the wire. */
const ROUNDING = 0.1;
/** Allowed on top of measured round trips, for jitter and the wait for a frame. */
const JITTER_MS = 300;
const TRAIL_LENGTH = 200;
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

  constructor(readonly options: ArbiterOptions) {}

  add(id: string, state: BodyState, pose: Pose, policy: GrabPolicy, silenceMs: number): Body {
    const empty = { takenTenure: 0, lastHolder: 0, thrower: 0, claims: [], trail: [] };
    const body: Body = { id, state, policy, silenceMs, home: pose, lastActs: new Map(), watches: new Map(), ...empty };
    this.bodies.set(id, body);
    this.place(body, pose);
    return body;
  }

  remove(body: Body): void {
    this.bodies.delete(body.id);
    this.#busy.delete(body);
    body.claims = [];
  }

  /** Takes the body from whoever has it, and sets it down. Claims on it lose. */
  place(body: Body, pose: Pose): void {
    this.#begin(body, still(pose), { mode: "rest", owner: 0, by: 0, act: 0, streamed: false });
    Object.assign(body, { takenTenure: body.state.tenure, trail: [], launch: undefined, lastHolder: 0, thrower: 0 });
  }

  /** Resolves the negative counter that a client uses for a tenure of its own. -1 if that act was not accepted. */
  tenureOf(body: Body, seat: number, counter: number): number {
    const last = body.lastActs.get(seat);
    return counter >= 0 ? counter : last?.act === -counter ? last.tenure : -1;
  }

  *act(player: Witness, body: Body, act: Act, nowMs: number): Verdicts {
    // A player cannot date an act further back than their link explains.
    const atMs = clamp(player.sampleMs, nowMs - player.rttMs - JITTER_MS, nowMs + player.rttMs + JITTER_MS);
    const waiting = body.claims.find(({ seat }) => seat === player.seat);
    if (!waiting) yield* this.#apply(player, body, act, atMs, nowMs);
    else if (waiting.later.length < MOST_LATER_ACTS) waiting.later.push({ act, atMs });
    yield* this.#settle(body, nowMs);
  }

  /** Takes a streamed sample from the body's owner in the current tenure, and yields nothing if it is sound. */
  *sample(body: Body, sample: BodySample, nowMs: number): Verdicts {
    const reason = this.#fault(body, sample.pose, length(sample.velocity));
    if (reason) return yield* this.#overrule(body, undefined, reason, nowMs);
    body.sample = sample;
    if (body.trail.push(sample.pose.position) > TRAIL_LENGTH) body.trail.shift();
  }

  /** Settles the claims that can wait no longer, and frees bodies whose owners have vanished. */
  *tick(nowMs: number): Verdicts {
    for (const body of this.#busy) {
      yield* this.#settle(body, nowMs);
      const { state } = body;
      if (state.mode === "rest") {
        if (body.claims.length === 0) this.#busy.delete(body);
      } else if (!this.#live(body, nowMs).some(({ seat }) => seat === state.owner)) yield* this.#orphan(body, nowMs);
    }
  }

  *#apply(player: Witness, body: Body, act: Act, atMs: number, nowMs: number): Verdicts {
    const tenure = this.tenureOf(body, player.seat, act.tenure);
    if (act.type === "grab") return yield* this.#claim(player, body, act, tenure, atMs, nowMs);
    const { state } = body;
    const mine = state.owner === player.seat && state.mode === (act.type === "release" ? "held" : "flight");
    const free = act.type === "push" && state.mode === "rest";
    if (tenure !== state.tenure || !(mine || free)) return yield refusal(body, player.seat, act.act, "not-owner");
    const reason = act.type === "rest" ? this.#fault(body, act.pose, 0) : this.#launchFault(body, act);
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
    const witnesses = this.options.witnesses();
    const lastHolder = witnesses.find((witness) => witness.seat === body.lastHolder);
    if (!couldBeAt(body, position, grab.flightS, lastHolder)) return yield refuse("out-of-reach");
    const slowestMs = Math.max(...witnesses.map(({ rttMs }) => rttMs));
    const deadlineMs = nowMs + slowestMs + player.rttMs + JITTER_MS;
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
      const open = !beaten && body.policy !== "last-request" && holder !== seat && nowMs < claim.deadlineMs;
      if (open && this.#live(body, nowMs).some((rival) => mayBeEarlier(body, claim, rival))) return;
      body.claims.shift();
      if (beaten) yield refusal(body, seat, grab.act, "too-late");
      else if (body.policy === "no-taking" && holder !== 0 && holder !== seat)
        yield refusal(body, seat, grab.act, "held");
      else yield* this.#grant(body, claim);
      const player = this.options.witnesses().find((witness) => witness.seat === seat);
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
    // Taken from a hand that has since let go, it was caught at the very start of that flight.
    const takenS = tenure === state.tenure ? grab.flightS : state.mode === "flight" ? 0 : -1;
    this.#begin(body, still(grab.offset), { mode: "held", owner: seat, by: seat, act, atMs, streamed, hand, takenS });
    Object.assign(body, { takenTenure: state.tenure, lastHolder: seat, thrower: 0 });
    if (thrower && landed) yield { type: "drop", body, seat: thrower, cause: "missed" };
    yield { type: "grab", body, seat, from, landed, caught: thrower !== 0 && !landed };
  }

  *#launch(body: Body, seat: number, { type, motion, act, streamed }: Launch, atMs: number): Verdicts {
    this.#begin(body, motion, { mode: "flight", owner: seat, by: seat, act, atMs, streamed });
    if (type === "push") return;
    body.thrower = seat;
    yield { type: "release", body, seat };
  }

  *#rest(body: Body, { pose }: Rest, atMs: number): Verdicts {
    const { state, thrower } = body;
    const seat = state.owner;
    Object.assign(state, motionFields(still(pose)), { mode: "rest", owner: 0, atMs });
    body.thrower = 0;
    if (thrower) yield { type: "drop", body, seat: thrower, cause: "missed" };
    yield { type: "rest", body, seat };
  }

  /** Refuses what the owner reported. The owner has moved on, so the body cannot stay as it is. */
  *#overrule(body: Body, act: number | undefined, reason: RefusalReason, nowMs: number): Verdicts {
    yield refusal(body, body.state.owner, act, reason);
    if (reason === "outside-world") this.place(body, body.home);
    else this.#letFall(body, body.state.owner, nowMs);
  }

  /** Any other player's client takes over the simulation, so the server needs no physics. */
  *#orphan(body: Body, nowMs: number): Verdicts {
    const { state } = body;
    const { holder } = state;
    const heir = this.#live(body, nowMs)[0]?.seat ?? 0;
    if (heir === state.owner) return;
    if (state.mode === "flight" && !state.streamed) state.owner = heir;
    else this.#letFall(body, heir, nowMs);
    const connected = this.options.witnesses().some((witness) => witness.seat === holder && witness.connected);
    if (holder) yield { type: "drop", body, seat: holder, cause: connected ? "silent" : "left" };
  }

  #letFall(body: Body, owner: number, nowMs: number): void {
    const { state, sample } = body;
    const holder = this.options.witnesses().find(({ seat }) => seat === state.holder);
    const hand = holder?.avatar()?.[state.hand];
    const held = state.snap ? hand : hand && compose(hand, readMotion(state));
    const flying = sample ? { ...sample.pose, velocity: sample.velocity, spin: ZERO } : readMotion(state);
    const motion = state.mode === "held" ? still(sample?.pose ?? held ?? body.home) : flying;
    const { streamed } = state;
    this.#begin(body, motion, { mode: "flight", owner, by: streamed ? owner : 0, act: 0, atMs: nowMs, streamed });
  }

  #begin(
    body: Body,
    motion: Motion,
    fields: Partial<BodyState> & Pick<BodyState, "mode" | "owner" | "by" | "act">,
  ): void {
    const { state } = body;
    const { mode, owner, by, act } = fields;
    if (state.mode === "rest" && body.trail.push(readMotion(state).position) > TRAIL_LENGTH) body.trail.shift();
    Object.assign(state, motionFields(motion), fields, {
      tenure: state.tenure + 1,
      holder: mode === "held" ? owner : 0,
    });
    body.sample = undefined;
    if (act > 0) body.lastActs.set(by, { act, tenure: state.tenure });
    if (mode === "flight" && !state.streamed)
      body.launch = { position: motion.position, speedMps: length(motion.velocity) };
    if (mode !== "rest") this.#busy.add(body);
  }

  #live(body: Body, nowMs: number): Witness[] {
    return this.options
      .witnesses()
      .filter(({ connected, heardMs, rttMs }) => connected && nowMs - heardMs <= body.silenceMs + rttMs);
  }

  #fault(body: Body, { position }: Pose, speedMps: number): RefusalReason | undefined {
    if (!inside(this.options.bounds, position)) return "outside-world";
    return speedMps > body.state.maxSpeedMps + ROUNDING ? "too-fast" : undefined;
  }

  #launchFault(body: Body, { type, motion }: Launch): RefusalReason | undefined {
    const fault = this.#fault(body, motion, length(motion.velocity));
    const holder = this.options.witnesses().find(({ seat }) => seat === body.lastHolder);
    const flightS = type === "push" && body.state.mode === "flight" ? Infinity : -1;
    return fault ?? (couldBeAt(body, motion.position, flightS, holder) ? undefined : "implausible");
  }
}

function refusal(body: Body, seat: number, act: number | undefined, reason: RefusalReason): Verdict {
  return { type: "refused", body, seat, act, reason };
}

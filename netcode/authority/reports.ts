import type { Extend, Launch, RefusalReason, Rest, Strike } from "../../schema/messages.ts";
import { still } from "../../schema/pose.ts";
import { setMotion } from "../../schema/shared.ts";
import type { BodySample } from "../../schema/tracks.ts";
import { inside, length, type Vec3, ZERO } from "../../schema/vector.ts";
import { Path } from "../flight/path.ts";
import { stowReported } from "../platform/cargo.ts";
import type { Body, Verdict, Witness } from "./body.ts";
import { couldKnock, couldReach, inHand, ROUNDING } from "./evidence.ts";
import { beginEpoch, leaveTrail, letFall, place } from "./epoch.ts";
import { elapsedS, legFault, parseLeg, publish, unpublish, withinBudget } from "./paths.ts";
import type { Registry } from "./registry.ts";
import { miss, refusal } from "./verdicts.ts";

/** A path that has been outside the world for this long is not coming back. */
const OUTSIDE_S = 5;

/** Judges what a client reports of a body that it moves: launches, legs, samples and rests. */
export class Reports {
  constructor(readonly registry: Registry) {}

  /** Judges a release, a push or a rest. */
  judge(player: Witness, body: Body, act: Launch | Rest, epoch: number, atMs: number, nowMs: number): Verdict[] {
    const { seat } = player;
    const { state } = body;
    const { position } = act.type === "rest" ? act.pose : act.motion;
    const owns = state.owner === seat && state.mode === (act.type === "release" ? "held" : "flight");
    // A push that waited for the link's budget may have become a rest, and both bodies have moved on since they met.
    const pushes = act.type === "push" || (act.type === "rest" && act.agoMs !== undefined);
    const strayM = pushes ? (state.maxSpeedMps * (act.agoMs ?? 0)) / 1000 : 0;
    const knocks = (mover: Body): boolean =>
      mover.state.owner === seat && couldKnock(mover, player, position, 2 * strayM);
    const disturbs = pushes && state.mode === "rest";
    const mover = disturbs ? [...this.registry.active].find(knocks) : undefined;
    const knocked = mover !== undefined || (disturbs && this.registry.options.mayTopple(seat, position));
    // The room may answer a drop by moving the body, while the report of its rest is on the way.
    if (act.type === "rest" && !pushes && epoch >= 0 && epoch < body.roomEpoch) return [];
    if (epoch !== state.tenure || !(owns || knocked)) return refusal(body, seat, act.act, "not-owner");
    const speedMps = act.type === "rest" ? 0 : length(act.motion.velocity);
    const reason =
      this.#fault(player, body, position, speedMps, act.atMs === undefined ? player.sampleMs : atMs, strayM) ??
      (act.type === "rest" ? undefined : this.launchFault(body, seat, act));
    if (reason) return owns ? this.overrule(body, act.act, reason, nowMs) : refusal(body, seat, act.act, reason);
    if (mover?.toucher) body.toucher = mover.toucher;
    if (act.type === "rest" && !owns)
      this.launch(body, seat, { ...act, type: "push", motion: still(act.pose), streamed: true }, atMs, nowMs);
    if (act.type === "rest") return this.rest(body, act, atMs);
    this.launch(body, seat, act, atMs, nowMs);
    return [{ type: act.type, body, seat, ...(act.untracked && { untracked: true }) }];
  }

  /** Keeps a sample that the body's owner has streamed in the current epoch, or returns what is wrong with it. */
  sample(player: Witness, body: Body, sample: BodySample, atMs: number): RefusalReason | undefined {
    const { position } = sample.pose;
    const reason = this.#fault(player, body, position, length(sample.velocity), atMs);
    if (reason) return reason;
    body.sample = sample;
    body.sampleMs = atMs;
    body.last = { position, atMs };
    leaveTrail(body, position);
    return undefined;
  }

  /** Refuses what the owner reported. The owner's client has moved on, so the body falls or returns home. */
  overrule(body: Body, act: number | undefined, reason: RefusalReason, nowMs: number): Verdict[] {
    const { owner: seat, mode } = body.state;
    const refused = refusal(body, seat, act, reason);
    if (reason !== "outside-world") {
      letFall(body, seat, this.registry.platforms, nowMs);
      return refused;
    }
    place(body, body.home);
    // A flight that leaves the world is nobody's fault, so it is not refused.
    return [...(mode === "flight" ? [] : refused), { type: "return", body, seat }];
  }

  launch(
    body: Body,
    seat: number,
    { type, motion, act, streamed, leg }: Launch | Strike,
    atMs: number,
    nowMs: number,
  ): void {
    // Pushes come in crowds, and only their owner needs their spin.
    const shared = type === "push" && streamed ? { ...motion, spin: ZERO } : motion;
    beginEpoch(body, shared, { mode: "flight", owner: seat, by: seat, act, atMs, streamed, struck: type === "strike" });
    if (leg !== undefined && !streamed && !body.state.joint) publish(body, parseLeg(leg)!, leg, nowMs);
    this.registry.active.add(body);
    if (type === "release" && !body.state.joint) body.thrower = seat;
  }

  /** What is wrong, if anything, with the first leg that comes with a launch. */
  launchFault({ state }: Body, seat: number, launch: Pick<Launch, "motion" | "leg">): RefusalReason | undefined {
    if (launch.leg === undefined) return undefined;
    const leg = parseLeg(launch.leg);
    if (!leg) return "malformed";
    return withinBudget(this.registry.active, seat) ? legFault(new Path(launch.motion), leg, state, 0) : "implausible";
  }

  /** Adds a leg to a flight. One that crossed a hand-over or another owner's leg is dropped without a refusal. */
  extend(body: Body, seat: number, { act, leg: text }: Extend, epoch: number, nowMs: number): Verdict[] {
    const { state, flight } = body;
    if (state.mode !== "flight" || epoch !== state.tenure || flight?.epoch !== epoch || flight.path.ended) return [];
    // A launcher who was silent may have lost the flight, and their late legs are as good as anyone's.
    if (seat !== state.owner && seat !== state.by) return [];
    if (text === undefined || !withinBudget(this.registry.active, seat)) {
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
    const outside = (flightS: number): boolean => !inside(this.registry.options.bounds, path.at(flightS).position);
    if (outside(sinceS - OUTSIDE_S) && outside(sinceS)) return this.overrule(body, act, "outside-world", nowMs);
    publish(body, leg!, text, nowMs);
    return [{ type: "extend", body, seat }];
  }

  rest(body: Body, { pose, aboard }: Pick<Rest, "pose" | "aboard">, atMs: number): Verdict[] {
    const { state } = body;
    const seat = state.owner;
    unpublish(body);
    setMotion(state, still(pose));
    state.mode = "rest";
    state.owner = 0;
    state.atMs = atMs;
    state.socket = "";
    body.tended = undefined;
    body.last = { position: pose.position, atMs };
    if (aboard) stowReported(body, this.registry.platforms.get(aboard.platform), aboard.pose);
    return [...(body.thrower ? miss(body) : []), { type: "rest", body, seat }];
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
    if (!inside(this.registry.options.bounds, position)) return "outside-world";
    if (speedMps > body.state.maxSpeedMps + ROUNDING) return "too-fast";
    // A joint keeps the body wherever the hand is, and only its value is taken from the report.
    if (body.state.joint) return undefined;
    const sound =
      body.state.mode === "held" ? inHand(body, position, player) : couldReach(body, position, atMs, strayM);
    return sound ? undefined : "implausible";
  }
}

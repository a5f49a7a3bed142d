import type { Input } from "colyseus-lagroom/client";
import { type Bot, Figure, FRAME_MS, type Intent, Senses } from "colyseus-lagroom/loadtest";
import { clamp, distance, type Random, vec, type Vec3 } from "colyseus-lagroom/schema";
import { bodyIn, type WorkshopView } from "./client.ts";
import { BALL, batOf, rivalOf, sideOf, standOf } from "./rules/layout.ts";
import { type Course, Reading } from "./rules/reading.ts";
import { aimOf, Arm, readyOf, serveOf, type Shot } from "./rules/stroke.ts";

/** `errorM` is the SD of a shot's length, and twice that of its width. The first level is the usual one. */
export const SKILLS = {
  casual: { reactionMs: 150, armMps: 2.5, errorM: 0.3, flightS: 0.62 },
  beginner: { reactionMs: 200, armMps: 1.8, errorM: 0.45, flightS: 0.7 },
  expert: { reactionMs: 110, armMps: 3.5, errorM: 0.18, flightS: 0.52 },
};
export type Skill = (typeof SKILLS)[keyof typeof SKILLS];

/** It serves this long after it sees that it may. */
const SERVE_AFTER_MS = 700;

/** Picks up its bat, and plays table tennis from what it is shown. It leaves the other toys to people. */
export class TennisBot implements Bot<WorkshopView> {
  readonly #senses: Senses<WorkshopView>;
  #figure: Figure | undefined;
  #reading: Reading | undefined;
  #arm: Arm | undefined;
  #serve: Course | undefined;
  /** The next shot, and the swing after which it was chosen. */
  #next: { shot: Shot; swungMs: number } | undefined;
  #frames = 0;

  constructor(
    readonly random: Random,
    readonly skill: Skill,
  ) {
    this.#senses = new Senses(skill.reactionMs);
  }

  act(view: WorkshopView): Input {
    const figure = (this.#figure ??= new Figure(standOf(view.seat), this.random));
    const seen = this.#senses.see(view);
    const holding = bodyIn(view, batOf(view.seat))?.holder === view.seat;
    if (!holding) this.#arm = undefined;
    const { grip, ...intent } = holding ? this.#play(figure, seen, view.nowMs + FRAME_MS) : this.#pickUp(figure, seen);
    const { head, left, right } = figure.step(intent);
    return { head, left: { pose: left }, right: { pose: right, grip } };
  }

  #pickUp(figure: Figure, seen: WorkshopView): Intent & { grip: boolean } {
    const bat = bodyIn(seen, batOf(seen.seat));
    if (bat?.mode !== "rest") return { grip: false };
    const { position } = bat.pose;
    // A hand that closes on nothing opens and tries again.
    const grip = distance(figure.handAt("right"), position) < 0.1 && this.#frames++ % 24 < 16;
    return { walkTo: vec(0, 0, 1.7 * sideOf(seen.seat)), lookAt: position, right: bat.pose, grip };
  }

  #play(figure: Figure, seen: WorkshopView, nowMs: number): Intent & { grip: boolean } {
    const { seat } = seen;
    const ball = bodyIn(seen, BALL.id)!.pose.position;
    const hand = { ...bodyIn(seen, batOf(seat))!.pose, position: figure.handAt("right") };
    const arm = (this.#arm ??= new Arm(seat, hand, this.skill.armMps));
    const coming = (this.#reading ??= new Reading(seat)).see(seen.nowMs, ball);
    const meeting = this.#serveAt(seen, nowMs) ?? (seen.stage === "point" ? undefined : coming);
    if (this.#next?.swungMs !== arm.swungMs) this.#next = { shot: this.#choose(seat), swungMs: arm.swungMs };
    const right = arm.step(nowMs, readyOf(seat), meeting && { meeting, shot: this.#next.shot });
    const at: Vec3 = meeting?.position ?? readyOf(seat);
    const walkTo = vec(at.x - 0.3 * sideOf(seat), 0, sideOf(seat) * clamp(Math.abs(at.z) + 0.45, 1.6, 2.1));
    const rival = seen.avatars.find((avatar) => avatar.seat === rivalOf(seat))?.head.position;
    const lookAt = seen.stage === "waiting" ? rival : vec(ball.x / 2, 1, 0);
    return { walkTo, lookAt, right: { ...right, exact: true }, grip: true };
  }

  /** Its serve, if that is due. One that has missed the ball is tried again. */
  #serveAt({ stage, server, seat, bodies }: WorkshopView, nowMs: number): Course | undefined {
    const hanging = bodies.some(({ id, mode }) => id === BALL.id && mode === "rest");
    const due = stage === "serve" && server === seat && hanging;
    if (!due || nowMs > (this.#serve?.atMs ?? Infinity) + SERVE_AFTER_MS) return (this.#serve = undefined);
    return (this.#serve ??= serveOf(seat, nowMs + SERVE_AFTER_MS));
  }

  #choose(seat: number): Shot {
    const { random, skill } = this;
    const error = vec(random.normal(skill.errorM / 2), 0, random.normal(skill.errorM));
    return { aim: aimOf(seat, random.uniform(-0.75, 0.75)), flightS: skill.flightS, error };
  }
}

// A bot with a bat in its right hand, and the ball in its left if it serves. It goes by what it is shown.
import type { GameView, Input } from "../../client/net/index.ts";
import type { Random } from "../../core/random.ts";
import { type Bot, FRAME_MS, Senses } from "../../gamekit/bots/bot.ts";
import { estimate, WATCH_MS } from "../../gamekit/bots/catch.ts";
import { Figure, Mover } from "../../gamekit/bots/figure.ts";
import { swing } from "../../gamekit/bots/swing.ts";
import { compose, facing, fromTurn, IDENTITY, multiply, type Pose, rotate } from "../../schema/pose.ts";
import { add, addScaled, dot, GRAVITY, lerp, normalize, scale, sub, vec, type Vec3 } from "../../schema/vector.ts";

export const BALL_RADIUS_M = 0.02;
export const BAT_THICKNESS_M = 0.02;
/** The ball's centre is this far from the bat's when they touch. */
export const TOUCH_M = BALL_RADIUS_M + BAT_THICKNESS_M / 2;
export const RESTITUTION = 0.85;
/** The share of its level speed that a solid ball without spin keeps in a bounce. */
const ROLLING = 5 / 7;
const LEAST_FRAMES = 4;
/** It is too late to change a stroke this long before it lands. */
const COMMITTED_MS = 45;
const RECOVERY_MS = 500;

export interface Stroke {
  /** Where the bat faces and moves as it meets the ball. */
  normal: Vec3;
  speedMps: number;
}

export interface BatterOptions {
  /** Where the bat waits. It meets the ball at this z. */
  ready: Vec3;
  /** Level, along z, towards the other player. */
  ahead: Vec3;
  /** From the hand to the middle of the blade. */
  handleM: number;
  /** The swing turns the bat about a hand that stays still. Default: the hand carries it straight. */
  wrist?: boolean;
  /** The SD of where it puts the bat, sideways and in height. Default 0. */
  errorM?: number;
  /** The height of a table on which it expects the ball to bounce once. */
  tableM?: number;
  stroke(position: Vec3, velocity: Vec3): Stroke;
}

type Plan = Stroke & { timeMs: number; position: Vec3 };

export class Batter implements Bot {
  /** Closes both hands. */
  grip = false;
  /** It swings at the ball only while this is set. */
  playing = false;
  /** Opens the left hand, and launches what it holds at this velocity. */
  serve: Vec3 | undefined;
  readonly figure: Figure;
  readonly #senses = new Senses(undefined, WATCH_MS);
  readonly #blade: Mover;
  #normal: Vec3;
  #swungM = 0;
  #plan: Plan | undefined;
  #error = vec(0, 0, 0);
  #strokes = 0;

  constructor(
    readonly options: BatterOptions,
    readonly random: Random,
  ) {
    const { ready, ahead, handleM } = options;
    const rotation = facing(ahead);
    const position = add({ ...ready, y: 0 }, rotate(rotation, vec(-handleM - 0.3, 0, 0.35)));
    this.figure = new Figure({ position, rotation }, random.fork("figure"));
    this.#blade = new Mover(ready, 3.5, 0.05);
    this.#normal = ahead;
    this.#slip();
  }

  /** Where to put the bat for it to pick up. */
  get rack(): Pose {
    return { position: this.options.ready, rotation: facing(this.options.ahead) };
  }

  act(view: GameView): Input {
    const { ready, ahead, handleM, wrist } = this.options;
    const nowMs = view.nowMs + FRAME_MS;
    this.#senses.see(view);
    if (this.#plan && nowMs > this.#plan.timeMs + RECOVERY_MS) this.#slip();
    if (this.playing && nowMs < (this.#plan?.timeMs ?? Infinity) - COMMITTED_MS)
      this.#plan = this.#foresee(nowMs) ?? this.#plan;
    const plan = this.#plan;
    this.#normal = normalize(lerp(this.#normal, plan?.normal ?? ahead, 0.4));
    const centre = this.#blade.step(plan ? addScaled(add(plan.position, this.#error), plan.normal, -TOUCH_M) : ready);
    this.#swungM = swing(this.#swungM, nowMs, plan);
    const rotation = facing(this.#normal);
    const hand = compose({ position: centre, rotation }, { position: vec(-handleM, 0, 0), rotation: IDENTITY });
    const right = wrist
      ? { ...hand, rotation: multiply(rotation, fromTurn(vec(0, this.#swungM / handleM, 0))) }
      : { ...hand, position: addScaled(hand.position, this.#normal, this.#swungM) };
    const poses = this.figure.step({ right: { ...right, exact: true } });
    return {
      head: poses.head,
      left: { pose: poses.left, grip: this.grip && !this.serve, velocity: this.serve },
      right: { pose: poses.right, grip: this.grip },
    };
  }

  /** Starts on the next stroke, with a new slip of the hand. */
  #slip(): void {
    const [random, errorM] = [this.random.fork(this.#strokes++), this.options.errorM ?? 0];
    this.#error = vec(random.normal(errorM), random.normal(errorM), 0);
    this.#plan = undefined;
  }

  /** Where and when the ball will be met, from what has been seen since it last bounced or turned. */
  #foresee(nowMs: number): Plan | undefined {
    const { ready, ahead, tableM, stroke } = this.options;
    const seen = this.#senses.recent();
    const ball = seen.at(-1)!.bodies[0];
    if (!ball || ball.mode === "held") return undefined;
    const aheadM = (position: Vec3): number => dot(sub(position, ready), ahead);
    if (ball.mode === "rest") {
      const { position } = ball.pose;
      if (this.#plan || Math.abs(aheadM(position)) > 0.1) return undefined;
      return { timeMs: nowMs + this.random.uniform(400, 450), position, ...stroke(position, vec(0, 0, 0)) };
    }
    const at = (i: number): Vec3 => seen[Math.max(0, i)]!.bodies[0]!.pose.position;
    const turn = seen.findLastIndex(
      ({ bodies }, i) =>
        bodies[0]?.mode !== "flight" ||
        (i > 0 && aheadM(at(i)) >= aheadM(at(i - 1))) ||
        (at(i).y > at(i - 1).y && at(i - 1).y < at(i - 2).y),
    );
    const sightings = seen.map(({ nowMs: timeMs }, i) => ({ timeMs, position: at(i) })).slice(turn + 1);
    if (sightings.length < LEAST_FRAMES) return undefined;
    const path = estimate(sightings);
    let { timeMs } = sightings.at(-1)!;
    let [position, velocity] = [path(timeMs), scale(sub(path(timeMs + 0.5), path(timeMs - 0.5)), 1000)];
    for (; aheadM(position) > 0; timeMs++) {
      if (position.y < 0.3 || timeMs > nowMs + 2000) return undefined;
      if (tableM && velocity.y < 0 && position.y < tableM + BALL_RADIUS_M && aheadM(position) > 0.5)
        velocity = vec(ROLLING * velocity.x, -RESTITUTION * velocity.y, ROLLING * velocity.z);
      position = addScaled(position, velocity, 0.001);
      velocity = addScaled(velocity, GRAVITY, 0.001);
    }
    return { timeMs, position, ...stroke(position, velocity) };
  }
}

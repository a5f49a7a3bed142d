// The arm of a player who has no tracked hand: a bot, or someone with a mouse.
import { clamp, GRAVITY_MPS2, Pose, Quat, vec, Vec3 } from "colyseus-lagroom/schema";
import { BALL, BAT, sideOf, TABLE, teeOf } from "./layout.ts";
import type { Course } from "./reading.ts";

export interface Shot {
  /** Where the ball is to land, and how soon. It takes longer if it would not clear the net. */
  aim: Vec3;
  flightS: number;
  /** By how much the landing misses the aim. Default: not at all. */
  error?: Vec3;
}

/** The bat swings at a steady speed from this long before the ball until this long after it, and nothing changes that. */
const SWING_S = 0.1;
const FOLLOW_S = 0.06;
const WIND_UP_MS = 450;
/** Between swings the bat covers about two thirds of its way in this time. */
const QUICKNESS_S = 0.05;
const CLEARANCE_M = 0.09;
/** Turns a bat so that it faces along -z, with its blade up and to the left of the hand. */
const FOREHAND = Quat.multiply(Quat.fromTurn(vec(0, 0, -0.9)), Quat.fromTurn(vec(0, Math.PI / 2, 0)));

/** A point on the half of the table opposite a seat. `across` runs from -1 to 1, to that seat's right. */
export const aimOf = (seat: number, across: number): Vec3 =>
  vec(0.55 * across * sideOf(seat), TABLE.topM + BALL.radiusM, -0.85 * sideOf(seat));

/** Where the blade waits for the ball. */
export const readyOf = (seat: number, x = 0.2 * sideOf(seat)): Vec3 => vec(x, 1.02, 1.62 * sideOf(seat));

/** The meeting with a ball that hangs for a serve, for a player who decides on it now. */
export const serveOf = (seat: number, nowMs: number): Course => ({
  atMs: nowMs + WIND_UP_MS,
  position: teeOf(seat).position,
  velocity: Vec3.ZERO,
});

const TERMINAL = vec(0, -GRAVITY_MPS2 / BALL.drag, 0);
/** How far drag lets the ball go in a time, for each m/s that it starts with. */
const carryS = (flightS: number): number => (1 - Math.exp(-BALL.drag * flightS)) / BALL.drag;

function launch(from: Vec3, to: Vec3, flightS: number): Vec3 {
  return Vec3.addScaled(TERMINAL, Vec3.addScaled(Vec3.sub(to, from), TERMINAL, -flightS), 1 / carryS(flightS));
}

function clearsNet(from: Vec3, velocity: Vec3): boolean {
  const carriedS = -from.z / velocity.z;
  const netS = -Math.log(1 - BALL.drag * carriedS) / BALL.drag;
  return from.y + (velocity.y - TERMINAL.y) * carriedS + TERMINAL.y * netS > TABLE.topM + TABLE.netM + CLEARANCE_M;
}

/** The way that a blade must face, and its velocity, to play a shot. */
function swingFor({ position, velocity }: Course, { aim, flightS, error = Vec3.ZERO }: Shot) {
  while (flightS < 1 && !clearsNet(position, launch(position, aim, flightS))) flightS += 0.02;
  const leaving = launch(position, Vec3.add(aim, error), flightS);
  const normal = Vec3.normalize(Vec3.sub(leaving, velocity));
  const { restitution } = BALL;
  const speedMps = Vec3.dot(Vec3.addScaled(leaving, velocity, restitution), normal) / (1 + restitution);
  return { normal, velocity: Vec3.scale(normal, speedMps) };
}

/** Moves a bat from frame to frame. */
export class Arm {
  /** The middle of the blade, and the bat's rotation. */
  #blade: Pose;
  #swing: { fromMs: number; from: Vec3; velocity: Vec3 } | undefined;
  #lastMs: number | undefined;
  /** When the last swing met the ball, or was to. */
  swungMs = -Infinity;

  /** Between swings the bat moves at up to `mostMps`. */
  constructor(
    readonly seat: number,
    hand: Pose,
    readonly mostMps: number,
  ) {
    this.#blade = Pose.compose(hand, { position: BAT.blade, rotation: Quat.IDENTITY });
  }

  /** Returns the hand's pose. The blade waits at `ready`, unless it is given a meeting and the shot to play there. */
  step(nowMs: number, ready: Vec3, stroke?: { meeting: Course; shot: Shot }): Pose {
    const stepS = (nowMs - (this.#lastMs ?? nowMs)) / 1000;
    this.#lastMs = nowMs;
    if (this.#swing && nowMs > this.swungMs + 1000 * FOLLOW_S) this.#swing = undefined;
    if (this.#swing) {
      const { fromMs, from, velocity } = this.#swing;
      this.#blade = { ...this.#blade, position: Vec3.addScaled(from, velocity, (nowMs - fromMs) / 1000) };
    } else if (stroke && stroke.meeting.atMs > Math.max(nowMs, this.swungMs + WIND_UP_MS)) {
      const { meeting, shot } = stroke;
      const { normal, velocity } = swingFor(meeting, shot);
      const touch = Vec3.addScaled(meeting.position, normal, -BALL.radiusM - BAT.thickM / 2);
      const leftS = (meeting.atMs - nowMs) / 1000;
      this.#approach(Vec3.addScaled(touch, velocity, -Math.min(SWING_S, leftS)), normal, stepS);
      if (leftS <= SWING_S) {
        this.#swing = { fromMs: nowMs, from: this.#blade.position, velocity };
        this.swungMs = meeting.atMs;
      }
    } else this.#approach(ready, vec(0, 0.2, -sideOf(this.seat)), stepS);
    return Pose.compose(this.#blade, { position: Vec3.scale(BAT.blade, -1), rotation: Quat.IDENTITY });
  }

  #approach(goal: Vec3, normal: Vec3, stepS: number): void {
    const { position, rotation } = this.#blade;
    const share = clamp(stepS / QUICKNESS_S, 0, 1);
    this.#blade = {
      position: Vec3.add(position, Vec3.limit(Vec3.scale(Vec3.sub(goal, position), share), this.mostMps * stepS)),
      rotation: Quat.slerp(rotation, Quat.multiply(Quat.facing(normal), FOREHAND), share),
    };
  }
}

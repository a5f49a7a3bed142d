import { clamp, type Pose, vec, Vec3 } from "colyseus-lagroom/schema";
import { bodyIn, type WorkshopView } from "../client.ts";
import { BALL, batOf, sideOf } from "../rules/layout.ts";
import { type Course, Reading } from "../rules/reading.ts";
import { aimOf, Arm, readyOf, serveOf } from "../rules/stroke.ts";

/** The bat plays a ball that comes this near the pointer, to either side. */
const COVER_M = 0.3;
const WIDEST_M = 1.4;
const ARM_MPS = 6;
const FLIGHT_S = { easy: 0.62, hard: 0.42 };
/** A hard shot from the very edge of the bat's cover goes this much too far. */
const OVERHIT_M = 0.9;
/** A finger presses all the time that it points, so its press cannot ask for a hard shot. */
const FINGERS = matchMedia("(pointer: coarse)").matches;

export function batHint({ stage, server, seat }: WorkshopView): string {
  const serving = stage === "serve" && server === seat;
  if (FINGERS) return serving ? "Tap to serve" : "Drag the bat sideways into the ball's way";
  if (serving) return "Click to serve  ·  G to put the bat down";
  return `Move the bat sideways into the ball's way  ·  ${stage === "rally" ? "Hold click to hit hard" : "G to put it down"}`;
}

/**
 * Table tennis with a mouse or a finger. The pointer puts the bat in the ball's way, and the arm times the stroke. A
 * ball that is met to the left of the pointer goes to the left.
 */
export class PointerBat {
  readonly #reading: Reading;
  readonly #arm: Arm;
  #serve: Course | undefined;
  /** The press that picked the bat up serves nothing. */
  #pressed = true;

  constructor(view: WorkshopView) {
    this.#reading = new Reading(view.seat);
    this.#arm = new Arm(view.seat, bodyIn(view, batOf(view.seat))!.pose, ARM_MPS);
  }

  hand(view: WorkshopView, pointer: { origin: Vec3; direction: Vec3 }, pressed: boolean, stepS: number): Pose {
    const { seat, stage } = view;
    const nowMs = view.nowMs + 1000 * stepS;
    const coming = this.#reading.see(view.nowMs, bodyIn(view, BALL.id)!.pose.position);
    const { origin, direction } = pointer;
    const pointed = Vec3.addScaled(origin, direction, (readyOf(seat).z - origin.z) / direction.z);
    const ready = readyOf(seat, clamp(pointed.x, -WIDEST_M, WIDEST_M));

    if (nowMs > (this.#serve?.atMs ?? 0)) this.#serve = undefined;
    if (pressed && !this.#pressed && stage === "serve" && view.server === seat) this.#serve ??= serveOf(seat, nowMs);
    this.#pressed = pressed;
    if (this.#serve) {
      const shot = { aim: aimOf(seat, clamp(2 * ready.x * sideOf(seat), -1, 1)), flightS: FLIGHT_S.easy };
      return this.#arm.step(nowMs, ready, { meeting: this.#serve, shot });
    }
    const across = coming ? ((coming.position.x - ready.x) * sideOf(seat)) / COVER_M : Infinity;
    if (!coming || Math.abs(across) > 1 || stage === "point") return this.#arm.step(nowMs, ready);
    const hard = pressed && !FINGERS;
    const error = vec(0, 0, hard ? -sideOf(seat) * OVERHIT_M * across ** 2 : 0);
    const shot = { aim: aimOf(seat, across), flightS: FLIGHT_S[hard ? "hard" : "easy"], error };
    return this.#arm.step(nowMs, ready, { meeting: coming, shot });
  }
}

import type { Camera } from "three";
import { blendPoses, compose, facing, forward, fromTurn, multiply, type Pose, relative } from "../../../schema/pose.ts";
import {
  addScaled,
  clamp,
  distance,
  dot,
  flat,
  flatDistance,
  limit,
  normalize,
  scale,
  sub,
  vec,
  type Vec3,
  ZERO,
} from "../../../schema/vector.ts";
import type { BodyView, GameView, HandInput, Input } from "../../net/view.ts";
import type { HandsControls } from "../scenes/scene.ts";
import { easing } from "../kit/motion.ts";
import { preferences } from "../preferences.ts";
import { Arc, lobVelocity } from "./arc.ts";
import { EYES_M, oneHanded, type ScreenPlayer, sideOf, WAIT_HINT } from "./player.ts";
import type { Screen } from "./screen.ts";
import { touchButton, touchStick } from "./touch.ts";
import { Walker } from "./walker.ts";

/** How far to the side of the head a hand can reach, and above it. */
const ARM_M = 0.95;
const OVERHEAD_M = 0.7;
/** A click keeps the hand trying for this long, so it need not be timed. */
const TRYING_S = 0.8;
/** Only a hand that has just closed takes hold, so one that closed on nothing opens again. */
const CLOSED_S = 0.045;
/** The press that caught something does not use it, unless it goes on for longer than this. */
const CAUGHT_S = 0.4;
const CHEST_M = 1.3;
const FREE_THROW_M = 4;
const SNAP_TO_PLAYER = Math.cos(0.4);
const SNAP_TO_FOCUS = Math.cos(0.22);
/** A turn of the wrist as it lets go, which sets the body spinning. */
const FLICK_RPS = 4;

/** The point from `foot` up to `heightM` above it that a line of sight passes nearest. */
function nearestUp(foot: Vec3, heightM: number, eye: Vec3, sight: Vec3): Vec3 {
  return {
    ...foot,
    y: clamp(eye.y + (sight.y * flatDistance(foot, eye)) / Math.hypot(sight.x, sight.z), foot.y, foot.y + heightM),
  };
}

/** Grabbing, throwing and catching with a pointer. */
export class ScreenHands implements ScreenPlayer<HandsControls> {
  readonly aids = new Arc();
  readonly widgets: HTMLElement[];
  hint = "";
  #walker: Walker | undefined;
  /** In the stance's frame. */
  #hand: Pose | undefined;
  #tryingS = 0;
  #closedS = 0;
  #heldS = 0;
  #aim: Vec3 | undefined;
  #seen: { body: BodyView; nowMs: number } | undefined;

  constructor(
    readonly screen: Screen,
    readonly camera: Camera,
  ) {
    this.widgets = [touchStick(screen, "Walk and turn"), touchButton(screen, "Throw", "second")];
  }

  recentre(): void {
    this.#walker = undefined;
  }

  input(controls: HandsControls, view: GameView, stand: Pose, stepS: number): Input {
    const walker = (this.#walker ??= new Walker(stand));
    const held = view.bodies.some(({ holder }) => holder === view.seat);
    const hand = held ? this.#hold(walker, controls, view, stepS) : this.#fetch(walker, controls, view, stepS);
    return oneHanded(walker.stance, walker.head, hand);
  }

  #hold(walker: Walker, controls: HandsControls, view: GameView, stepS: number): HandInput {
    const { screen } = this;
    const { floor, focus, use, useOn } = controls;
    this.#tryingS = 0;
    this.#heldS += stepS;
    const trigger = screen.held("use") && this.#heldS > CAUGHT_S;
    const eye = walker.head.position;
    const ahead = focus ? normalize(sub(focus, eye)) : forward(walker.head.rotation);
    const pointed: Vec3 = screen.pointing ? screen.ray(this.camera).direction : ahead;
    const lined = (point: Vec3): number => dot(pointed, normalize(sub(point, eye)));
    const spot = addScaled(eye, pointed, Math.min(FREE_THROW_M, pointed.y < 0 ? EYES_M / -pointed.y : Infinity));
    const [receiver] = view.avatars
      .filter(({ seat }) => seat !== view.seat)
      .map(({ head }) => ({ ...head.position, y: CHEST_M }))
      .filter((chest) => lined(chest) > SNAP_TO_PLAYER)
      .sort((a, b) => lined(b) - lined(a));

    const focused =
      focus && lined(nearestUp(focus, useOn?.heightM ?? 0, eye, pointed)) > SNAP_TO_FOCUS ? focus : undefined;
    const approaching = trigger && focused && useOn && flatDistance(focused, eye) > useOn.withinM;
    walker.step(screen, floor, stepS, focus, approaching ? focused : undefined);

    const aimed = this.#aim;
    this.#aim = screen.tapped("second") || (aimed && screen.held("second")) ? (receiver ?? spot) : undefined;
    const target = this.#aim ?? aimed ?? focused ?? spot;
    const { position } = this.#ready(walker, this.#aim ? 0.48 : 0.6);
    const pose = this.#move(walker, { position, rotation: facing(sub(target, position)) }, easing(14, stepS));
    const [press, second] = screen.touch ? ["the scene", "Throw"] : ["click", "Space"];
    if (this.#aim) this.hint = "Let go to throw";
    else if (useOn && !focused) this.hint = `${screen.touch ? "Hold a finger on" : "Point at"} ${useOn.name} to ${use}`;
    else this.hint = `Hold ${press} to ${use}  ·  Hold ${second} to aim a throw`;
    if (this.#aim) this.aids.draw(pose.position, this.#aim, view.nowMs);
    // A window that loses the focus lets go of its keys, and that is no throw.
    if (this.#aim || !aimed || !document.hasFocus()) return { pose, grip: true, trigger };
    const rotation = multiply(pose.rotation, fromTurn(vec(-FLICK_RPS * stepS, 0, 0)));
    return { pose: { ...pose, rotation }, velocity: lobVelocity(pose.position, aimed) };
  }

  #fetch(walker: Walker, { floor, focus }: HandsControls, view: GameView, stepS: number): HandInput {
    const { screen } = this;
    const feet = walker.stance.position;
    const gapM = ({ pose }: BodyView): number => flatDistance(pose.position, feet);
    const [body] = view.bodies.filter(({ holder }) => holder === 0).sort((a, b) => gapM(a) - gapM(b));
    const velocity = this.#velocityOf(body, view.nowMs);
    const flying = body?.mode === "flight" && body.pose.position.y > 0.35;
    const near = body !== undefined && gapM(body) <= ARM_M && body.pose.position.y <= EYES_M + OVERHEAD_M;
    [this.#heldS, this.#aim] = [0, undefined];
    this.#tryingS = screen.held("use") || screen.held("second") ? TRYING_S : this.#tryingS - stepS;
    const early = view.phase === "countdown";
    const trying = this.#tryingS > 0 && !early;
    const goal = trying && body && !flying && !near ? body.pose.position : undefined;
    walker.step(screen, floor, stepS, flying && gapM(body) < 1.5 ? undefined : focus, goal);

    const press = screen.touch ? "Hold the scene" : "Hold click";
    if (early) this.hint = WAIT_HINT;
    else this.hint = body && !flying ? `${press} to ${near ? "pick it up" : "fetch it"}` : `${press} to catch`;
    const ready = this.#ready(walker, trying ? 0.62 : 0.5);
    const taking = trying && near && this.#closedS < CLOSED_S;
    this.#closedS = taking ? this.#closedS + stepS : 0;
    if (!trying || !body || gapM(body) > 2.5 * ARM_M) return { pose: this.#move(walker, ready, easing(10, stepS)) };
    // The body moves once more before the grip is tested.
    const next = addScaled(body.pose.position, velocity, stepS);
    const position = near ? next : addScaled(ready.position, limit(sub(next, ready.position), 0.35), 1);
    const reach = { position, rotation: facing(flat(sub(position, feet))) };
    return { pose: this.#move(walker, reach, near ? 1 : easing(16, stepS)), grip: taking };
  }

  #velocityOf(body: BodyView | undefined, nowMs: number): Vec3 {
    const seen = this.#seen;
    this.#seen = body && { body, nowMs };
    if (!body || seen?.body.id !== body.id || nowMs <= seen.nowMs) return ZERO;
    const { position } = body.pose;
    // A netcode that draws each update as it comes makes steps that are no guide to the next one.
    const jumped = distance(position, seen.body.pose.position) > 0.5;
    return jumped ? ZERO : limit(scale(sub(position, seen.body.pose.position), 1000 / (nowMs - seen.nowMs)), 8);
  }

  /** Low in the view, on the dominant side. */
  #ready({ stance }: Walker, aheadM: number): Pose {
    const position = vec(0.26 * sideOf(preferences.hand), 1.3, -aheadM);
    return compose(stance, { position, rotation: fromTurn(vec(0.3, 0, 0)) });
  }

  #move({ stance }: Walker, goal: Pose, share: number): Pose {
    const local = relative(stance, goal);
    this.#hand = blendPoses(this.#hand ?? local, local, share);
    return compose(stance, this.#hand);
  }
}

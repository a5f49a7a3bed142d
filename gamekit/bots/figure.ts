import type { Input } from "../../client/net/view.ts";
import type { Random } from "../../core/random.ts";
import { handWithTip } from "../stylus.ts";
import {
  compose,
  facing,
  forward,
  fromTurn,
  IDENTITY,
  multiply,
  type Pose,
  type Quat,
  turnBetween,
} from "../../schema/pose.ts";
import { type Hand } from "../../schema/tracks.ts";
import {
  add,
  addScaled,
  clamp,
  flat,
  flatDistance,
  length,
  lerp,
  limit,
  normalize,
  scale,
  sub,
  vec,
  type Vec3,
  ZERO,
} from "../../schema/vector.ts";
import { FRAME_S } from "./bot.ts";

export const EYES_M = 1.62;
const SHOULDER_DROP_M = 0.22;
const ARM_M = 0.8;
export const WALK_MPS = 1.4;
/** The feet slow down once their goal is this near in time. */
export const STRIDE_S = 0.25;
const HAND_MPS = 3.5;
const TURN_RPS = 5;
/** A tracker's noise: the SD on each axis. */
const NOISE_M = 0.0003;
const NOISE_RAD = (0.04 * Math.PI) / 180;
/** A figure sways by this much, since a person never stands quite still. */
const SWAY_M = 0.003;
const SWAY_RAD = 0.008;

/** A point that moves to its goal as a limb does: it speeds up, slows down, and has a top speed. */
export class Mover {
  velocity = ZERO;

  /** `quicknessS` is about a third of the time that a short move takes. */
  constructor(
    public position: Vec3,
    readonly mostMps: number,
    readonly quicknessS: number,
  ) {}

  step(goal: Vec3): Vec3 {
    const wanted = limit(scale(sub(goal, this.position), 1 / this.quicknessS), this.mostMps);
    this.velocity = lerp(this.velocity, wanted, Math.min(1, (3 * FRAME_S) / this.quicknessS));
    return (this.position = addScaled(this.position, this.velocity, FRAME_S));
  }
}

/** What a tracker reports of a head or a hand: the pose, with a slow sway and the tracker's own noise. */
class Tracker {
  readonly #waves: { phase: number; step: number }[];

  constructor(readonly random: Random) {
    this.#waves = Array.from({ length: 6 }, () => ({
      phase: random.uniform(0, 7),
      step: random.uniform(1, 6) * FRAME_S,
    }));
  }

  report({ position, rotation }: Pose): Pose {
    const shift = this.#wobble(0, SWAY_M, NOISE_M);
    const turn = this.#wobble(3, SWAY_RAD, NOISE_RAD);
    return { position: add(position, shift), rotation: multiply(fromTurn(turn), rotation) };
  }

  /** Moves three waves on, from the `first`. */
  #wobble(first: number, sway: number, noise: number): Vec3 {
    return vec(this.#wave(first, sway, noise), this.#wave(first + 1, sway, noise), this.#wave(first + 2, sway, noise));
  }

  #wave(index: number, sway: number, noise: number): number {
    const wave = this.#waves[index]!;
    return sway * Math.sin((wave.phase += wave.step)) + this.random.normal(noise);
  }
}

function turnTowards(from: Quat, to: Quat): Quat {
  return multiply(fromTurn(limit(scale(turnBetween(from, to), FRAME_S / 0.1), TURN_RPS * FRAME_S)), from);
}

/** What a bot wants of its body in one frame. Whatever is left out relaxes. */
export interface Intent {
  walkTo?: Vec3;
  lookAt?: Vec3;
  /** A hand moves towards its pose within its limits, or with `exact` follows a practised movement as given. */
  left?: Pose & { exact?: boolean };
  right?: Pose & { exact?: boolean };
}

/** A bot's body: it walks, crouches, turns and reaches at a person's speeds, on a level floor at the height of its `start`. */
export class Figure {
  readonly #feet: Mover;
  readonly #hands: Record<Hand, { mover: Mover; rotation: Quat; tracker: Tracker }>;
  readonly #headTracker: Tracker;
  #gaze: Quat;
  #eyesM = EYES_M;

  constructor(start: Pose, random: Random, feetMps = WALK_MPS) {
    this.#feet = new Mover(start.position, feetMps, STRIDE_S);
    this.#gaze = start.rotation;
    this.#headTracker = new Tracker(random.fork("head"));
    const hand = (side: Hand): { mover: Mover; rotation: Quat; tracker: Tracker } => ({
      // A runner carries their hands along.
      mover: new Mover(this.relaxed(side).position, HAND_MPS + Math.max(0, feetMps - WALK_MPS), 0.07),
      rotation: start.rotation,
      tracker: new Tracker(random.fork(side)),
    });
    this.#hands = { left: hand("left"), right: hand("right") };
  }

  /** On the floor below the head, facing where the gaze does. */
  get stance(): Pose {
    return { position: this.#feet.position, rotation: facing(flat(forward(this.#gaze))) };
  }

  handAt(hand: Hand): Vec3 {
    return this.#hands[hand].mover.position;
  }

  relaxed(hand: Hand): Pose {
    return compose(this.stance, {
      position: vec(hand === "left" ? -0.24 : 0.24, 1.05, -0.25),
      rotation: IDENTITY,
    });
  }

  /** Walks up to a place, and puts a hand there once it is near enough. */
  reachFor(position: Vec3, hand: Hand = "right"): Intent {
    const feet = this.#feet.position;
    const towards = normalize(flat(sub(position, feet)));
    const gapM = flatDistance(feet, position);
    return {
      walkTo: gapM > 0.55 ? addScaled(position, towards, -0.4) : undefined,
      lookAt: position,
      [hand]: gapM < 1 ? { position, rotation: facing(towards) } : undefined,
    };
  }

  /** Moves for one frame, and returns what the trackers report. */
  step(intent: Intent): Record<"head" | Hand, Pose> {
    const floorM = this.#feet.position.y;
    const { x, z } = intent.walkTo ?? this.#feet.position;
    const feet = this.#feet.step(vec(x, floorM, z));
    const lowestM = Math.min(intent.left?.position.y ?? Infinity, intent.right?.position.y ?? Infinity) - floorM;
    this.#eyesM += clamp(Math.min(EYES_M, lowestM + 0.8) - this.#eyesM, -WALK_MPS * FRAME_S, WALK_MPS * FRAME_S);
    const eyes = vec(feet.x, floorM + this.#eyesM, feet.z);
    if (intent.lookAt && length(flat(sub(intent.lookAt, eyes))) > 0.1)
      this.#gaze = turnTowards(this.#gaze, facing(sub(intent.lookAt, eyes)));
    const shoulders = vec(feet.x, eyes.y - SHOULDER_DROP_M, feet.z);
    const move = (side: Hand): Pose => {
      const hand = this.#hands[side];
      const { position, rotation, exact }: Pose & { exact?: boolean } = intent[side] ?? this.relaxed(side);
      if (exact) hand.mover.position = position;
      else hand.mover.step(add(shoulders, limit(sub(position, shoulders), ARM_M)));
      hand.rotation = exact ? rotation : turnTowards(hand.rotation, rotation);
      return hand.tracker.report({ position: hand.mover.position, rotation: hand.rotation });
    };
    return {
      head: this.#headTracker.report({ position: eyes, rotation: this.#gaze }),
      left: move("left"),
      right: move("right"),
    };
  }

  /** Moves for one frame, and returns the input of a player whose right hand presses these buttons. */
  input(action: Intent & { grip?: boolean; trigger?: boolean }): Input {
    const { head, left, right } = this.step(action);
    return { head, left: { pose: left }, right: { pose: right, grip: action.grip, trigger: action.trigger } };
  }

  /** Moves for one frame with a stylus in the right hand, whose tip goes exactly where it is put. */
  stepWithStylus(tip: Vec3, rotation: Quat, intent: Omit<Intent, "right">): Input {
    const hand = Object.assign(handWithTip(tip, rotation), { exact: true });
    const { head, left, right } = this.step(Object.assign({}, intent, { right: hand }));
    return { head, left: { pose: left }, right: { pose: right } };
  }
}

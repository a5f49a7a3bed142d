// Models of two people who need each other. They know neither the netcode nor the link, and have neither of the ring
// bot's fitted penalties. Every force is given as the stretch of the hand's spring, so one model fits any body.
import type { Random } from "../../core/random.ts";
import { FRAME_S } from "../../gamekit/bots/bot.ts";
import { addScaled, clamp, dot, limit, normalize, scale, sub, UP, vec, type Vec3, ZERO } from "../../schema/vector.ts";
import type { Cargo } from "./cargo.ts";

/** What a holder has taken in, a reaction time late. */
export interface Sensed {
  centre: Vec3;
  /** The force beyond their own press and their half of the weight. */
  pull: Vec3;
}

export interface Partner {
  /** The velocity that they want for the hand, `sinceS` after the body was lifted. */
  intend(sensed: Sensed, sinceS: number): Vec3;
  /** The arm does not give way. */
  braced?: boolean;
}

// These three are the ring bot's. A pull above `STRAIN_M` moves the arm before its owner can react.
const STRAIN_M = 0.013;
const GIVE_PER_S = 10;
const YIELD_PER_S = 0.8;

export const armGive = (pull: Vec3): Vec3 => limit(scale(sub(pull, limit(pull, STRAIN_M)), GIVE_PER_S), 0.5);

/** Goes the way that they want at their pace, and more slowly the more they are held back. */
function pressOn(way: Vec3, paceMps: number, pull: Vec3): Vec3 {
  const eagerness = clamp(1 + dot(pull, normalize(way)) / (2 * STRAIN_M), 0, 1);
  return addScaled(scale(pull, YIELD_PER_S), way, paceMps * eagerness);
}

export const leader = ({ course }: Cargo, paceMps: number): Partner => ({
  intend: ({ centre, pull }) => pressOn(course.heading(centre), paceMps, pull),
});

const FOLLOW_PER_S = 3;
/** A follower picks up the pace at this rate, and loses it again over `COAST_S`. */
const PICK_UP_PER_S2 = 3;
const COAST_S = 2;

/** Goes where the hand is pulled, and sees nothing. */
export function follower(): Partner {
  let pace = ZERO;
  return {
    intend({ pull }) {
      pace = addScaled(scale(pace, 1 - FRAME_S / COAST_S), pull, PICK_UP_PER_S2 * FRAME_S);
      return addScaled(pace, pull, FOLLOW_PER_S);
    },
  };
}

/** The baton reaches its speed in about this long. */
const RUN_UP_S = 0.4;

/** Sets off on a count of three, and stops at `stopS` or on feeling held back. */
export function runner(velocity: Vec3, stopS = Infinity): Partner {
  let stopped = false;
  return {
    intend({ pull }, sinceS) {
      stopped ||=
        sinceS > stopS || (stopS === Infinity && sinceS > 2 * RUN_UP_S && -dot(pull, normalize(velocity)) > STRAIN_M);
      return addScaled(scale(pull, YIELD_PER_S), velocity, stopped ? 0 : Math.min(1, sinceS / RUN_UP_S));
    },
  };
}

/** Wants to go along x at a height of their own, and is talked out of it only by force. */
export function dissenter(heightM: number, paceMps: number, random: Random): Partner {
  const concedePerS = random.uniform(1, 4);
  return {
    intend({ centre, pull }) {
      heightM += pull.y * concedePerS * FRAME_S;
      const climb = clamp((heightM - centre.y) / 0.1, -1, 1);
      return addScaled(pressOn(vec(1, 0, 0), paceMps, pull), pressOn(scale(UP, climb), paceMps, pull), 1);
    },
  };
}

/** Moves a braced arm at a velocity for a time, whatever it feels. */
export const braced = (velocity = ZERO, forS = Infinity): Partner => ({
  braced: true,
  intend: (_, sinceS) => (sinceS < forS ? velocity : ZERO),
});

// Where the server knows a body to be. It changes nothing and needs no physics engine.
import { type Motion, still } from "../../schema/pose.ts";
import { readMotion } from "../../schema/shared.ts";
import { ZERO } from "../../schema/vector.ts";
import type { Path } from "../flight/path.ts";
import type { Body, Witness } from "./body.ts";
import { heldPose } from "./epoch.ts";
import { elapsedS } from "./paths.ts";

export interface Whereabouts {
  /** A held body is taken to be still, and a streamed one not to spin. */
  motion: Motion;
  /** Set while the body is on a published path. */
  flight?: {
    path: Path;
    /** The flight time of `motion`. A delayed player may yet intercept the body before it. */
    flightS: number;
    /** Up to this flight time the path is final: every player has been shown it, and none has claimed it sooner. */
    finalS: number;
  };
}

/** `players` are those who could still intercept the body. */
export function whereabouts(body: Body, players: readonly Witness[], nowMs: number): Whereabouts {
  const { state, sample, flight } = body;
  if (state.mode === "rest") return { motion: readMotion(state) };
  if (sample) return { motion: { ...sample.pose, velocity: sample.velocity, spin: ZERO } };
  if (state.mode === "held") {
    const hand = body.holding?.avatar()?.[state.hand];
    return { motion: still(hand ? heldPose(state, hand) : body.home) };
  }
  if (flight?.epoch !== state.tenure) return { motion: readMotion(state) };
  const { path, epoch } = flight;
  const flightS = Math.min(elapsedS(flight, nowMs), path.knownS);
  const shownS = players.map(({ seat }) => {
    const watch = body.watches.get(seat);
    return watch?.tenure === epoch ? watch.shownS : 0;
  });
  // A grab from an earlier epoch took the body out of the hand, and would undo the whole flight.
  const claimedS = body.pending.map((pending) => (pending.epoch === epoch ? pending.grab.flightS : 0));
  const finalS = Math.max(0, Math.min(flightS, ...shownS, ...claimedS));
  return { motion: path.at(flightS), flight: { path, flightS, finalS } };
}

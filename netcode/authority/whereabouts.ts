// Where the server knows a body to be. It changes nothing and needs no physics engine.
import { type Motion, still, turnBetween } from "../../schema/pose.ts";
import { readMotion } from "../../schema/shared.ts";
import { length, scale, sub, ZERO } from "../../schema/vector.ts";
import { restingMotion } from "../platform/cargo.ts";
import { carryAlong, type Platform } from "../platform/deck.ts";
import type { Body } from "./body.ts";
import { heldPose } from "./epoch.ts";
import { elapsedS } from "./paths.ts";

/** A hand that seems to move faster than this has teleported. */
const JUMP_MPS = 15;

/** A flight is where room time has brought it, which a delayed player may yet undo. A streamed body is taken not to spin. */
export function whereabouts(body: Body, platforms: ReadonlyMap<string, Platform>, nowMs: number): Motion {
  const { state, sample, flight, holding } = body;
  if (state.mode === "rest") return restingMotion(body, nowMs);
  const streamed = sample && { ...sample.pose, velocity: sample.velocity, spin: ZERO };
  if (state.mode === "held") {
    const motion = streamed ?? inHand(body);
    // A rider's last sample is old, and their platform has taken them on since.
    const head = platforms.size > 0 && !state.joint ? holding?.head() : undefined;
    return head ? carryAlong(platforms.values(), motion, holding!.sampleMs, nowMs, head) : motion;
  }
  if (!streamed && flight?.epoch === state.tenure) return flight.path.at(elapsedS(flight, nowMs));
  return carryAlong(platforms.values(), streamed ?? readMotion(state), streamed ? body.sampleMs : state.atMs, nowMs);
}

/** A held body moves as it did between its holder's last two samples. */
function inHand({ state, home, holding }: Body): Motion {
  const samples = holding?.lastAvatars() ?? [];
  const [before, after] = [samples[0], samples.at(-1)];
  if (!before || !after) return still(home);
  const [from, to] = [heldPose(state, before.value), heldPose(state, after.value)];
  const rate = 1000 / (after.timeMs - before.timeMs);
  const velocity = scale(sub(to.position, from.position), rate);
  return length(velocity) <= JUMP_MPS
    ? { ...to, velocity, spin: scale(turnBetween(from.rotation, to.rotation), rate) }
    : still(to);
}

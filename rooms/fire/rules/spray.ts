import {
  type Avatar,
  clamp,
  distance,
  gripBit,
  HANDS,
  type Pose,
  Quat,
  triggerBit,
  Vec3,
} from "../../../api/schema.ts";
import { LOCATIONS } from "./layout.ts";

/** How long a fire must be sprayed. It recovers as fast while it is not. */
export const SPRAY_S = 2;
export const RANGE_M = 2.2;
/** The foam is a cone: this wide at the nozzle, and this much wider for each metre. */
const RADIUS_M = 0.25;
const SPREAD = 0.12;
/** The flames reach from this far above a location to this far. Foam counts anywhere on them. */
export const FLAMES_M = { foot: 0.15, top: 0.85 };
/** They are nearer to each other than the foam is wide. */
const HEIGHTS_M = [FLAMES_M.foot, (FLAMES_M.foot + FLAMES_M.top) / 2, FLAMES_M.top];

/** Whether foam from an extinguisher at `nozzle`, which sprays along -z, reaches a location's flames. */
export function hits(nozzle: Pose, location: number, slackM = 0): boolean {
  const aim = Quat.forward(nozzle.rotation);
  return HEIGHTS_M.some((heightM) => {
    const target = Vec3.addScaled(LOCATIONS[location]!, Vec3.UP, heightM);
    const alongM = Vec3.dot(Vec3.sub(target, nozzle.position), aim);
    const offM = distance(Vec3.addScaled(nozzle.position, aim, alongM), target);
    return alongM >= -slackM && alongM <= RANGE_M + slackM && offM <= RADIUS_M + SPREAD * alongM + slackM;
  });
}

/** How far out a fire is after a frame, from 0 to 1. */
export function douse(progress: number, hit: boolean, stepS: number): number {
  return clamp(progress + (hit ? stepS : -stepS) / SPRAY_S, 0, 1);
}

/** The server sees 30 samples a second where the holder saw every frame, so it asks for less than the whole time. */
const PROVEN = 0.6;
const SLACK_M = 0.1;
const LONGEST_GAP_MS = 500;

/** Whether a player's recent motion bears out their claim to have put a fire out. */
export function wasSprayed(samples: readonly { timeMs: number; value: Avatar }[], location: number): boolean {
  let sprayedMs = 0;
  samples.forEach(({ timeMs, value }, i) => {
    const hit = HANDS.some(
      (hand) =>
        value.buttons & gripBit(hand) && value.buttons & triggerBit(hand) && hits(value[hand], location, SLACK_M),
    );
    if (hit && i > 0) sprayedMs += clamp(timeMs - samples[i - 1]!.timeMs, 0, LONGEST_GAP_MS);
  });
  return sprayedMs >= PROVEN * SPRAY_S * 1000;
}

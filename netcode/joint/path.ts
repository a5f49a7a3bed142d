// The path of a jointed body that nobody holds. It is a pure function of the launch, so the server and every client
// work it out for themselves, and no leg is sent.
import type { JointState } from "../../schema/joint.ts";
import type { Motion } from "../../schema/pose.ts";
import { clamp, smoothstep } from "../../schema/vector.ts";
import { Path } from "../flight/path.ts";
import { STEP_S } from "../physics.ts";
import { Joint } from "./joint.ts";

export const LONGEST_SWING_S = 60;
/** A swing ends below this speed, in radians or metres a second. */
const STILL = 0.005;

/** The joint's value and speed at one physics step. */
type Step = [value: number, speed: number];

function swing({ min, max, damping, restitution, springHz }: JointState, value: number, speed: number): Step[] {
  const steps: Step[] = [[value, speed]];
  const radps = 2 * Math.PI * springHz;
  // The spring is stepped exactly. An approximate step gains energy at a limit, and can rattle for ever.
  const [cos, sin] = [Math.cos(radps * STEP_S), Math.sin(radps * STEP_S)];
  const spanS = radps > 0 ? sin / radps : STEP_S;
  while (Math.hypot(speed, radps * value) > STILL && steps.length <= LONGEST_SWING_S / STEP_S) {
    const free = value * cos + speed * spanS;
    speed = (speed * cos - value * radps * sin) * Math.exp(-damping * STEP_S);
    value = clamp(free, min, max);
    if (value !== free) speed *= -restitution;
    steps.push([value, speed]);
  }
  return [...steps, [springHz > 0 ? 0 : value, 0]];
}

/** A drive starts and stops gently. */
function drive({ driveTo, driveS }: JointState, from: number): Step[] {
  const count = Math.max(1, Math.round(driveS / STEP_S));
  const span = driveTo - from;
  return Array.from({ length: count + 1 }, (_, step): Step => {
    const k = step / count;
    return [from + span * smoothstep(k), (span * 6 * k * (1 - k)) / (count * STEP_S)];
  });
}

/** The path that a launch begins: the whole of it if the body has a joint, and otherwise just the launch. */
export function pathFrom(body: { joint?: JointState }, epoch: number, launch: Motion): Path {
  const joint = Joint.of(body);
  if (!joint) return new Path(launch);
  const { state } = joint;
  const value = joint.valueAt(launch);
  const steps = epoch === state.driveTenure ? drive(state, value) : swing(state, value, joint.speedOf(launch));
  const [first, ...knots] = steps.map((at, step) => ({ ...joint.at(...at), step }));
  const path = new Path(first!);
  // It counts as landed from the start, since it has no fall that a catch could save it from.
  path.add({ fromStep: 0, knots, landStep: 0, ends: true });
  return path;
}

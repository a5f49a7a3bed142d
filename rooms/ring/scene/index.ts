import { STYLUS, vec, Vec3 } from "../../../api/schema.ts";
import { clock, heldStyluses, roomShell, type SceneDefinition, type StylusShown } from "../../../api/three.ts";
import { GOAL, SEATED_M, sideOf, START, startOf, TABLE, threaded } from "../rules/layout.ts";
import { LEAST_PRESS_N, RIM, touchRim } from "../rules/rim.ts";
import type { RingView } from "../client.ts";
import { Ring } from "./ring.ts";
import { table } from "./table.ts";
import netcodes from "./netcode.ts";

/** On a screen the tip hovers this far from the rim, and the button takes it this far in. */
const HOVER_M = 0.02;
const PRESS_M = 0.035;
const BOUNDS = { min: vec(-TABLE.halfLengthM, SEATED_M - 0.005, -0.5), max: vec(TABLE.halfLengthM, 1.45, 0.5) };

/** A tip that presses into the rim is drawn on it. */
function styluses(view: RingView): StylusShown[] {
  const { pose } = view.ring;
  return heldStyluses(view).map((stylus) => {
    const anchor = touchRim(stylus.tip, pose, undefined);
    return anchor ? { ...stylus, tip: Vec3.add(pose.position, anchor) } : stylus;
  });
}

function headline({ ring, force, seat, phase }: RingView): string {
  const { position } = ring.pose;
  const pressN = Vec3.dot(force, sideOf(seat));
  if (ring.waiting) return "Hold still: the link has stalled";
  if (ring.holders.length === 0) {
    if (seat === 0 || phase === "countdown") return seat === 0 ? "They take hold of the ring" : "Go to your mark";
    return pressN > LEAST_PRESS_N ? "Wait for your partner to press" : "Press on the ring at your mark";
  }
  if (seat !== 0 && pressN < 2 * LEAST_PRESS_N) return "Press harder";
  if (threaded(position, START)) return "Lift it off together";
  return threaded(position, GOAL) ? "Lower it" : "Carry it to the other pole";
}

const ring: SceneDefinition<RingView> = {
  instructions: [
    "Press on the ring from opposite sides. It turns green when you both have it.",
    "Lift it off its pole together, and lower it on to the other. Press too lightly or get out of step, and it drops.",
  ],
  netcodes,
  picture: {
    from: { position: vec(1.6, 1.55, 0.3), target: vec(-0.1, 1.42, 0), fovDeg: 50 },
    when: ({ ring }) => ring.pose.position.x > -0.1,
  },
  create(context) {
    const model = new Ring(context);
    context.root.add(roomShell({ widthM: 6, depthM: 6 }), table(), model);
    // The pointer's plane follows a ring that was dropped to one side.
    let restZ = 0;
    return {
      stand: startOf,
      circleM: 0.25,
      controls: ({ seat }) => ({
        mode: "stylus",
        plane: {
          point: Vec3.addScaled({ ...START, z: restZ }, sideOf(seat), RIM.radiusM + HOVER_M),
          normal: sideOf(seat),
        },
        bounds: BOUNDS,
        tipM: STYLUS.lengthM,
        press: { depthM: HOVER_M + PRESS_M, overS: 0.3, verb: "press" },
        fullForceN: 8,
      }),
      overview: { position: vec(1.5, 1.7, 0.9), target: vec(0, 1.05, 0), fovDeg: 55 },
      cameras: [
        {
          name: "Your side",
          at: (_, seat) => ({
            position: Vec3.addScaled(vec(0, 1.4, 0), sideOf(seat), 1.25),
            target: vec(0, 1.27, 0),
            fovDeg: 56,
            aspect: 0.95,
          }),
        },
      ],
      update(view) {
        const { mode, pose } = view.ring;
        if (mode === "rest" && pose.position.y > TABLE.topM) restZ = pose.position.z;
        model.update(view);
      },
      styluses,
      hud: (view) => [headline(view), `Drops: ${view.drops}`, clock(view.carryS ?? 0)],
      results: ({ result, drops }) => [
        result?.completed ? `Pole to pole in ${result.completionS.toFixed(1)} s` : "The ring did not get there",
        `Drops: ${drops}.`,
      ],
    };
  },
};

export default ring;

import { Meters } from "colyseus-lagroom/client";
import { vec, Vec3 } from "colyseus-lagroom/schema";
import { type Controls, type Guide, lengthOf, Models, type SceneDefinition } from "colyseus-lagroom/three";
import { DirectionalLight, HemisphereLight } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { WorkshopView } from "../client.ts";
import { ballStep, strokeGap } from "../meters.ts";
import { HOOP, sideOf, STACK, standOf } from "../rules/layout.ts";
import { Effects } from "./effects.ts";
import { lift, LOOKS } from "./looks.ts";
import { batHint, PointerBat } from "./pointer.ts";
import { Signs } from "./signs.ts";
import { hasBat, heldBy, hud, results, verb } from "./words.ts";

const level = await new GLTFLoader().loadAsync(new URL("../level/level.glb", import.meta.url).href);

const CRATES = { ...STACK, y: 0.55 };

/** On a screen a throw snaps to these. The aim at the hoop sways across it, so that a basket takes timing. */
function aimsOf(view: WorkshopView): Vec3[] {
  if (heldBy(view)?.kind !== "basketball") return [CRATES];
  return [Vec3.add(HOOP.centre, vec(0.26 * Math.sin(view.nowMs / 700), 0, 0)), CRATES];
}

const workshop: SceneDefinition<WorkshopView> = {
  instructions: [
    "Take your bat from the table, and hit the hanging ball over the net to serve.",
    "Or look around: shoot hoops, topple the crates, and find the lift's battery.",
  ],
  choices: [
    {
      label: "Table tennis",
      option: "rules.match",
      values: ["casual", "scored", "timed"],
      labels: ["To 11, with all the toys", "To 11, with no other toys", "One minute, with no other toys"],
    },
  ],
  netcodes: {
    watchFor: {
      adaptive: "Watch your own shot: on a slow network it flies more slowly, and comes back off the other bat.",
      reference: "Watch your own shot: on a slow network it flies through the other bat, and then jumps back.",
    },
    meters: () => [
      Meters.worded(ballStep(), (stepM) => `The ball's largest jump: ${lengthOf(stepM)}.`),
      Meters.worded(strokeGap(), (gapS) => `From one stroke to the next: ${gapS.toFixed(2)} s.`),
    ],
  },
  picture: {
    from: { position: vec(2.7, 2.4, 4.3), target: vec(1, 1.1, -1.5), fovDeg: 55 },
    when: ({ strokes, bodies }) => strokes > 1 && Math.abs(bodies[0]!.pose.position.z - 0.3) < 0.1,
  },
  create(context) {
    const [models, signs, effects] = [new Models({ looks: LOOKS }), new Signs(), new Effects(context)];
    // The level's light is baked in, so these light only what moves.
    const sun = new DirectionalLight("#fff3df", 1.4);
    sun.position.set(3, 5, 4);
    context.root.add(level.scene.clone(), new HemisphereLight("white", "#b89b78", 2), sun, models, signs, effects);

    let bat: PointerBat | undefined;
    function controls(view: WorkshopView): Controls {
      if (!hasBat(view)) {
        bat = undefined;
        return { mode: "hands", verb, aims: aimsOf(view) };
      }
      const guide: Guide = {
        stand: { position: vec(0, 0, 2.75 * sideOf(view.seat)), rotation: standOf(view.seat).rotation },
        hint: batHint(view),
        hand: (pointer, pressed, stepS) => (bat ??= new PointerBat(view)).hand(view, pointer, pressed, stepS),
      };
      return { mode: "hands", verb, guide };
    }
    return {
      stand: standOf,
      overview: { position: vec(-2.9, 2.6, 3.6), target: vec(0.8, 1, -1), fovDeg: 60 },
      controls,
      objectOf: (id) => models.get(id),
      platformLooks: { lift: lift() },
      update(view, stepS) {
        models.update(view.bodies);
        signs.update(view);
        effects.update(view, stepS);
      },
      hud,
      results,
    };
  },
};

export default workshop;

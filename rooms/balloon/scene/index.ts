import { STYLUS, vec, Vec3 } from "../../../api/schema.ts";
import {
  Banner,
  blobShadow,
  ClaimTags,
  PALETTE,
  Particles,
  roomShell,
  type Scene,
  type SceneContext,
  type SceneDefinition,
  scoredHud,
  scoreLines,
  seatColour,
  Shapes,
  type StylusControls,
  verdict,
} from "../../../api/three.ts";
import { giveOf } from "../rules/dent.ts";
import { CENTRES, ownerOf, startOf } from "../rules/layout.ts";
import { BALLOON_KINDS } from "../state.ts";
import type { BalloonView } from "../client.ts";
import { Skin } from "./skin.ts";
import netcodes from "./netcode.ts";

const MIDDLE = { ...CENTRES[0]!, x: 0 };
/** On a screen the tip rests this far in front of the skin, and a push moves it at this speed. */
const CLEAR_M = 0.04;
const PUSH_MPS = 0.3;
/** A push that comes in at a slant, as it does to an outer balloon, must go this many radii further. */
const SLANT = 0.15;

/** Balloons that both players go for have no owner. */
const colourOf = (balloon: number, { shared }: BalloonView): string =>
  shared ? PALETTE.teal : seatColour(ownerOf(balloon));

function controls({ balloons, seat }: BalloonView): StylusControls {
  const balloon = balloons[0]!;
  const { radiiM, burstDepth, stiffnessN } = balloon;
  const frontZ = MIDDLE.z + radiiM.z + CLEAR_M;
  const pushM = CLEAR_M + radiiM.z * (SLANT + (1.25 * burstDepth) / giveOf(balloon));
  return {
    mode: "stylus",
    plane: { point: vec(startOf(seat).position.x, MIDDLE.y, frontZ), normal: vec(0, 0, 1) },
    bounds: { min: vec(-0.95, 0.9, MIDDLE.z - 0.3), max: vec(0.95, 1.7, frontZ + 0.2) },
    tipM: STYLUS.lengthM,
    press: { depthM: pushM, overS: pushM / PUSH_MPS, verb: "push" },
    fullForceN: burstDepth * stiffnessN,
  };
}

function results(view: BalloonView): string[] {
  const { estimatedOperabilityMos, estimatedFairnessMos } = view.estimates;
  const ease = estimatedOperabilityMos?.[view.seat - 1];
  const fairness =
    estimatedFairnessMos === undefined ? "" : `, and the game's fairness ${estimatedFairnessMos.toFixed(1)}`;
  const rating =
    ease === undefined
      ? []
      : [
          `With the lag that your stylus had, the paper's players would rate its ease of use about ${ease.toFixed(1)} out of 5${fairness}.`,
        ];
  return [verdict(view), ...scoreLines(view), ...rating];
}

function create({ root, sound, vibrate }: SceneContext): Scene<BalloonView> {
  const skins = CENTRES.map(() => new Skin());
  const banner = new Banner(Vec3.add(MIDDLE, vec(0, 0.3, 0)), sound);
  const claims = new ClaimTags(0.07, 0.14);
  const scraps = new Particles({
    count: 160,
    lifeS: 0.7,
    sizeM: [0.035, 0.02],
    colour: PALETTE.paper,
    look: "flake",
    liftMps2: -3,
    drag: 3,
  });
  const arrow = new Shapes().cylinder([0.035, 0, 0.06], [0, 0.06, 0], PALETTE.gold).mesh("glow");
  arrow.name = "arrow";
  const weights = new Shapes();
  for (const { x, z } of CENTRES) weights.cylinder([0.035, 0.05, 0.05], [x, 0.025, z], PALETTE.slate);
  root.add(
    roomShell({ widthM: 6, depthM: 5, floor: "#b9a68c", wall: "#f3ede2", band: "#3f5668" }),
    weights.mesh(),
    blobShadow(0.2, CENTRES),
  );
  root.add(...skins, banner, claims, scraps, arrow);
  let pops: number[] | undefined;
  /** The balloon that one's own tip was in, a frame ago. */
  let pressed = -1;

  return {
    stand: startOf,
    circleM: 0.3,
    controls,
    overview: { position: vec(0.9, 1.65, -2.1), target: Vec3.add(MIDDLE, vec(0, 0, 0.2)) },
    cameras: [
      {
        name: "Front",
        at: (_, seat) => ({
          position: vec(startOf(seat).position.x / 4, 1.45, 0.6),
          target: { ...MIDDLE, y: 1.38 },
          fovDeg: 50,
        }),
      },
    ],
    styluses: (view) => view.styluses,
    hud: scoredHud,
    results,
    update(view, stepS) {
      banner.update(view);
      claims.update(view);
      scraps.update(stepS);
      arrow.visible = false;
      view.balloons.forEach((balloon, i) => {
        const { centre, radiiM, due } = balloon;
        if (pops && balloon.pops > pops[i]!) {
          skins[i]!.renew();
          sound.play("burst", centre);
          scraps.emit(40, centre, { scatterMps: 12 * radiiM.x, radiusM: radiiM.x, colour: colourOf(i, view) });
          if (pressed === i) vibrate(1, 80);
        }
        skins[i]!.update(balloon, colourOf(i, view), stepS);
        if (!due.includes(view.seat)) return;
        arrow.visible = true;
        arrow.position.set(centre.x, centre.y + radiiM.y + 0.008 * Math.sin(view.nowMs / 150), centre.z);
      });
      pops = view.balloons.map((balloon) => balloon.pops);
      pressed = view.balloons.findIndex(({ due }) => due.includes(view.seat) && view.force.z !== 0);
    },
  };
}

const definition: SceneDefinition<BalloonView> = {
  instructions: [
    "Push your stylus into the balloon under the arrow until it bursts.",
    "Aim for its middle, or the tip slips off.",
    "The most bursts in 30 seconds wins.",
  ],
  choices: [
    { label: "Players", option: "seats", values: [2, 1], labels: ["Two", "Alone"] },
    { label: "Balloons", option: "rules.kind", values: BALLOON_KINDS },
    { label: "Go for", option: "rules.shared", values: [false, true], labels: ["Your own", "The same one"] },
    { label: "Burst at", option: "rules.burstN", values: [0, 5], labels: ["90% volume", "A force of 5 N"] },
  ],
  netcodes,
  picture: {
    from: { position: vec(1.15, 1.42, -0.1), target: vec(0.33, 1.3, -0.74), fovDeg: 44 },
    when: ({ balloons, elapsedS }) => elapsedS > 2 && balloons[3]!.dents.some(({ depth }) => depth > 0.33),
  },
  create,
};

export default definition;

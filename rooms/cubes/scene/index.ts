import { BoxGeometry, EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshLambertMaterial } from "three";
import { distance, STYLUS, vec, Vec3 } from "../../../api/schema.ts";
import {
  Banner,
  blobShadow,
  ClaimTags,
  Label,
  PALETTE,
  Particles,
  roomShell,
  type Scene,
  type SceneContext,
  type SceneDefinition,
  scoredHud,
  scoreLines,
  seatColour,
  seatMark,
  Shapes,
  type StylusControls,
  verdict,
} from "../../../api/three.ts";
import { CUBE, restOf, SPACE, startOf, TARGET } from "../rules/layout.ts";
import type { CubesView } from "../client.ts";
import netcodes from "./netcode.ts";

const SEATS = [1, 2, 3, 4];
const MIDDLE = Vec3.lerp(SPACE.min, SPACE.max, 0.5);
const SIZE = Vec3.sub(SPACE.max, SPACE.min);

const sideOf = (seat: number): number => Math.sign(startOf(seat).position.z);
const edges = (box: BoxGeometry, color: string): LineSegments =>
  new LineSegments(new EdgesGeometry(box), new LineBasicMaterial({ color }));

function table(): Group {
  const topY = SPACE.min.y;
  const shapes = new Shapes().box([SIZE.x + 0.08, 0.04, SIZE.z + 0.08], [0, topY - 0.021, 0], PALETTE.slate, {
    roundM: 0.012,
  });
  shapes
    .box([0.3, topY - 0.04, 0.2], [0, topY / 2 - 0.02, 0], PALETTE.steel)
    .box([0.55, 0.03, 0.4], [0, 0.015, 0], PALETTE.steel);
  const cage = edges(new BoxGeometry(SIZE.x, SIZE.y, SIZE.z), PALETTE.slate);
  cage.position.copy(MIDDLE);
  return new Group().add(shapes.grounded().mesh(), cage, blobShadow(0.6));
}

/** A thing in the space, with a plumb line down to a ring on the table: a screen has no other cue for depth. */
class Plumbed extends Group {
  readonly #line: Mesh;

  constructor(
    readonly thing: Mesh,
    colour: string,
    ringM: number,
  ) {
    super();
    this.#line = new Shapes().cylinder([0.0012, 0.0012, 1], [0, 0.5, 0], colour).mesh("glow");
    this.add(thing, this.#line, new Shapes().ring(ringM, 0.003, [0, 0, 0], colour).mesh("glow"));
  }

  show(at: Vec3 | undefined): void {
    this.visible = at !== undefined;
    if (!at) return;
    this.position.set(at.x, SPACE.min.y, at.z);
    this.#line.scale.y = this.thing.position.y = at.y - SPACE.min.y;
  }
}

function cubeOf(seat: number): Plumbed {
  const box = new BoxGeometry(CUBE.sideM, CUBE.sideM, CUBE.sideM);
  const glass = new MeshLambertMaterial({
    color: seatColour(seat),
    transparent: true,
    opacity: 0.55,
    depthWrite: false,
  });
  const mark = new Label(seatMark(seat), { heightM: 0.06, background: "transparent" });
  const cube = Object.assign(new Mesh(box, glass), { name: `cube${seat}` });
  return new Plumbed(cube.add(edges(box, seatColour(seat)), mark), seatColour(seat), 0.008);
}

/** The solid ball is what a cube's centre must reach. The paper's larger target is a haze around it. */
function ball(): Mesh {
  const haze = new Shapes().sphere(TARGET.radiusM, [0, 0, 0], PALETTE.gold).mesh("glow");
  Object.assign(haze.material, { transparent: true, opacity: 0.2, depthWrite: false });
  const core = new Shapes().sphere(TARGET.toleranceM, [0, 0, 0], PALETTE.gold).mesh("gloss");
  core.name = "ball";
  return core.add(haze);
}

/** A target that the viewer has left to a rival stays in that seat's colour, until their cube arrives. */
function leftBall(seat: number): Mesh {
  const mesh = new Shapes().sphere(TARGET.toleranceM, [0, 0, 0], seatColour(seat)).mesh("gloss");
  return Object.assign(mesh, { name: "left ball" });
}

const ballsOf = ({ target, claims = [] }: CubesView): NonNullable<CubesView["target"]>[] => [
  ...(target ? [target] : []),
  ...claims.filter(({ rightOfWay }) => rightOfWay),
];

/** A pointer has no depth, so on a screen the tip keeps to the cube's, and once it holds the cube, to the target's. */
function controls({ seat, cubes, target }: CubesView): StylusControls {
  const cube = cubes.find((other) => other.seat === seat);
  const point = Vec3.add(restOf(seat), vec(0, 0.2, 0));
  const { z } = (cube?.held ? target : undefined)?.position ?? cube?.position ?? point;
  const margin = vec(0.03, 0.03, 0);
  return {
    mode: "stylus",
    plane: { point: { ...point, z }, normal: vec(0, 0, sideOf(seat)) },
    bounds: { min: { ...Vec3.sub(SPACE.min, margin), z }, max: { ...Vec3.add(SPACE.max, margin), z } },
    tipM: STYLUS.lengthM,
    fullForceN: 15,
  };
}

function create({ root, sound, vibrate }: SceneContext): Scene<CubesView> {
  const cubes = SEATS.map(cubeOf);
  const target = new Plumbed(ball(), PALETTE.gold, TARGET.toleranceM);
  const leftBalls = SEATS.map(leftBall);
  const banner = new Banner(vec(0, SPACE.max.y - 0.14, 0), sound);
  const claims = new ClaimTags(0.05, 0.07);
  const sparks = new Particles({
    count: 120,
    lifeS: 0.4,
    sizeM: [0.02, 0.005],
    colour: PALETTE.gold,
    look: "ball",
    drag: 4,
  });
  root.add(roomShell({ widthM: 6, depthM: 6 }), table(), ...cubes, target, ...leftBalls, banner, claims, sparks);
  let last: CubesView | undefined;
  const own = (view: CubesView): CubesView["cubes"][number] | undefined =>
    view.cubes.find(({ seat }) => seat === view.seat);

  return {
    stand: startOf,
    circleM: 0.24,
    controls,
    overview: { position: vec(1.5, 1.65, 0.3), target: MIDDLE, fovDeg: 50 },
    cameras: [
      {
        name: "Front",
        at: (_, seat) => ({
          position: vec(0, 1.5, 1.15 * sideOf(seat)),
          target: vec(0, 1.33, 0),
          fovDeg: 56,
          aspect: 0.9,
        }),
      },
    ],
    styluses: (view) => view.styluses,
    hud: scoredHud,
    results: (view) => [
      verdict(view),
      ...scoreLines(view, (seat) => ` (${Math.round(100 * view.shares[seat - 1]!)}%)`),
    ],
    update(view, stepS) {
      banner.update(view);
      claims.update(view);
      sparks.update(stepS);
      target.show(view.target?.position);
      for (const seat of SEATS) cubes[seat - 1]!.show(view.cubes.find((cube) => cube.seat === seat)?.position);
      leftBalls.forEach((mesh, i) => {
        const claim = view.claims?.find(({ rightOfWay }) => rightOfWay === i + 1);
        mesh.visible = claim !== undefined;
        if (claim) mesh.position.copy(claim.position);
      });
      const before = last ?? view;
      last = view;
      for (const { round, position } of view.leftS > 0 ? ballsOf(before) : []) {
        if (ballsOf(view).some((other) => other.round === round)) continue;
        sparks.emit(24, position, { scatterMps: 0.8, radiusM: TARGET.radiusM });
        sound.play("click", position);
      }
      if (own(view)?.held && !own(before)?.held) sound.play("contact", own(view)!.position);
      if (!(view.scores[view.seat - 1]! > before.scores[view.seat - 1]!)) return;
      sound.play("score");
      vibrate(0.8, 60);
    },
  };
}

const definition: SceneDefinition<CubesView> = {
  instructions: [
    "Touch your cube with the stylus, and it sticks.",
    "Bring the mark at its centre to the gold ball, quicker than anyone else.",
    "The most balls in 30 seconds wins.",
  ],
  choices: [{ label: "Players", option: "seats", values: [2, 3, 4] }],
  netcodes,
  picture: {
    from: { position: vec(1.6, 1.7, 0.1), target: { ...MIDDLE, y: 1.38 }, fovDeg: 54 },
    when: ({ cubes: [a, b], target }) => !!(a && b && target) && distance(a.position, b.position) > 0.18,
  },
  create,
};

export default definition;

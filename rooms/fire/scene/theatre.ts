import { Group, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { blobShadow, FONT, painted, PALETTE, seatColour, Shapes, type Triple } from "../../../api/three.ts";
import { CEILING_M, HALF_WIDTH_M, LOCATIONS, ownerOf, startOf } from "../rules/layout.ts";

const { steel, mist, paper, slate, ink, teal } = PALETTE;
const DRAPE = "#3f9f9a";
const GLASS = "#a9cfdd";
const WALL_M = HALF_WIDTH_M;
const FACING = { turn: [Math.PI / 2, 0, 0] } as const;
const corners = (x: number, z: number): [number, number][] => [
  [x, z],
  [-x, z],
  [x, -z],
  [-x, -z],
];

/** Low and narrow, so that throws pass over it. */
function table(shapes: Shapes): void {
  shapes
    .at([0, 0, -0.15])
    .box([0.95, 0.1, 0.5], [0, 0.07, 0], steel, { roundM: 0.03 })
    .box([0.34, 0.3, 0.28], [0, 0.26, 0], mist, { roundM: 0.02 })
    .box([0.26, 0.3, 0.22], [0, 0.52, 0], steel)
    .box([1.8, 0.05, 0.54], [0, 0.68, 0], steel, { roundM: 0.015 })
    .box([0.3, 0.07, 0.4], [-0.76, 0.745, 0], slate, { roundM: 0.03 })
    .box([0.6, 0.07, 0.52], [-0.29, 0.74, 0], slate, { roundM: 0.03 })
    .box([0.95, 0.2, 0.6], [0.46, 0.69, 0], DRAPE, { roundM: 0.03 })
    .box([0.14, 0.205, 0.61], [0.04, 0.695, 0], paper, { roundM: 0.03 });
  for (const z of [-0.3, 0.3])
    shapes.rod(
      [
        [-0.8, 0.67, z],
        [-0.1, 0.67, z],
      ],
      0.01,
      mist,
    );
}

function lamps(shapes: Shapes, glow: Shapes): void {
  const top = CEILING_M;
  shapes
    .at([0, 0, -0.15])
    .cylinder([0.2, 0.16, 0.07], [0, top - 0.035, 0], paper)
    .cylinder([0.05, 0.05, 0.25], [0, top - 0.17, 0], mist);
  for (const side of [-1, 1]) {
    const [x, y, z] = [0.72 * side, 2.62, -0.12 * side];
    const turn: Triple = [0, 0, -0.32 * side];
    const below = (downM: number, outM = 0, acrossM = 0): Triple => [
      x - 0.315 * downM * side + outM * 0.95,
      y - 0.95 * downM - 0.315 * outM * side,
      z + acrossM,
    ];
    shapes
      .rod(
        [
          [0, top - 0.22, 0],
          [0.95 * side, top - 0.22, 0.25 * side],
          [0.9 * side, 2.82, z],
          [x, y, z],
        ],
        0.028,
        mist,
      )
      .sphere([0.36, 0.11, 0.36], [x, y, z], paper, { turn })
      .cylinder([0.36, 0.34, 0.07], below(0.04), mist, { turn })
      .cylinder([0.33, 0.33, 0.04], below(0.095), slate, { turn })
      .cylinder([0.022, 0.018, 0.12], below(0.16), teal, { turn });
    for (let i = 0; i < 7; i++) {
      const angle = (2 * Math.PI * i) / 7;
      glow
        .at([0, 0, -0.15])
        .cylinder([0.085, 0.085, 0.01], below(0.115, 0.215 * Math.cos(angle), 0.215 * Math.sin(angle)), "#fffdf0", {
          turn,
        });
    }
  }
}

/** What each fire burns on. The three kinds alternate, and each has its owner's colour along the top. */
function trolley(shapes: Shapes, location: number): void {
  const { x, y, z } = LOCATIONS[location]!;
  const stand = startOf(ownerOf(location)).position;
  shapes
    .at([x, 0, z], Math.atan2(stand.x - x, stand.z - z))
    .box([0.68, 0.05, 0.5], [0, y - 0.055, 0], seatColour(ownerOf(location)), { roundM: 0.02 })
    .box([0.62, 0.02, 0.44], [0, y - 0.03, 0], steel);
  for (const [dx, dz] of corners(0.28, 0.19)) {
    shapes.cylinder([0.04, 0.04, 0.03], [dx, 0.04, dz], ink, { turn: [0, 0, Math.PI / 2] });
    shapes.rod(
      [
        [dx, 0.08, dz],
        [dx, y - 0.08, dz],
      ],
      0.014,
      mist,
    );
  }
  if (location % 3 === 1) {
    shapes.box([0.6, 0.74, 0.42], [0, 0.5, 0], mist, { roundM: 0.015 });
    for (let i = 0; i < 4; i++) {
      shapes
        .box([0.52, 0.15, 0.02], [0, 0.24 + i * 0.175, 0.212], paper)
        .box([0.2, 0.018, 0.03], [0, 0.27 + i * 0.175, 0.23], slate);
    }
    return;
  }
  for (const shelfM of [0.2, 0.52]) shapes.box([0.6, 0.025, 0.42], [0, shelfM, 0], steel);
  shapes
    .box([0.3, 0.14, 0.26], [-0.1, 0.285, 0], paper, { roundM: 0.01 })
    .cylinder([0.1, 0.06, 0.08], [0.17, 0.255, 0.02], mist);
  if (location % 3 === 0)
    for (const i of [0, 1, 2])
      shapes.box([0.36, 0.045, 0.28], [0.01 * i, 0.556 + 0.047 * i, 0], i === 1 ? paper : DRAPE, { roundM: 0.02 });
  else for (const i of [-1, 0, 1]) bottle(shapes, [0.15 * i, 0.533, 0.05 * i], i === 0 ? "#b9722f" : GLASS);
}

function bottle(shapes: Shapes, [x, y, z]: Triple, colour: string): void {
  shapes.cylinder([0.04, 0.04, 0.14], [x, y + 0.07, z], colour).cylinder([0.02, 0.02, 0.04], [x, y + 0.16, z], paper);
}

const wall = (shapes: Shapes, side: number): Shapes => shapes.atWall(side, WALL_M);

function cabinets(shapes: Shapes, fromM: number, count: number): void {
  for (let i = 0; i < count; i++) {
    const x = fromM + 0.7 * i;
    shapes
      .box([0.7, 0.86, 0.42], [x, 0.43, 0.21], mist)
      .box([0.66, 0.56, 0.02], [x, 0.38, 0.43], paper)
      .box([0.66, 0.15, 0.02], [x, 0.76, 0.43], paper)
      .box([0.22, 0.018, 0.03], [x, 0.76, 0.45], slate)
      .box([0.018, 0.16, 0.03], [x + (i % 2 ? -0.27 : 0.27), 0.54, 0.45], slate)
      .box([0.7, 0.04, 0.47], [x, 0.88, 0.235], slate)
      .box([0.68, 0.72, 0.02], [x, 1.86, 0.01], GLASS);
    for (const y of [1.5, 1.86, 2.22]) shapes.box([0.7, 0.03, 0.3], [x, y, 0.15], paper);
    for (const dx of [-0.335, 0.335]) shapes.box([0.03, 0.72, 0.3], [x + dx, 1.86, 0.15], paper);
    for (const k of [0, 1, 2]) {
      const colour = [teal, paper, "#b9722f", "#6f9fd8", PALETTE.gold][(2 * i + k) % 5]!;
      bottle(shapes, [x - 0.18 + 0.18 * k, i % 2 ? 1.515 : 1.875, 0.16], colour);
      shapes.box(
        [0.16, 0.1 + 0.04 * ((i + k) % 3), 0.18],
        [x - 0.19 + 0.19 * k, (i % 2 ? 1.925 : 1.565) + 0.02 * ((i + k) % 3), 0.14],
        colour,
      );
    }
  }
}

function doors(shapes: Shapes, x: number): void {
  shapes.box([1.86, 2.26, 0.05], [x, 1.13, 0.025], slate);
  for (const side of [-1, 1]) {
    shapes
      .box([0.84, 2.15, 0.05], [x + 0.43 * side, 1.09, 0.05], "#7fb3c4")
      .box([0.8, 0.3, 0.02], [x + 0.43 * side, 0.2, 0.075], mist)
      .box([0.1, 0.34, 0.02], [x + 0.1 * side, 1.1, 0.075], mist)
      .ring(0.17, 0.02, [x + 0.43 * side, 1.62, 0.08], mist, FACING)
      .cylinder([0.17, 0.17, 0.02], [x + 0.43 * side, 1.62, 0.07], "#24404f", FACING);
  }
}

function anaesthesia(shapes: Shapes, x: number): void {
  shapes
    .box([0.75, 0.9, 0.45], [x, 0.5, 0.26], paper, { roundM: 0.03 })
    .box([0.82, 0.04, 0.52], [x, 0.96, 0.29], "#6f9fd8", { roundM: 0.015 })
    .box([0.7, 0.36, 0.25], [x, 1.16, 0.15], mist, { roundM: 0.02 })
    .rod(
      [
        [x + 0.3, 1.1, 0.3],
        [x + 0.44, 0.95, 0.5],
        [x + 0.47, 0.6, 0.5],
        [x + 0.38, 0.5, 0.45],
      ],
      0.016,
      GLASS,
    );
  for (const i of [0, 1, 2]) {
    shapes
      .box([0.62, 0.18, 0.02], [x, 0.28 + 0.22 * i, 0.49], mist)
      .cylinder([0.04, 0.04, 0.04], [x - 0.22 + 0.17 * i, 1.16, 0.29], [PALETTE.gold, teal, slate][i]!, FACING);
  }
  ["#2f8f5b", "#3d6fb4"].forEach((colour, i) => {
    const at = x - 0.6 - 0.24 * i;
    shapes
      .rod(
        [
          [at, 0.1, 0.16],
          [at, 1.05, 0.16],
        ],
        0.095,
        colour,
      )
      .cylinder([0.025, 0.025, 0.12], [at, 1.18, 0.16], mist);
  });
}

function vitals(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = "#07121a";
  pen.fillRect(0, 0, 512, 288);
  const beat = (k: number): number => [0, 0.1, 0, -0.25, 1, -0.45, 0, 0, 0.15, 0.22, 0.1][k % 22] ?? 0;
  const traces = [
    ["#5cf08f", "72", beat],
    ["#55d4f5", "98", (k: number) => Math.sin(k / 3.5) ** 3 * 0.6],
    [PALETTE.gold, "14", (k: number) => Math.tanh(4 * Math.sin(k / 8)) * 0.5],
  ] as const;
  traces.forEach(([colour, reading, height], row) => {
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 4, font: `600 64px ${FONT}` }).beginPath();
    for (let k = 0; k < 92; k++) pen.lineTo(18 + k * 4, 58 + row * 88 - 38 * height(k));
    pen.stroke();
    pen.fillText(reading, 410, 78 + row * 88);
  });
}

/** The operating room's furniture, in four draw calls. The extinguisher passes through all of it. */
export function theatre(): Group {
  const [shapes, glow] = [new Shapes(), new Shapes()];
  table(shapes);
  lamps(shapes, glow);
  LOCATIONS.forEach((_, location) => trolley(shapes, location));
  cabinets(wall(shapes, 0), -1.05, 4);
  anaesthesia(shapes, 2.9);
  doors(wall(shapes, 1), -1.9);
  cabinets(shapes, 2.6, 2);
  anaesthesia(wall(shapes, 2), 2.9);
  cabinets(shapes, -3.4, 2);
  doors(wall(shapes, 3), 1.9);
  cabinets(shapes, -3.3, 2);
  const screens = (
    [
      [0, 2.9, 0.8],
      [0, -2.7, 1.3],
      [1, 0.6, 1.3],
      [2, 2.9, 0.8],
      [2, -1.1, 1.3],
      [3, -0.6, 1.3],
    ] as const
  ).map(([side, x, widthM]) => {
    const y = 1.2 + widthM * 0.55;
    wall(shapes, side).box([widthM + 0.06, widthM * 0.5625 + 0.06, 0.06], [x, y, 0.05], ink, { roundM: 0.015 });
    return new PlaneGeometry(widthM, widthM * 0.5625).translate(x, y, 0.085 - WALL_M).rotateY((side * Math.PI) / 2);
  });
  for (const [side, x] of [
    [1, -1.9],
    [3, 1.9],
  ] as const) {
    wall(shapes, side).box([0.3, 0.3, 0.04], [x, 2.52, 0.02], "#2f8f5b", { roundM: 0.02 });
    wall(glow, side).box([0.2, 0.06, 0.05], [x, 2.52, 0.02], paper).box([0.06, 0.2, 0.05], [x, 2.52, 0.02], paper);
  }
  for (const side of [0, 2]) {
    wall(shapes, side)
      .cylinder([0.2, 0.2, 0.04], [0.4 * side, 2.65, 0.02], slate, FACING)
      .cylinder([0.18, 0.18, 0.045], [0.4 * side, 2.65, 0.02], paper, FACING);
    shapes.rod(
      [
        [0.4 * side - 0.08, 2.71, 0.05],
        [0.4 * side, 2.65, 0.05],
        [0.4 * side + 0.11, 2.75, 0.05],
      ],
      0.008,
      ink,
    );
  }
  const shadows = blobShadow(0.6, [...LOCATIONS, { x: 0, z: -0.15, stretch: [2.1, 1] }]);
  const monitors = new Mesh(mergeGeometries(screens), new MeshBasicMaterial({ map: painted(512, 288, vitals) }));
  return new Group().add(shapes.grounded().mesh(), glow.mesh("glow"), shadows, monitors);
}

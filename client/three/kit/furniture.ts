import { Group, PlaneGeometry } from "three";
import { PALETTE } from "./palette.ts";
import { Shapes } from "./shapes.ts";

const { ink, mist, paper, slate, steel, teal, gold, wood } = PALETTE;
const BAY_M = 1.9;
const BOOKS = [teal, gold, slate, paper, "#d9705f", "#6f9fd8"];

/** Each piece stands at `x` along a wall that is at z = 0, with the room towards +z. */
type Piece = (shapes: Shapes, x: number, glow: Shapes) => void;

const outlook: Piece = (shapes, x, glow) => {
  for (const y of [1.3, 2.4]) shapes.box([1.5, 0.05, y < 2 ? 0.2 : 0.08], [x, y, 0.04], paper);
  for (const dx of [-0.725, 0, 0.725]) shapes.box([0.05, 1.1, 0.08], [x + dx, 1.85, 0.04], paper);
  ["#e6f5fb", "#d3edfa", "#c0e4f9", "#aedaf7"].forEach((sky, i) => {
    glow.add(new PlaneGeometry(1.45, 0.275), [x, 1.4375 + 0.275 * i, 0.005], sky);
  });
  [0.3, 0.52, 0.22, 0.4, 0.62, 0.28].forEach((heightM, i) => {
    glow.add(
      new PlaneGeometry(0.22, heightM),
      [x - 0.6 + 0.24 * i, 1.3 + heightM / 2, 0.012],
      i % 2 ? "#9fc0d6" : "#b5cfe0",
    );
  });
};

const shelves: Piece = (shapes, x) => {
  for (const dx of [-0.55, 0.55]) shapes.box([0.03, 1.8, 0.28], [x + dx, 0.9, 0.14], wood);
  for (let shelf = 0; shelf < 5; shelf++) {
    const y = 0.1 + 0.42 * shelf;
    shapes.box([1.1, 0.03, 0.28], [x, y, 0.14], wood);
    for (let i = 0; shelf < 4 && i < 7 + ((shelf * 5) % 7); i++) {
      const heightM = 0.22 + 0.025 * ((i * 7 + shelf) % 4);
      const along = (shelf % 2 ? -1 : 1) * (0.49 - 0.062 * i);
      shapes.box(
        [0.055, heightM, 0.19],
        [x + along, y + 0.015 + heightM / 2, 0.13],
        BOOKS[(i * i + shelf) % BOOKS.length]!,
      );
    }
  }
};

const whiteboard: Piece = (shapes, x) => {
  shapes
    .box([1.5, 0.95, 0.03], [x, 1.8, 0.015], steel)
    .box([1.45, 0.9, 0.035], [x, 1.8, 0.018], "#ffffff")
    .rod(
      [
        [x - 0.6, 2.12, 0.035],
        [x - 0.6, 1.48, 0.035],
        [x + 0.6, 1.48, 0.035],
      ],
      0.006,
      ink,
    )
    .rod(
      [
        [x - 0.55, 1.58, 0.035],
        [x - 0.15, 1.66, 0.035],
        [x + 0.2, 1.85, 0.035],
        [x + 0.52, 2.12, 0.035],
      ],
      0.008,
      "#d9705f",
    )
    .rod(
      [
        [x - 0.55, 1.55, 0.035],
        [x + 0.1, 1.59, 0.035],
        [x + 0.55, 1.66, 0.035],
      ],
      0.008,
      teal,
    )
    .box([1.4, 0.62, 0.3], [x, 0.37, 0.15], mist)
    .box([1.46, 0.04, 0.34], [x, 0.7, 0.17], wood);
  for (const dx of [-0.35, 0.35])
    shapes
      .box([0.66, 0.54, 0.02], [x + dx, 0.38, 0.305], paper)
      .box([0.02, 0.14, 0.03], [x + dx / 6, 0.5, 0.32], slate);
};

const planted: Piece = (shapes, x, glow) => {
  outlook(shapes, x, glow);
  shapes
    .cylinder([0.17, 0.12, 0.36], [x + 0.5, 0.18, 0.24], paper)
    .cylinder([0.15, 0.15, 0.01], [x + 0.5, 0.36, 0.24], "#4a3728");
  for (let i = 0; i < 7; i++) {
    const [dx, dz, lean] = [Math.cos(2.4 * i), Math.sin(2.4 * i), 0.1 + 0.05 * i];
    const at = [x + 0.5 + 0.4 * lean * dx, 0.82 - 0.035 * i, 0.24 + 0.4 * lean * dz] as const;
    shapes.sphere([0.05, 0.46 - 0.03 * i, 0.05], at, i % 2 ? "#3f8f56" : "#58a868", {
      turn: [lean * dz, 0, -lean * dx],
    });
  }
};

const PIECES = [planted, whiteboard, outlook, shelves, outlook];

/** Windows, shelves, boards and plants along a room's walls, in two draw calls. They make it a laboratory. */
export function furniture(widthM: number, depthM: number): Group {
  const [shapes, glow] = [new Shapes(), new Shapes()];
  let next = 0;
  for (const side of [0, 1, 2, 3]) {
    const [acrossM, awayM] = side % 2 ? [depthM, widthM] : [widthM, depthM];
    for (const each of [shapes, glow]) each.atWall(side, awayM / 2);
    const bays = Math.min(5, Math.max(1, Math.floor(acrossM / BAY_M)));
    for (let i = 0; i < bays; i++)
      PIECES[next++ % PIECES.length]!(shapes, ((i + 0.5) / bays - 0.5) * (acrossM - 0.3), glow);
  }
  return new Group().add(shapes.grounded().mesh(), glow.mesh("glow"));
}

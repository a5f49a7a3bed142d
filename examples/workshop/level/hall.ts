// The building: its floor, walls, windows, roof and lamps.
import { Random, vec } from "colyseus-lagroom/schema";
import type { Shapes } from "colyseus-lagroom/three";
import { Color, PlaneGeometry } from "three";
import { HALL } from "../rules/layout.ts";
import { COLOURS } from "./solids.ts";

export const LAMPS = [vec(0, 3.3, -1), vec(0, 3.3, 1), vec(3.6, 3.7, 1), vec(-2.2, 3, -3.3)];

const { min, max } = HALL;
const [WIDE_M, DEEP_M, MIDDLE_X] = [max.x - min.x, max.z - min.z, (min.x + max.x) / 2];
const PANEL_M = 1.2;
const PLANK_M = 0.25;
const BRICK = { longM: 0.5, highM: 0.2, jointM: 0.018 };

const random = new Random("workshop");
const weathered = (colour: string, by: number): Color =>
  new Color(colour).multiplyScalar(random.uniform(1 - by, 1 + by));

/** Cuts a length into pieces of `pieceM`, after a first one of `firstM`. Each is given as its middle and its length. */
function cut(lengthM: number, pieceM: number, firstM = pieceM): [number, number][] {
  const pieces: [number, number][] = [];
  for (let from = 0, to = firstM; from < lengthM - 0.01; from = to, to = Math.min(lengthM, to + pieceM))
    pieces.push([(from + to - lengthM) / 2, to - from]);
  return pieces;
}

function floor(lit: Shapes): void {
  for (const [x] of cut(WIDE_M, PLANK_M)) {
    for (const [z, longM] of cut(DEEP_M, 2, PLANK_M * Math.ceil(random.uniform(0, 8)))) {
      const plank = new PlaneGeometry(PLANK_M, longM, 1, Math.round(longM / PLANK_M)).rotateX(-Math.PI / 2);
      lit.add(plank, [MIDDLE_X + x, 0, z], weathered("#c39a6b", 0.12));
    }
  }
}

/** In the frame of the wall, which is at z = 0. */
function wall(lit: Shapes, longM: number): void {
  lit.add(
    new PlaneGeometry(longM + 0.04, max.y - PANEL_M + 0.04, 16, 6),
    [0, (max.y + PANEL_M) / 2, -0.012],
    "#cdbba6",
  );
  cut(max.y - PANEL_M, BRICK.highM).forEach(([y], row) => {
    for (const [x, brickM] of cut(longM, BRICK.longM, BRICK.longM / (1 + (row % 2)))) {
      const brick = new PlaneGeometry(brickM - BRICK.jointM, BRICK.highM - BRICK.jointM);
      lit.add(brick, [x, y + (max.y + PANEL_M) / 2, 0], weathered("#eadfcd", 0.07));
    }
  });
  for (const [x, boardM] of cut(longM, 0.5))
    lit.add(new PlaneGeometry(boardM, PANEL_M, 1, 3), [x, PANEL_M / 2, 0], weathered("#3c6f78", 0.07));
  lit.box([longM, 0.06, 0.05], [0, PANEL_M, 0], COLOURS.wood).box([longM, 0.12, 0.04], [0, 0.06, 0], COLOURS.steel);
}

function window(lit: Shapes, glowing: Shapes, x: number): void {
  const [wideM, highM, y] = [1.6, 1.5, 3.15];
  ["#e9f6f7", "#d5eef9", "#bfe4fa", "#a9d8f8", "#97cdf5", "#88c3f2"].forEach((sky, i) =>
    glowing.add(new PlaneGeometry(wideM, highM / 6), [x, y + ((i - 2.5) * highM) / 6, 0.015], sky),
  );
  for (const k of [-2, -1, 0, 1, 2]) lit.box([0.04, highM, 0.06], [x + (k * wideM) / 4, y, 0.02], COLOURS.steel);
  for (const k of [-3, -1, 1, 3]) lit.box([wideM + 0.04, 0.04, 0.05], [x, y + (k * highM) / 6, 0.02], COLOURS.steel);
  lit.box([wideM + 0.2, 0.06, 0.16], [x, y - highM / 2 - 0.05, 0.04], COLOURS.wood);
}

function roof(lit: Shapes, glowing: Shapes): void {
  lit.add(new PlaneGeometry(WIDE_M, DEEP_M, 12, 12).rotateX(Math.PI / 2), [MIDDLE_X, max.y, 0], "#fff3df");
  for (const [z] of cut(DEEP_M, 1.8)) lit.box([WIDE_M, 0.24, 0.16], [MIDDLE_X, max.y - 0.12, z], COLOURS.wood);
  for (const { x, y, z } of LAMPS) {
    lit.cylinder([0.008, 0.008, max.y - y], [x, (max.y + y) / 2, z], COLOURS.steel);
    lit.cylinder([0.05, 0.24, 0.18], [x, y + 0.09, z], COLOURS.orange);
    glowing.sphere([0.2, 0.04, 0.2], [x, y, z], "#fff6d8");
  }
}

export function build(lit: Shapes, glowing: Shapes): void {
  floor(lit);
  roof(lit, glowing);
  const walls = [
    { at: [MIDDLE_X, 0, min.z], longM: WIDE_M, windows: [-1.1] },
    { at: [min.x, 0, 0], longM: DEEP_M, windows: [-2.6, 0, 2.6] },
    { at: [MIDDLE_X, 0, max.z], longM: WIDE_M, windows: [-3, 0, 3] },
    { at: [max.x, 0, 0], longM: DEEP_M, windows: [-1.2, 1.2] },
  ] as const;
  walls.forEach(({ at, longM, windows }, side) => {
    for (const shapes of [lit, glowing]) shapes.at(at, (side * Math.PI) / 2);
    wall(lit, longM);
    for (const x of windows) window(lit, glowing, x);
  });
  lit.at([0, 0, 0]);
}

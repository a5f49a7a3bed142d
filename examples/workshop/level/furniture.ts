// What stands in the hall: the solid boxes, and the ornament on them.
import type { Vec3 } from "colyseus-lagroom/schema";
import { seatColour, type Shapes, type Triple } from "colyseus-lagroom/three";
import { CylinderGeometry, PlaneGeometry, RingGeometry } from "three";
import { BATTERY, BENCH, HALL, HOOP, LIFT, RACK, SEATS, SOCKET, standOf, TABLE } from "../rules/layout.ts";
import { BOXES, COLOURS, SOFA } from "./solids.ts";

const { wood, darkWood, steel, white, orange, yellow, locker } = COLOURS;
const triple = ({ x, y, z }: Vec3): Triple => [x, y, z];
const FLAT = { turn: [-Math.PI / 2, 0, 0] } as const;
const PAINTS = [orange, locker, yellow, "#d9534a", "#4a86c9", white];

function stripe(shapes: Shapes, [wideM, longM]: [number, number], at: Triple, colour: string): void {
  shapes.add(new PlaneGeometry(wideM, longM), at, colour, FLAT);
}

function table(shapes: Shapes): void {
  const { halfWidthM, halfLengthM, topM, netM } = TABLE;
  const [lineY, postM] = [topM + 0.002, halfWidthM + 0.1];
  stripe(shapes, [0.008, 2 * halfLengthM], [0, lineY, 0], white);
  for (const side of [-1, 1]) {
    stripe(shapes, [0.02, 2 * halfLengthM], [side * (halfWidthM - 0.01), lineY, 0], white);
    stripe(shapes, [2 * halfWidthM, 0.02], [0, lineY, side * (halfLengthM - 0.01)], white);
    shapes.box([0.025, netM + 0.07, 0.025], [side * postM, topM + netM / 2 - 0.03, 0], steel);
    shapes.box([0.14, 0.03, 0.04], [side * (postM - 0.06), topM - 0.05, 0], steel);
    shapes.box([1.2, 0.04, 0.04], [0, 0.25, side * 1.05], steel);
  }
  shapes.box([2 * postM, 0.016, 0.008], [0, topM + netM - 0.008, 0], white);
  for (let x = -postM; x < postM; x += 0.03) shapes.box([0.003, netM, 0.003], [x, topM + netM / 2, 0], "#16222d");
  for (let y = 0.01; y < netM; y += 0.03) shapes.box([2 * postM, 0.003, 0.003], [0, topM + y, 0], "#16222d");
  for (const seat of SEATS) {
    const { x, z } = standOf(seat).position;
    shapes.add(new RingGeometry(0.38, 0.43, 32), [x, 0.004, z], seatColour(seat), FLAT);
  }
}

function court(shapes: Shapes): void {
  const { centre, radiusM, board } = HOOP;
  const boardZ = board.z;
  shapes.at([centre.x, 0, 0]).ring(radiusM, 0.014, [0, centre.y, centre.z], orange);
  shapes.box([0.14, 0.04, 0.07], [0, centre.y - 0.01, boardZ + 0.05], orange);
  shapes.box([0.3, 0.3, boardZ - HALL.min.z], [0, board.y, (boardZ + HALL.min.z) / 2], steel);
  for (const [wideM, highM, y] of [
    [0.6, 0.42, board.y - 0.09],
    [1.37, 0.87, board.y],
  ] as const) {
    for (const side of [-1, 1]) {
      shapes.box([wideM + 0.035, 0.035, 0.01], [0, y + (side * highM) / 2, boardZ + 0.033], orange);
      shapes.box([0.035, highM, 0.01], [(side * wideM) / 2, y, boardZ + 0.033], orange);
    }
  }
  const knot = (i: number, shrink: number, dropM: number): Triple => {
    const angle = (Math.PI * i) / 6;
    return [shrink * radiusM * Math.cos(angle), centre.y - dropM, centre.z + shrink * radiusM * Math.sin(angle)];
  };
  for (let i = 0; i < 12; i++)
    for (const way of [-1, 1]) shapes.rod([knot(i, 1, 0), knot(i + 1.5 * way, 0.55, 0.42)], 0.004, white);
  shapes.add(new RingGeometry(2.6, 2.66, 40, 1, 1.1 * Math.PI, 0.65 * Math.PI), [0, 0.004, centre.z], white, FLAT);
  shapes.at(triple(RACK.centre));
  for (const x of RACK.slots) shapes.add(new RingGeometry(0.06, 0.085, 16), [x, 0.002, 0], darkWood, FLAT);
}

function lift(shapes: Shapes): void {
  const { low, size, riseM } = LIFT;
  shapes.at([low.x, 0, low.z]);
  for (const side of [-1, 1]) shapes.box([0.1, riseM + 1.3, 0.1], [side * 0.55, (riseM + 1.3) / 2, -0.82], yellow);
  shapes.box([1.3, 0.14, 0.12], [0, riseM + 1.3, -0.82], steel);
  stripe(shapes, [size.x + 0.16, size.z + 0.16], [0, 0.003, 0], steel);
  const { x, y, z } = SOCKET.position;
  const topM = y - BATTERY.y / 2;
  stripe(shapes.at([0, 0, 0]), [0.04, z - low.z], [x, 0.006, (z + low.z) / 2], orange);
  shapes.box([0.27, 0.08, 0.27], [x, topM - 0.045, z], yellow);
  stripe(shapes, [0.12, 0.12], [x, topM + 0.002, z], "#101a24");
}

function tin(shapes: Shapes, [x, y, z]: Triple, colour: string, highM: number): void {
  shapes.add(new CylinderGeometry(0.075, 0.075, highM, 12), [x, y + highM / 2, z], colour);
  shapes.add(new CylinderGeometry(0.078, 0.078, 0.02, 12), [x, y + highM, z], "#b9c4cb");
}

function bench(shapes: Shapes): void {
  const { centre, size } = BENCH;
  shapes.at([centre.x, 0, HALL.min.z]).box([size.x, 0.92, 0.04], [0, 1.66, 0.03], darkWood);
  for (let i = 0; i < 8; i++) {
    const [x, longM] = [0.27 * i - 0.95, 0.26 + 0.05 * ((5 * i) % 4)];
    shapes.box([0.03, longM, 0.02], [x, 1.95 - longM / 2, 0.07], i % 2 ? "#b9c4cb" : wood);
    if (i % 2) shapes.box([0.055, 0.14, 0.04], [x, 1.95 - longM, 0.07], PAINTS[i % 5]!);
    else shapes.box([0.15, 0.055, 0.05], [x, 1.95, 0.07], "#b9c4cb");
  }
  shapes.box([size.x, 0.04, 0.26], [0, 2.14, 0.13], wood);
  PAINTS.forEach((paint, i) => tin(shapes, [0.2 * i + (i > 2 ? 0.1 : -1), 2.16, 0.13], paint, 0.15 + 0.05 * (i % 2)));
  for (const side of [-1, 1]) shapes.box([0.68, 0.72, 0.01], [side * 0.76, 0.47, size.z - 0.025], "#46586a");
}

function lounge(shapes: Shapes): void {
  shapes.at(triple(SOFA), Math.PI);
  for (const x of [-0.62, 0, 0.62]) shapes.box([0.56, 0.4, 0.14], [x, 0.66, -0.16], yellow, { turn: [-0.2, 0, 0] });
  shapes.add(new RingGeometry(0, 1.1, 32), [0, 0.004, 1.3], "#3c6f78", FLAT);
  shapes.add(new RingGeometry(0.85, 0.92, 32), [0, 0.007, 1.3], "#eadfcd", FLAT);
  for (const at of [
    [-3.5, 0, 4],
    [5.5, 0, 4],
    [5.55, 0, 0],
  ] as const) {
    shapes.at(at).add(new CylinderGeometry(0.24, 0.17, 0.42, 12), [0, 0.21, 0], "#c4663c");
    for (let i = 0; i < 9; i++) {
      const longM = 0.7 + 0.2 * (i % 3);
      const leaf = new CylinderGeometry(0, 0.07, longM, 4).translate(0, longM / 2, 0).rotateZ(0.42 - 0.15 * (i % 3));
      shapes.add(leaf.rotateY(2.4 * i), [0, 0.38, 0], i % 2 ? "#3f8f55" : "#58a862");
    }
  }
}

export function furnish(shapes: Shapes): void {
  for (const { form, position, colour } of BOXES) if (colour) shapes.box(triple(form), triple(position), colour);
  for (const part of [table, court, lift, bench, lounge]) part(shapes.at([0, 0, 0]));
}

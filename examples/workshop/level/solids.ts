// The parts of the level that stop bodies and players. `make.ts` draws these same boxes, and adds the ornament.
import type { Surface, SurfaceMaterial } from "colyseus-lagroom/client";
import { Quat, vec, Vec3 } from "colyseus-lagroom/schema";
import { BATTERY, BENCH, HALL, HOOP, LOCKER, RACK, SOCKET, TABLE } from "../rules/layout.ts";

export const COLOURS = {
  wood: "#c99a62",
  darkWood: "#8a5f3a",
  steel: "#34424f",
  table: "#1d6796",
  locker: "#2f9c92",
  cloth: "#b8503c",
  white: "#f4f8f9",
  orange: "#f07426",
  yellow: "#ffc247",
};

/** A box without a colour is drawn in some other way. */
export interface Box extends SurfaceMaterial {
  form: Vec3;
  position: Vec3;
  colour?: string;
}

const boxesAt =
  (origin: Vec3) =>
  (form: Vec3, at: Vec3, colour?: string, material?: SurfaceMaterial): Box => ({
    form,
    position: Vec3.add(origin, at),
    colour,
    ...material,
  });
const SIDES = [-1, 1];
const corners = (x: number, y: number, z: number): Vec3[] =>
  SIDES.flatMap((i) => SIDES.map((k) => vec(i * x, y, k * z)));

function hall(): Box[] {
  const box = boxesAt(Vec3.lerp(HALL.min, HALL.max, 0.5));
  const { x, y, z } = Vec3.add(Vec3.sub(HALL.max, HALL.min), vec(1, 1, 1));
  return SIDES.flatMap((side) => [
    box(vec(x, 1, z), vec(0, (side * y) / 2, 0)),
    box(vec(1, y, z), vec((side * x) / 2, 0, 0)),
    box(vec(x, y, 1), vec(0, 0, (side * z) / 2)),
  ]);
}

function table(): Box[] {
  const box = boxesAt(Vec3.ZERO);
  const { halfWidthM, halfLengthM, topM, netM } = TABLE;
  const inPlay = { friction: 0, landing: false };
  return [
    box(vec(2 * halfWidthM, 0.06, 2 * halfLengthM), vec(0, topM - 0.03, 0), COLOURS.table, inPlay),
    box(vec(2 * halfWidthM + 0.2, netM, 0.012), vec(0, topM + netM / 2, 0), undefined, inPlay),
    ...corners(0.6, 0.35, 1.05).map((at) => box(vec(0.06, 0.7, 0.06), at, COLOURS.steel)),
  ];
}

function bench(): Box[] {
  const box = boxesAt(BENCH.centre);
  const { x, y, z } = BENCH.size;
  return [
    box(vec(x, 0.06, z), vec(0, y - 0.03, 0), COLOURS.wood),
    box(vec(0.74, 0.66, z - 0.06), vec(0, 0.33, 0), COLOURS.steel),
    ...SIDES.map((side) => box(vec(0.78, y - 0.06, z - 0.06), vec(side * 0.76, (y - 0.06) / 2, 0), COLOURS.steel)),
  ];
}

function locker(): Box[] {
  const box = boxesAt(LOCKER.centre);
  const { x, y, z } = LOCKER.size;
  return [
    box(vec(x, y, 0.04), vec(0, y / 2, 0.02 - z / 2), COLOURS.steel),
    ...SIDES.map((side) => box(vec(0.04, y, z), vec((side * x) / 2, y / 2, 0), COLOURS.locker)),
    ...[0.06, LOCKER.shelfM, y].map((topM) => box(vec(x, 0.06, z), vec(0, topM - 0.03, 0), COLOURS.locker)),
  ];
}

function rack(): Box[] {
  const box = boxesAt(RACK.centre);
  return [
    box(vec(0.96, 0.04, 0.32), vec(0, -0.02, 0), COLOURS.wood),
    ...corners(0.44, -0.42, 0.12).map((at) => box(vec(0.04, 0.76, 0.04), at, COLOURS.steel)),
  ];
}

export const SOFA = vec(2.4, 0, 4.05);

function sofa(): Box[] {
  const box = boxesAt(SOFA);
  return [
    box(vec(1.9, 0.44, 0.8), vec(0, 0.22, 0), COLOURS.cloth),
    box(vec(1.9, 0.9, 0.2), vec(0, 0.45, 0.33), COLOURS.cloth),
    ...SIDES.map((side) => box(vec(0.2, 0.64, 0.86), vec(side * 1.05, 0.32, 0), COLOURS.cloth)),
  ];
}

const chargerM = SOCKET.position.y - BATTERY.y / 2;

export const BOXES: Box[] = [
  ...hall(),
  ...table(),
  ...bench(),
  ...locker(),
  ...rack(),
  ...sofa(),
  { form: vec(0.24, chargerM, 0.24), position: { ...SOCKET.position, y: chargerM / 2 }, colour: COLOURS.steel },
  { form: vec(1.4, 0.9, 0.06), position: HOOP.board, colour: COLOURS.white },
];

const RIM_PIECES = 12;
const rim = Array.from({ length: RIM_PIECES }, (_, i): Surface => {
  const round = Quat.fromTurn(vec(0, (2 * Math.PI * i) / RIM_PIECES, 0));
  return {
    form: { capsule: { radiusM: 0.014, heightM: 0.17 } },
    position: Vec3.add(HOOP.centre, Quat.rotate(round, vec(HOOP.radiusM, 0, 0))),
    rotation: Quat.multiply(round, Quat.fromTurn(vec(Math.PI / 2, 0, 0))),
    landing: false,
  };
});

export const SCENERY: Surface[] = [...BOXES.map(({ colour: _colour, ...surface }) => surface), ...rim];

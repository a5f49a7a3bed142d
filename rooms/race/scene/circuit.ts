// The hall, the course and the drivers' platform. Nothing here moves.
import { BufferGeometry, Group, type Mesh, PlaneGeometry, Vector3 } from "three";
import { distance, Random, vec } from "../../../api/schema.ts";
import { blobShadow, PALETTE, roomShell, seatColour, Shapes, type Triple, yawOf } from "../../../api/three.ts";
import { BARRIER_M, directionAt, LAP_M, locate, pointAt, ROAD_M, standOf } from "../rules/course.ts";
import { CHECKPOINTS } from "../rules/progress.ts";
import { MOST_CARS } from "../state.ts";

const PIECES = 256;
const PIECE_M = LAP_M / PIECES;
const BARRIER_HEIGHT_M = 0.12;
const BARRIER_WIDTH_M = 0.12;
const FLAT = { turn: [-Math.PI / 2, 0, 0] } as const;

/** A line along the course: so far to the right of its centre, and so high. */
type Edge = [sideM: number, heightM: number];

/** Adds the surface between two edges. It faces up when the first is on the left. */
function strip(shapes: Shapes, fromM: number, lengthM: number, left: Edge, right: Edge, colour: string): void {
  const corner = (alongM: number, [sideM, heightM]: Edge): Vector3 =>
    new Vector3().copy(pointAt(alongM, sideM)).setY(heightM);
  const [a, b] = [corner(fromM, left), corner(fromM, right)];
  const [c, d] = [corner(fromM + lengthM, left), corner(fromM + lengthM, right)];
  const geometry = new BufferGeometry().setFromPoints([a, b, c, c, b, d]);
  geometry.computeVertexNormals();
  shapes.add(geometry, [0, 0, 0], colour);
}

function course(): Mesh {
  const shapes = new Shapes().add(new PlaneGeometry(25, 14.6), [0, -0.02, 0], "#3f8a4f", FLAT);
  for (let i = 0; i < PIECES; i++) {
    const band = (left: Edge, right: Edge, colour: string): void =>
      strip(shapes, i * PIECE_M, PIECE_M, left, right, colour);
    const bend = distance(directionAt((i - 2) * PIECE_M), directionAt((i + 3) * PIECE_M)) > 0.1;
    const kerb = bend && i % 2 === 0 ? PALETTE.danger : PALETTE.paper;
    const tarmacM = ROAD_M - (bend ? 0.12 : 0.05);
    const verge = i % 8 < 4 ? "#d2b980" : "#ccb278";
    band([-BARRIER_M, 0], [-ROAD_M, 0], verge);
    band([-ROAD_M, 0], [-tarmacM, 0], kerb);
    band([-tarmacM, 0], [tarmacM, 0], i % 8 < 4 ? "#414a54" : "#3e4751");
    band([tarmacM, 0], [ROAD_M, 0], kerb);
    band([ROAD_M, 0], [BARRIER_M, 0], verge);
    if (i % 4 === 2) band([-0.015, 0.003], [0.015, 0.003], "#7d8892");
    for (const leftM of [-BARRIER_M - BARRIER_WIDTH_M, BARRIER_M]) {
      const [rightM, colour] = [leftM + BARRIER_WIDTH_M, i % 8 < 4 ? PALETTE.paper : PALETTE.slate];
      band([leftM, -0.02], [leftM, BARRIER_HEIGHT_M], colour);
      band([leftM, BARRIER_HEIGHT_M], [rightM, BARRIER_HEIGHT_M], colour);
      band([rightM, BARRIER_HEIGHT_M], [rightM, -0.02], colour);
    }
  }
  const squareM = ROAD_M / 6;
  for (let i = 0; i < 36; i++) {
    const [row, leftM] = [Math.floor(i / 12), (i % 12) * squareM - ROAD_M];
    const colour = (i + row) % 2 ? PALETTE.ink : PALETTE.paper;
    strip(shapes, row * squareM, squareM, [leftM, 0.004], [leftM + squareM, 0.004], colour);
  }
  return shapes.mesh();
}

/** The parts that follow have -z along the course. */
function alongCourse(shapes: Shapes, alongM: number): Shapes {
  const [{ x, z }, direction] = [pointAt(alongM), directionAt(alongM)];
  return shapes.at([x, 0, z], yawOf(direction));
}

/** Each checkpoint has two posts, and an arrow on the road that shows the way. */
function checkpoints(): Mesh {
  const shapes = new Shapes();
  for (let i = 0; i < CHECKPOINTS; i++) {
    alongCourse(shapes, (i * LAP_M) / CHECKPOINTS);
    for (const side of [-1, 1]) {
      const x = side * (BARRIER_M + BARRIER_WIDTH_M / 2);
      shapes.cylinder([0.03, 0.03, 0.7], [x, 0.35, 0], PALETTE.steel);
      shapes.sphere(0.09, [x, 0.74, 0], i === 0 ? PALETTE.paper : PALETTE.gold);
      if (i > 0) shapes.box([0.5, 0.004, 0.09], [side * 0.18, 0.004, 0], PALETTE.gold, { turn: [0, -side * 0.6, 0] });
    }
  }
  return shapes.mesh();
}

function trees(): Group {
  const random = new Random("trees");
  const spots: { x: number; z: number }[] = [];
  const shapes = new Shapes();
  for (let tries = 0; tries < 260; tries++) {
    const [x, z] = [random.uniform(-12, 12), random.uniform(-6.9, 4)];
    const crowded = spots.some((spot) => distance(vec(spot.x, 0, spot.z), vec(x, 0, z)) < 1.3);
    if (crowded || Math.abs(locate(x, z).sideM) < BARRIER_M + 0.75) continue;
    const [size, green] = [random.uniform(0.7, 1.1), tries % 2 ? "#2a6e45" : "#5aa650"];
    spots.push({ x, z });
    shapes.cylinder([0.04, 0.05, 0.3], [x, 0.1, z], PALETTE.wood);
    shapes.cylinder([0.08, 0.34 * size, 0.45 * size], [x, 0.42 * size, z], green);
    shapes.cylinder([0, 0.24 * size, 0.45 * size], [x, 0.75 * size, z], green);
  }
  return new Group().add(shapes.mesh(), blobShadow(0.55, spots));
}

function platform(): Mesh {
  const { y, z } = standOf(1);
  const shapes = new Shapes().box([5.4, 0.12, 1.8], [0, y - 0.06, z + 0.4], PALETTE.slate);
  for (let seat = 1; seat <= MOST_CARS; seat++)
    shapes.cylinder([0.35, 0.35, 0.01], [standOf(seat).x, y + 0.005, z], seatColour(seat));
  for (const x of [-2.6, 2.6])
    for (const dz of [-0.45, 1.2]) shapes.cylinder([0.04, 0.04, y + 0.6], [x, (y + 0.6) / 2, z + dz], PALETTE.steel);
  const rail = [1.2, -0.45, -0.45, 1.2].map((dz, i): Triple => [i < 2 ? -2.6 : 2.6, y + 0.6, z + dz]);
  return shapes.rod(rail, 0.015, PALETTE.steel).mesh();
}

export function circuit(): Group {
  const hall = roomShell({ widthM: 30, depthM: 23, heightM: 9, floor: "#7f98a1" });
  hall.position.y = -0.04;
  return new Group().add(hall, course(), checkpoints(), trees(), platform());
}

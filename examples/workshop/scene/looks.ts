// How each kind of body looks. Each is one mesh, drawn about the body's origin.
import { PALETTE, seatColour, Shapes, type Triple } from "colyseus-lagroom/three";
import { type Mesh, SphereGeometry } from "three";
import { COLOURS } from "../level/solids.ts";
import {
  BALL,
  BASKETBALL_M,
  BAT,
  batOf,
  BATTERY,
  BOWL_M,
  CRATE_M,
  DOOR,
  DRAWER,
  DRAWER_PARTS,
  LIFT,
} from "../rules/layout.ts";

const { wood, darkWood, steel, white, orange, yellow, locker } = COLOURS;
const MIDDLE: Triple = [0, 0, 0];
const SIDES = [-1, 1];
const ABOUT_X = { turn: [0, 0, Math.PI / 2] } as const;
const ABOUT_Z = { turn: [Math.PI / 2, 0, 0] } as const;

function bat({ id }: { id: string }): Mesh {
  const { blade, radiusM, thickM } = BAT;
  return new Shapes()
    .box([0.026, 0.03, 0.13], MIDDLE, wood, { roundM: 0.008 })
    .cylinder([radiusM, radiusM, thickM / 2], [0, 0, blade.z], wood, ABOUT_X)
    .cylinder([radiusM - 0.004, radiusM - 0.004, thickM], [0, 0, blade.z], seatColour(id === batOf(1) ? 1 : 2), ABOUT_X)
    .mesh();
}

function basketball(): Mesh {
  const shapes = new Shapes().sphere(BASKETBALL_M, MIDDLE, orange);
  for (const way of [{}, ABOUT_X, ABOUT_Z]) shapes.ring(BASKETBALL_M - 0.002, 0.004, MIDDLE, PALETTE.ink, way);
  return shapes.mesh();
}

function bowl(): Mesh {
  const shapes = new Shapes().sphere(BOWL_M, MIDDLE, "#7a4fd0");
  for (const [x, y] of [
    [-0.025, 0.045],
    [0.025, 0.045],
    [0, -0.01],
  ] as const)
    shapes.sphere(0.017, [x, y, Math.sqrt((BOWL_M - 0.01) ** 2 - x * x - y * y)], PALETTE.ink);
  return shapes.mesh("gloss");
}

function crate(): Mesh {
  const [inM, edgeM, slatM] = [CRATE_M - 0.02, CRATE_M / 2 - 0.022, 0.044];
  const shapes = new Shapes().box([inM, inM, inM], MIDDLE, "#dcb278");
  for (const a of SIDES) {
    for (const b of SIDES) {
      shapes.box([CRATE_M, slatM, slatM], [0, a * edgeM, b * edgeM], darkWood);
      shapes.box([slatM, CRATE_M, slatM], [a * edgeM, 0, b * edgeM], darkWood);
      shapes.box([slatM, slatM, CRATE_M], [a * edgeM, b * edgeM, 0], darkWood);
    }
    shapes.box([0.42, slatM, 0.014], [0, 0, (a * inM) / 2], darkWood, { turn: [0, 0, Math.PI / 4] });
    shapes.box([0.014, slatM, 0.42], [(a * inM) / 2, 0, 0], darkWood, { turn: [Math.PI / 4, 0, 0] });
  }
  return shapes.mesh();
}

function battery(): Mesh {
  const { x, y, z } = BATTERY;
  return new Shapes()
    .box([x, y, z], MIDDLE, PALETTE.held, { roundM: 0.012 })
    .box([x + 0.004, 0.04, z + 0.004], [0, -0.035, 0], PALETTE.ink)
    .cylinder([0.018, 0.018, 0.02], [0, y / 2, 0], yellow)
    .mesh("gloss");
}

function drawer(): Mesh {
  const shapes = new Shapes().box([0.24, 0.025, 0.04], [0, 0, DRAWER.size.z / 2 + 0.02], white);
  for (const { form, position: at } of DRAWER_PARTS) shapes.box([form.x, form.y, form.z], [at.x, at.y, at.z], orange);
  return shapes.mesh();
}

function door(): Mesh {
  const { x, y, z } = DOOR.size;
  const shapes = new Shapes().box([x, y, z], MIDDLE, locker).box([0.035, 0.24, 0.1], [0.09 - x / 2, 0.05, 0], white);
  for (const slitY of [0.6, 0.67, 0.74, -0.67, -0.74]) shapes.box([0.45, 0.022, z + 0.006], [0, slitY, 0], steel);
  return shapes.mesh();
}

export function lift(): Mesh {
  const { x, y, z } = LIFT.size;
  const shapes = new Shapes().box([x, y, z], MIDDLE, yellow).box([x - 0.2, y + 0.02, z - 0.2], MIDDLE, "#6d7d8a");
  for (let at = -0.6; at < 0.7; at += 0.3)
    shapes.box([0.13, y + 0.008, z + 0.01], [at, 0, 0], steel).box([x + 0.01, y + 0.008, 0.13], [0, 0, at], steel);
  return shapes.mesh();
}

// The ball passes close to the eye, so it has more sides than `sphere` gives one so small.
const ball = (): Mesh => new Shapes().add(new SphereGeometry(BALL.radiusM, 24, 16), MIDDLE, "#ffb01f").mesh("glow");

export const LOOKS = { ball, bat, basketball, bowl, crate, battery, drawer, door };

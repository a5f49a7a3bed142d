// Where everything stands, in metres. The table is at the origin, and the toys line the wall at -z.
import type { Form, Shape } from "colyseus-lagroom/client";
import { type Bounds, Pose, Quat, vec, Vec3 } from "colyseus-lagroom/schema";

export const HALL: Bounds = { min: vec(-4, 0, -4.5), max: vec(6, 4.6, 4.5) };
/** The zone in which a ball counts as having fallen. */
export const FLOOR = { id: "floor", min: vec(-Infinity, -Infinity, -Infinity), max: vec(Infinity, 0.45, Infinity) };

export const SEATS = [1, 2] as const;
export const rivalOf = (seat: number): number => 3 - seat;
/** The sign of z at a seat's end of the table. */
export const sideOf = (seat: number): number => (seat === 2 ? -1 : 1);

/** A pose that is given for seat 1, at a seat's own end of the table. */
function atEnd(seat: number, position: Vec3, rotation = Quat.IDENTITY): Pose {
  return Pose.compose({ position: Vec3.ZERO, rotation: Quat.facing(vec(0, 0, -sideOf(seat))) }, { position, rotation });
}

export const TABLE = { halfWidthM: 0.7625, halfLengthM: 1.37, topM: 0.76, netM: 0.1525 };
export const BALL = { id: "ball", radiusM: 0.025, restitution: 0.88, drag: 0.3 };
/** A bat's origin is in its handle. Its blade lies along -z, and faces x. */
export const BAT = { blade: vec(0, 0, -0.15), radiusM: 0.1, thickM: 0.016 };

export const batOf = (seat: number): string => `bat ${seat}`;
const STANDS = SEATS.map((seat) => atEnd(seat, vec(0, 0, 2)));
export const standOf = (seat: number): Pose => STANDS[seat === 2 ? 1 : 0]!;
export const batHomeOf = (seat: number): Pose =>
  atEnd(seat, vec(0.45, TABLE.topM + 0.016, 1.25), Quat.fromTurn(vec(0, 0, Math.PI / 2)));
/** The ball hangs here for a seat's serve. */
export const teeOf = (seat: number): Pose => atEnd(seat, vec(0, 1.05, 1.35));

export const HOOP = { centre: vec(3.3, 2.4, -3.78), radiusM: 0.3, board: vec(3.3, 2.72, -4.15) };
export const BASKETBALL_M = 0.12;
export const RACK = { centre: vec(2.1, 0.8, -0.7), slots: [-0.3, 0, 0.3] };

export const LIFT = { id: "lift", low: vec(4.7, 0.06, -3.6), size: vec(1.5, 0.12, 1.5), riseM: 1.3 };
export const SOCKET = { id: "charger", position: vec(5.3, 1.13, -2.45) };

export const BENCH = { centre: vec(-2.2, 0, -4.1), size: vec(2.4, 0.95, 0.8) };
export const DRAWER = { position: vec(-2.2, 0.78, -3.95), size: vec(0.7, 0.18, 0.5), travelM: 0.42 };
export const BATTERY = vec(0.09, 0.14, 0.09);

export const LOCKER = { centre: vec(1.4, 0, -4.2), size: vec(0.9, 2, 0.6), shelfM: 1 };
export const DOOR = { position: vec(1.4, 1.02, -3.87), size: vec(0.88, 1.92, 0.04), openRad: 2.3 };
export const BOWL_M = 0.11;

export const CRATE_M = 0.36;
export const STACK = vec(-3.1, 0, -1.6);

const { x: wideM, y: highM, z: deepM } = DRAWER.size;
/** The drawer's floor and its four sides. */
export const DRAWER_PARTS = [
  { form: vec(wideM, 0.03, deepM), position: vec(0, 0.015 - highM / 2, 0) },
  ...[-1, 1].flatMap((side) => [
    { form: vec(0.03, highM, deepM), position: vec((side * (wideM - 0.03)) / 2, 0, 0) },
    { form: vec(wideM, highM, 0.03), position: vec(0, 0, (side * (deepM - 0.03)) / 2) },
  ]),
];

const bat: Form = {
  parts: [
    { form: vec(0.026, 0.03, 0.12) },
    {
      form: { cylinder: { radiusM: BAT.radiusM, heightM: BAT.thickM } },
      position: BAT.blade,
      rotation: Quat.fromTurn(vec(0, 0, Math.PI / 2)),
    },
  ],
};

/** The ball has no friction, and so takes no spin: a player can tell where it will go from its path alone. */
export const SHAPES: Record<string, Shape> = {
  ball: { form: BALL.radiusM, massKg: 0.003, restitution: BALL.restitution, drag: BALL.drag, friction: 0 },
  bat: { form: bat, massKg: 0.2, friction: 0 },
  basketball: { form: BASKETBALL_M, massKg: 0.6, restitution: 0.6 },
  bowl: { form: BOWL_M, massKg: 6, restitution: 0.1, spinDamping: 0.8 },
  crate: { form: vec(CRATE_M, CRATE_M, CRATE_M), massKg: 0.8 },
  battery: { form: BATTERY, massKg: 0.3 },
  drawer: { form: { parts: DRAWER_PARTS } },
  door: { form: DOOR.size },
  lift: { form: LIFT.size },
};

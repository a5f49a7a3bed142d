import { schema, type SchemaType, t } from "@colyseus/schema";
import { clamp, defineTrack, field, type Field, GameState, type Track } from "../../api/schema.ts";

export const MOST_CARS = 4;
/** `free` lets each driver choose. */
export const VIEWS = ["free", "above", "cockpit"] as const;

export const DriverState = schema(
  {
    /** From 1. */
    place: t.uint8().default(0),
    /** The time of each lap so far. */
    lapsS: t.array("float32"),
    /** Left before the finish. */
    retired: t.boolean().default(false),
  },
  "LagroomDriver",
);
export type DriverState = SchemaType<typeof DriverState>;

export const CollisionState = schema(
  {
    /** From 1 in each trial. */
    number: t.uint16().default(0),
    atMs: t.float64().default(0),
    /** The two seats, the lower first. */
    a: t.uint8().default(0),
    b: t.uint8().default(0),
  },
  "LagroomCollision",
);
export type CollisionState = SchemaType<typeof CollisionState>;

export const RaceState = GameState.extend(
  {
    laps: t.uint8().default(0),
    /** An index of `VIEWS`. */
    view: t.uint8().default(0),
    /** By seat, from 0. */
    drivers: t.array(DriverState),
    /** The latest few, oldest first. */
    collisions: t.array(CollisionState),
  },
  "LagroomRace",
);
export type RaceState = SchemaType<typeof RaceState>;

/** Each from -1 to 1. `steer` is to the right; a negative `throttle` brakes, and then reverses. */
export interface Controls {
  steer: number;
  throttle: number;
}

/** A car on the floor. `heading` is its turn about y, in radians: at 0 it points along -z. */
export interface Car {
  x: number;
  z: number;
  heading: number;
  vx: number;
  vz: number;
  /** How far the front wheels are turned, from -1 to 1. They follow `steer`. */
  wheel: number;
}

const NOTCHES = 32;
/** Whatever a device or a client gives, as one of the values that the wire carries. */
export const notched = (value: number): number => Math.round(clamp(value || 0, -1, 1) * NOTCHES) / NOTCHES;

/** More steps than pass between two samples. */
export const STEPS_PER_SAMPLE = 4;

const recentControls: Field<Controls[]> = {
  size: 2 * STEPS_PER_SAMPLE,
  pack(recent, into) {
    for (const { steer, throttle } of recent) into.push((steer * NOTCHES) | 0, (throttle * NOTCHES) | 0);
  },
  unpack: (packed, at) =>
    Array.from({ length: STEPS_PER_SAMPLE }, (_, i) => ({
      steer: notched(packed[at + 2 * i]! / NOTCHES),
      throttle: notched(packed[at + 2 * i + 1]! / NOTCHES),
    })),
  blend: (a) => a,
};

export interface ControlsSample {
  /** How many steps after the sample's own time the last of `recent` takes effect. */
  leadSteps: number;
  /** One for each step, oldest first. */
  recent: Controls[];
}

/** All that a driver tells the server. Positions, laps and collisions are never a client's to report. */
export const controlsTrack = defineTrack<ControlsSample>(1, { leadSteps: field.integer, recent: recentControls });

/** The server's confirmed cars, by seat from 0. */
export const carTracks: Track<Car>[] = Array.from({ length: MOST_CARS }, (_, i) =>
  defineTrack<Car>(2 + i, {
    x: field.scalar(0.001),
    z: field.scalar(0.001),
    heading: field.scalar(0.001),
    vx: field.scalar(0.002),
    vz: field.scalar(0.002),
    wheel: field.scalar(0.005),
  }),
);

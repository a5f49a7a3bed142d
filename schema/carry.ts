// Bodies that two players carry together. docs/carrying.md explains the parts.
import { schema, type SchemaType, t } from "@colyseus/schema";
import type { Pose } from "./pose.ts";
import { defineReservedTrack, field } from "./track.ts";
import type { Vec3 } from "./vector.ts";

export const CarriedState = schema(
  {
    /** The number from which `trackOf` derives the id of its track. */
    index: t.uint8().default(0),
    /** Tells clients which look to use. */
    kind: t.string().default(""),
    // These fields are the body's `Feel`.
    stiffnessNpm: t.float32().default(0),
    sagM: t.float32().default(0),
    pressed: t.boolean().default(false),
    /** The seats that carry it, or both 0. */
    first: t.uint8().default(0),
    second: t.uint8().default(0),
    /** The holder that it waits for, or 0; and when it will drop, in room time. */
    waitingFor: t.uint8().default(0),
    dropAtMs: t.float64().default(0),
    /** Counts its placements, modulo 256, so that clients do not draw one as a movement. */
    placements: t.uint8().default(0),
    /** Still and untouched, at the pose below. Otherwise its track says where it is. */
    resting: t.boolean().default(true),
    x: t.float32().default(0),
    y: t.float32().default(0),
    z: t.float32().default(0),
    qx: t.float32().default(0),
    qy: t.float32().default(0),
    qz: t.float32().default(0),
    qw: t.float32().default(1),
  },
  "LagroomCarried",
);
export type CarriedState = SchemaType<typeof CarriedState>;

/** A `Load` advances by this much at a time. */
export const CARRY_STEP_S = 1 / 72;

/** One player's hand at one instant. */
export interface Touch {
  seat: number;
  point: Vec3;
  gripping: boolean;
}

/** One hand's hold on a body. */
export interface Grip {
  seat: number;
  /** Where the hand would feel nothing, from the body's centre, along the world's axes. */
  anchor: Vec3;
  /** The force on the hand, in newtons. */
  force: Vec3;
}

/** What a client needs to predict a carried body. */
export interface Feel {
  /** The stiffness of the spring between each hand and its anchor. */
  stiffnessNpm: number;
  /** How far its weight stretches those springs. */
  sagM: number;
  /** It is squeezed between the hands and keeps its heading. Otherwise it is held, and turns with them. */
  pressed: boolean;
}

/** A carried body's physics, and its rules for holding and dropping. It runs on the server, and knows no netcode. */
export interface Load {
  readonly feel: Feel;
  readonly pose: Pose;
  readonly grips: readonly Grip[];
  /** Whether two hands carry the body. They are the first two of `grips`. */
  readonly carried: boolean;
  readonly resting: boolean;
  /** Advances by `CARRY_STEP_S`. A hand that is left out has let go. */
  step(touches: readonly Touch[]): void;
  /** Ends every grip, and sets the body down at `pose`. */
  place(pose: Pose): void;
  free?(): void;
}

/** What a player streams in a room that has carried bodies. */
export interface Hold {
  point: Vec3;
  gripping: boolean;
  /** The player's client had heard nothing from the partner for a while, and was guessing. */
  guessing: boolean;
  /** The client had heard nothing for longer still, and was showing the body as waiting. */
  blind: boolean;
  /** All the energy that this client has passed to its partners so far, modulo `GIVEN_WRAP_MJ`. */
  givenMj: number;
}

export const GIVEN_WRAP_MJ = 2 ** 20;

const fine = field.vector(0.0001);
const newtons = field.vector(0.002);

export const holdTrack = defineReservedTrack<Hold>(15, {
  point: fine,
  gripping: field.flag,
  guessing: field.flag,
  blind: field.flag,
  givenMj: field.integer,
});

/** The server's simulation of a carried body at one instant. A seat of 0 is no grip. */
export interface CarriedSample {
  pose: Pose;
  /** The share of the stiffness that is left against a moving hand's getting out of line, at the holders' delay. */
  firmness: number;
  firstSeat: number;
  firstAnchor: Vec3;
  firstForce: Vec3;
  secondSeat: number;
  secondAnchor: Vec3;
  secondForce: Vec3;
}

/** Carried bodies take the last track ids, one each. */
export const MOST_CARRIED = 64;

export const carriedTrack = defineReservedTrack<CarriedSample>(4096 - MOST_CARRIED, {
  pose: field.pose,
  firmness: field.scalar(0.01),
  firstSeat: field.integer,
  firstAnchor: fine,
  firstForce: newtons,
  secondSeat: field.integer,
  secondAnchor: fine,
  secondForce: newtons,
});

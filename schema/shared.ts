import { schema, type SchemaType, t } from "@colyseus/schema";
import { readAttitude, writeAttitude } from "./attitude.ts";
import { CarriedState } from "./carry.ts";
import { ContestState } from "./contest.ts";
import { compact, real } from "./fields.ts";
import { JointState } from "./joint.ts";
import { NetcodeState } from "./netcode.ts";
import { PlatformState } from "./platform.ts";
import type { Motion } from "./pose.ts";
import { SocketState } from "./socket.ts";
import type { Hand } from "./tracks.ts";
import { VacancyState } from "./vacancy.ts";
import { vec } from "./vector.ts";
import { GoalState } from "./zone.ts";

export const PlayerState = schema(
  {
    /** From 1. */
    seat: t.uint8().default(0),
    name: t.string().default(""),
    bot: t.boolean().default(false),
    ready: t.boolean().default(false),
    connected: t.boolean().default(true),
    /** Connected, but sending nothing: a hidden tab, a sleeping headset or a stalled link. */
    away: t.boolean().default(true),
    /** The round trip that the server measures. */
    rttMs: t.uint16().default(0),
    /** The configured one-way delays. They are 0 unless the netcode has `configuredDelays`. */
    upMs: t.uint16().default(0),
    downMs: t.uint16().default(0),
  },
  "LagroomPlayer",
);
export type PlayerState = SchemaType<typeof PlayerState>;

export type BodyMode = "rest" | "held" | "flight";

export const BodyState = schema(
  {
    /** Numbers the body's tracks. */
    index: t.uint16().default(0),
    /** Tells clients which shape and look to use. */
    kind: t.string().default(""),
    reachM: real(),
    rangeM: t.float32().optional(),
    radiusM: t.float32().optional(),
    twoHands: t.boolean().optional(),
    maxSpeedMps: real(),
    /** Below this height it has left the world. */
    floorM: real(),
    snap: t.boolean().default(false),
    bareHands: t.boolean().default(false),
    /** Who may not grab or strike it. `isLocked` reads this. */
    lock: t.string().default(""),
    mode: t.string<BodyMode>().default("rest"),
    /** The hand-over counter. Every grab, launch and placement raises it; coming to rest does not. */
    tenure: compact(),
    /** The seat that holds or simulates the body. 0 is the server. */
    owner: t.uint8().default(0),
    /** The seat that holds it, or 0. */
    holder: t.uint8().default(0),
    hand: t.string<Hand>().default("right"),
    /** The seat whose act began this tenure, and that seat's number for the act. 0 is the server. */
    by: t.uint8().default(0),
    act: compact(),
    /** When the mode began, in room time. */
    atMs: compact(),
    /** The owner streams it. Otherwise it is in a hand, or on the path in `legs`. */
    streamed: t.boolean().default(false),
    /** A strike began this tenure. */
    struck: t.boolean().default(false),
    /** Held or struck: the flight time at which it was taken, or -1 if it was not in flight. */
    takenS: t.float32().default(-1),
    // At rest, its pose. In flight, its launch state. Held, its pose in the hand's frame.
    x: real(),
    y: real(),
    z: real(),
    /** The rotation, velocity and spin, which `readMotion` unpacks. A held body's velocity is a second hand's place. */
    attitude: t.string().default(""),
    /** The latest legs of a flight's path, oldest first. netcode/flight/leg.ts has their layout. */
    legs: t.array("string"),
    joint: t.ref(JointState).optional(),
    // These two are emptied and never unset, since a client that reconnects is not told of a field that was unset.
    /** At rest, the socket that it is in. In flight, one that it was let go at, while that claim is judged. */
    socket: t.string().default(""),
    /** At rest, the platform that carries it. Its pose is then in that platform's frame. */
    platform: t.string().default(""),
  },
  "LagroomBody",
);
export type BodyState = SchemaType<typeof BodyState>;

/** Whether a joint or a socket keeps the body, so that only a hand or the room can move it. */
export const anchored = ({ joint, socket }: Partial<Pick<BodyState, "joint" | "socket">>): boolean =>
  !!(joint ?? socket);

type MotionFields = Pick<BodyState, "x" | "y" | "z" | "attitude">;

export function readMotion({ x, y, z, attitude }: MotionFields): Motion {
  return { position: vec(x, y, z), ...readAttitude(attitude) };
}

/** Rounded as the wire rounds them. Everyone, the thrower too, then draws from the same numbers. */
export function motionFields(motion: Motion): MotionFields {
  const { x, y, z } = motion.position;
  return { x: Math.fround(x), y: Math.fround(y), z: Math.fround(z), attitude: writeAttitude(motion) };
}

export function setMotion(state: MotionFields, motion: Motion): void {
  ({ x: state.x, y: state.y, z: state.z, attitude: state.attitude } = motionFields(motion));
}

/** What our plugins keep in a room's state. The room declares it as `shared: t.ref(SharedState)`. */
export const SharedState = schema(
  {
    /** By session id. Spectators are not listed. */
    players: t.map(PlayerState),
    carried: t.map(CarriedState),
    bodies: t.map(BodyState),
    vacancies: t.map(VacancyState),
    /** The seat whose client simulates the resting bodies that platforms run into, or 0. */
    steward: t.uint8().default(0),
    /** The room listens for `hit`, so clients report the bodies that meet. */
    hearsHits: t.boolean().default(false),
    /** Whether the room has zones, which need every player to report on every flight. */
    hasZones: t.boolean().default(false),
    /** The zones at whose edges flights wait. The other zones are known only to the server. */
    goals: t.map(GoalState),
    contests: t.map(ContestState),
    netcode: t.ref(NetcodeState),
    /** The scheme's place in `SCHEME_NAMES`: a study's participants must not be sent the condition's name. */
    scheme: t.uint8().default(0),
    tickHz: t.uint8().default(30),
    /** Clients take a sample at every this many ticks. */
    ticksPerSample: t.uint8().default(1),
    /** Samples travel, both ways, this many at a time. */
    samplesPerFrame: t.uint8().default(1),
    /** The server's `PROTOCOL`. The default is not that, since a client's own copy of this class would then claim it. */
    protocol: t.uint8().default(0),
    sockets: t.map(SocketState),
    platforms: t.map(PlatformState),
    /** So many players do so much that news which can wait for a turn of frames does. */
    busy: t.boolean().default(false),
  },
  "LagroomShared",
);
export type SharedState = SchemaType<typeof SharedState>;

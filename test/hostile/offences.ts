// Seeded bad input: each message that a room knows with one part spoiled, and frames of samples that no client would send.
import { Protocol } from "@colyseus/core";
import { encode } from "@colyseus/schema";
import { Packr } from "msgpackr";
import { ANSWER, SHOWN } from "../../schema/contest.ts";
import { DOUSED } from "../../rooms/fire/state.ts";
import { writeActs } from "../../schema/acts.ts";
import { holdTrack } from "../../schema/carry.ts";
import { cubeTrack } from "../../rooms/cubes/state.ts";
import { packPing } from "../../schema/clock.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { ORIGIN } from "../../schema/pose.ts";
import { controlsTrack } from "../../rooms/race/state.ts";
import { feltTrack } from "../../rooms/ring/state.ts";
import { Outgoing, Stream } from "../../schema/stream.ts";
import { FELT } from "../../rooms/threshold/state.ts";
import { PACKED_LIMIT } from "../../schema/track.ts";
import { avatarTrack, bodyTrack, watchTrack } from "../../schema/tracks.ts";

export const SEED = process.env.SEED ?? "1";

const NUMBERS = [NaN, Infinity, -Infinity, 1e308, -1e308, 2 ** 53 - 1, 2 ** 31, 1e9, 9999, 1e-320, -1, 0, 1, 0.5];
const nested = (depth, twice = false) =>
  Array.from({ length: depth }).reduce((inner) => (twice ? [inner, inner] : [inner]), []);
const OTHERS = [null, undefined, true, "", "__proto__", "x".repeat(900), [], {}, [2n ** 60n], new Date(0), nested(900)];
const TRACKS = [avatarTrack, avatarTrack, holdTrack, feltTrack, cubeTrack, controlsTrack, bodyTrack, watchTrack];
const STRANGE_TYPES = ["", "*", `_$b${MESSAGE.samples}`, "constructor", "é".repeat(500), -1, 2 ** 40, MESSAGE.samples];

const packr = new Packr({ useRecords: false });
const pick = (random, list) => list[Math.floor(random.uniform(0, list.length))];
const upTo = (random, most) => Math.floor(random.uniform(0, most + 1));

const randomBytes = (random, most) => Buffer.from(Array.from({ length: upTo(random, most) }, () => upTo(random, 255)));

/** Cut short, with a few bytes changed, or replaced by noise. */
export function damaged(random, sound) {
  const changed = Buffer.from(sound);
  for (let i = upTo(random, 3); i >= 0; i--) changed[upTo(random, sound.length)] = upTo(random, 255);
  return pick(random, [sound.subarray(0, upTo(random, sound.length)), changed, changed, randomBytes(random, 300)]);
}

/** A message as the SDK would frame it. */
export function frameOf(type, payload, code = Protocol.ROOM_DATA) {
  const head = Buffer.alloc(1024, 1).fill(code, 0, 1);
  const it = { offset: code === Protocol.ROOM_REQUEST ? 2 : 1 };
  encode[typeof type](head, type, it);
  return Buffer.concat([head.subarray(0, it.offset), Buffer.isBuffer(payload) ? payload : packr.pack(payload)]);
}

/** A few hundred bytes that refer to themselves, and would take for ever to print. */
export const bomb = () => frameOf(MESSAGE.ready, new Packr({ structuredClone: true }).pack(nested(60, true)));

/** `value` with one part of the wrong type or size. */
export function spoil(random, value) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random.uniform() < 0.1) return pick(random, random.uniform() < 0.6 ? NUMBERS : OTHERS);
  const key = pick(random, keys);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: spoil(random, value[key]) });
}

/** Sound messages for the room as it stands, so that spoiled ones get past the first checks. */
function soundMessages(random, state) {
  const [id = "none", { serial = 0, settled = 0 } = {}] = pick(random, [...state.shared.contests.entries()]) ?? [];
  return [
    [MESSAGE.ready, true],
    [MESSAGE.bots, undefined],
    [MESSAGE.choose, { link: { delayMs: 5, jitterMs: 1, loss: { rate: 0.1, burstMs: 20 } } }],
    [MESSAGE.choose, { netcode: "adaptive", seating: "hosted", preset: "clean", scheme: "playout" }],
    [ANSWER, { id, serial, round: settled, reactionMs: 100 }],
    [SHOWN, { id, serial, round: settled, shownMs: 0 }],
    [DOUSED, 0],
    [FELT, { question: 0, felt: true }],
  ];
}

/** An act that is sound but for some of its numbers, and may have a frame before it. */
function acts(random, state, nowMs) {
  const [body = "none", { tenure = 0 } = {}] = [...state.shared.bodies.entries()][0] ?? [];
  const head = { body, act: 1 + Math.floor(nowMs), tenure };
  const pose = { ...ORIGIN, position: { x: 0, y: 1, z: 0 } };
  const motion = { ...pose, velocity: { x: 1, y: 1, z: 1 }, spin: { x: 0, y: 0, z: 0 } };
  const streamed = random.uniform() < 0.5;
  const act = pick(random, [
    { type: "grab", ...head, hand: "right", offset: ORIGIN, flightS: -1, landed: false, streamed },
    { type: pick(random, ["release", "push"]), ...head, motion, streamed, atMs: nowMs },
    { type: "rest", ...head, pose, agoMs: 0 },
  ]);
  const odd = (_, value) => (typeof value === "number" && random.uniform() < 0.1 ? pick(random, NUMBERS) : value);
  const frames = random.uniform() < 0.3 ? [samples(random, nowMs)] : [];
  return Buffer.from(writeActs([...frames, JSON.parse(JSON.stringify(act), odd)])[0]);
}

function samples(random, nowMs) {
  const { id, size, positionsAt } = pick(random, TRACKS);
  const inWorld = (i) => positionsAt.some((at) => i >= at && i < at + 3) && random.uniform() < 0.98;
  const values = Array.from({ length: size }, (_, i) =>
    inWorld(i) ? upTo(random, 1500) : pick(random, [0, 0, 1, 2, -1, 900, PACKED_LIMIT, -PACKED_LIMIT]),
  );
  const timeMs = Math.max(0, pick(random, [nowMs, nowMs, nowMs, 0, nowMs - 5000, nowMs + 1900, 1e12]));
  let frame;
  new Stream().write([new Outgoing({ seat: 0, track: id, timeMs, values })], (bytes) => (frame = Buffer.from(bytes)));
  // A frame is read only if its number is ahead of the last one's, which holds for half of these.
  frame.writeUInt16BE(upTo(random, 0xffff));
  return frame;
}

/** One bad frame. None is the protocol's own request to leave. */
export function offence(random, state, nowMs) {
  const [type, payload] = pick(random, soundMessages(random, state));
  const ofSamples = (bytes) => frameOf(MESSAGE.samples, bytes, Protocol.ROOM_DATA_BYTES);
  const ofActs = (bytes) => frameOf(MESSAGE.acts, bytes, Protocol.ROOM_DATA_BYTES);
  const cut = (bytes) => bytes.subarray(0, upTo(random, bytes.length));
  const codes = [Protocol.ROOM_DATA, Protocol.ROOM_DATA_BYTES, Protocol.ROOM_REQUEST, Protocol.ROOM_INPUT_RELIABLE];
  const spoiled = () => frameOf(type, spoil(random, payload));
  const times = () => packPing([0, 1, 2].map(() => pick(random, [nowMs, 0, -1, NaN, Infinity, 1e300])));
  const extreme = () => ofSamples(samples(random, nowMs));
  return pick(random, [
    spoiled,
    spoiled,
    spoiled,
    extreme,
    extreme,
    extreme,
    () => frameOf(type, spoil(random, payload), pick(random, codes)),
    () => frameOf(pick(random, STRANGE_TYPES), spoil(random, payload)),
    () => ofActs(acts(random, state, nowMs)),
    () => ofActs(damaged(random, acts(random, state, nowMs))),
    () => cut(frameOf(type, payload)),
    () => frameOf(MESSAGE.clock, pick(random, [times(), cut(times())]), Protocol.ROOM_DATA_BYTES),
    () => ofSamples(cut(samples(random, nowMs))),
    () => ofSamples(randomBytes(random, 80)),
    () => Buffer.concat([Buffer.from([pick(random, codes)]), randomBytes(random, 40)]),
  ])();
}

import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { mayWait, readActs, writeActs } from "../../schema/acts.ts";
import { MalformedError } from "../../schema/bits.ts";
import { motionFields, readMotion } from "../../schema/shared.ts";
import { vec } from "../../schema/vector.ts";
import { damaged } from "../hostile/offences.ts";

const pose = { position: vec(1, -2, 0.5), rotation: { x: 0.5, y: -0.5, z: 0.5, w: 0.5 } };
const motion = { ...pose, velocity: vec(3, 4, 5), spin: vec(0, -8, 0) };
const head = { body: "würfel 🎲", act: 7, tenure: -6 };
const taken = { hand: "left", flightS: 0.123, landed: true };
const ACTS = [
  { type: "grab", ...head, ...taken, offset: pose, streamed: false },
  { type: "regrip", ...head, hand: "right", offset: pose, second: vec(0, 0, 1) },
  { type: "strike", ...head, ...taken, motion, streamed: false, leg: "\0a", other: "bat", speedMps: 2.1, agoMs: 3 },
  { type: "release", ...head, motion, streamed: true, untracked: true },
  { type: "insert", ...head, socket: "slot", flightS: 0, landed: false },
  { type: "push", ...head, motion, streamed: true, agoMs: 0, atMs: 1234.25, after: { body: "", act: 6 } },
  { type: "meet", ...head, other: "wall", position: pose.position, speedMps: 9 },
  { type: "extend", ...head },
  { type: "rest", ...head, pose, aboard: { platform: "lift", pose } },
];
const plain = (value) => JSON.parse(JSON.stringify(value));

describe("a message of acts", () => {
  it("gives back every kind of act, and a frame in its place among them", () => {
    const parts = ACTS.toSpliced(2, 0, Uint8Array.of(1, 2, 3));
    for (const waits of [false, true]) {
      const [message, ...more] = writeActs(parts, waits);
      assert.deepEqual([plain(readActs(message).parts), mayWait(message), more], [plain(parts), waits, []]);
    }
  });

  it("gives the server the very launch from which the thrower draws", () => {
    const random = new Random(1);
    const any = (most) => vec(...[0, 1, 2].map(() => random.uniform(-most, most)));
    for (let i = 0; i < 500; i++) {
      const [{ x, y, z }, w] = [any(1), random.uniform()];
      const size = Math.hypot(x, y, z, w);
      const rotation = { x: x / size, y: y / size, z: z / size, w: w / size };
      const fields = motionFields({ position: any(500), rotation, velocity: any(500), spin: any(2000) });
      const [read] = readActs(writeActs([{ ...ACTS[3], motion: readMotion(fields) }])[0]).parts;
      assert.deepEqual(motionFields(read.motion), fields);
    }
  });

  it("is split so that none is too large or has too many parts", () => {
    const long = { type: "extend", ...head, leg: "x".repeat(3000) };
    const parts = [long, long, new Uint8Array(900), new Uint8Array(5), ...Array(70).fill(ACTS[7])];
    const messages = writeActs(parts);
    assert.ok(messages.every(({ length }) => length <= 4000));
    assert.deepEqual(plain(messages.flatMap((message) => readActs(message).parts)), plain(parts));
  });

  it("loses only an act that has a value out of range, and is refused whole if its parts cannot be told apart", () => {
    const wrong = [
      { motion: { ...motion, velocity: vec(0, Infinity, 0) } },
      { motion: { ...motion, position: vec(NaN, 0, 0) } },
      { motion: { ...motion, rotation: { x: 0, y: 0, z: 0, w: 0 } } },
      ...[{ act: 0 }, { body: "x".repeat(65) }, { leg: "x".repeat(3001) }, { agoMs: 501 }],
      ...[{ atMs: NaN }, { flightS: -2 }, { speedMps: -1 }],
    ];
    for (const change of wrong) {
      const { parts, faults } = readActs(writeActs([ACTS[0], { ...ACTS[2], ...change }, Uint8Array.of(1)])[0]);
      assert.deepEqual([plain(parts), faults.length], [plain([ACTS[0], Uint8Array.of(1)]), 1]);
    }
    assert.throws(() => readActs(writeActs([{ ...ACTS[2], hand: "third" }])[0]), MalformedError);
    const [sound] = writeActs([ACTS[2]]);
    for (let length = 2; length < sound.length; length++)
      assert.throws(() => readActs(sound.subarray(0, length)), MalformedError);
  });

  it("throws nothing but MalformedError, however it is damaged", () => {
    const [random, [sound]] = [new Random(1), writeActs([Uint8Array.of(1), ...ACTS])];
    for (let i = 0; i < 3000; i++) {
      try {
        readActs(damaged(random, sound));
      } catch (error) {
        assert.ok(error instanceof MalformedError, error);
      }
    }
  });
});

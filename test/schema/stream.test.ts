import assert from "node:assert/strict";
import fc from "fast-check";
import { MalformedError } from "../../schema/bits.ts";
import { avatarTrack } from "../../schema/index.ts";
import { fromTurn, turnBetween } from "../../schema/pose.ts";
import { StreamReader, StreamWriter } from "../../schema/stream.ts";
import { distance, length, vec } from "../../schema/vector.ts";

const SEED = { seed: 1 };
const real = (most) => fc.double({ min: -most, max: most, noNaN: true });
const vector = (most) => fc.tuple(real(most), real(most), real(most)).map((parts) => vec(...parts));
const pose = fc.record({ position: vector(100), rotation: vector(4).map(fromTurn) });

describe("the wire format", () => {
  it("carries any pose within 1 mm and 0.25 degrees", () => {
    const property = fc.property(pose, (head) => {
      const sent = avatarTrack.unpack(avatarTrack.pack({ head, left: head, right: head, buttons: 0 })).head;
      assert.ok(distance(sent.position, head.position) <= 0.001);
      assert.ok((length(turnBetween(sent.rotation, head.rotation)) * 180) / Math.PI <= 0.25);
    });
    fc.assert(property, { ...SEED, numRuns: 3000 });
  });

  it("gives back exactly the samples that were written, in frames of any size", () => {
    const value = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -(2 ** 24), max: 2 ** 24 }));
    const gapMs = fc.oneof(fc.nat(200), fc.nat(4e9)).map((quarters) => quarters / 4);
    const step = fc.record({ seat: fc.nat(2), track: fc.nat(2), gapMs, values: fc.tuple(value, value, value) });
    const property = fc.property(fc.constantFrom(7, 8), fc.array(fc.array(step)), (width, frames) => {
      const [writer, reader] = [new StreamWriter(width), new StreamReader(width)];
      let timeMs = 0;
      for (const frame of frames) {
        const samples = frame.map(({ seat, track, gapMs, values }) => ({
          seat,
          track,
          timeMs: (timeMs += gapMs),
          values,
        }));
        const units = writer.write(samples);
        assert.ok(units.every((unit) => unit < 2 ** width));
        assert.deepEqual(reader.read(units), samples);
      }
    });
    fc.assert(property, SEED);
  });

  it("reads random or truncated bytes as whole numbers, or says that they are malformed", () => {
    const sound = new StreamWriter(8).write([{ seat: 0, track: 0, timeMs: 5, values: [1, 2, 3] }]);
    const bytes = fc.oneof(
      fc.uint8Array({ maxLength: 200 }),
      fc.nat(sound.length).map((end) => sound.slice(0, end)),
    );
    const property = fc.property(bytes, (frame) => {
      const reader = new StreamReader(8);
      reader.read(sound);
      try {
        for (const { timeMs, values } of reader.read(frame)) assert.ok(timeMs >= 0 && values.every(Number.isInteger));
      } catch (error) {
        if (!(error instanceof MalformedError)) throw error;
      }
    });
    fc.assert(property, { ...SEED, numRuns: 5000 });
  });
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { MalformedError } from "../../schema/bits.ts";
import { coarsen } from "../../schema/sample.ts";
import { Outgoing, Stream } from "../../schema/stream.ts";

const SEED = { seed: 1 };
const plain = ({ seat, track, timeMs, values }) => ({ seat, track, timeMs, values });

function framesOf(stream, samples) {
  const frames = [];
  stream.write(samples, (frame) => frames.push(frame.slice()));
  return frames;
}

const value = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -(2 ** 24), max: 2 ** 24 }));
const step = fc.record({
  seat: fc.nat(2),
  track: fc.nat(1),
  tier: fc.nat(2),
  gapMs: fc.oneof(fc.integer({ min: -20, max: 200 }), fc.nat(4e9)).map((quarters) => quarters / 4),
  values: fc.array(value, { minLength: 26, maxLength: 26 }),
});

describe("a stream's frames", () => {
  it("give back exactly their samples, whichever others are lost, repeated or late, in either direction", () => {
    // Each copy of a frame arrives so many turns after it was sent. A frame with no copies is lost.
    const delays = fc.array(fc.oneof(fc.constant(0), fc.nat(3), fc.nat(50)), { maxLength: 2 });
    const turn = fc.record({ from: fc.nat(1), steps: fc.array(step, { maxLength: 3 }), delays });
    const property = fc.property(fc.array(turn, { minLength: 80, maxLength: 160 }), (turns) => {
      const [ends, newest, onTheWay] = [[new Stream(), new Stream()], [-1, -1], []];
      let timeMs = 0;
      turns.forEach(({ from, steps, delays }, sent) => {
        const samples = steps.map(({ gapMs, tier, ...rest }) => {
          const sample = { ...rest, timeMs: (timeMs = Math.max(0, timeMs + gapMs)) };
          return rest.track === 0 ? new Outgoing(coarsen(sample, tier), tier) : new Outgoing(sample);
        });
        const [frame] = framesOf(ends[from], samples);
        for (const delay of delays) onTheWay.push({ due: sent + delay, sent, to: 1 - from, frame, samples });
        for (const it of onTheWay.filter(({ due }) => due === sent)) {
          const expected = it.sent > newest[it.to] ? it.samples : [];
          assert.deepEqual(ends[it.to].read(it.frame).map(plain), expected.map(plain));
          newest[it.to] = Math.max(newest[it.to], it.sent);
        }
      });
    });
    fc.assert(property, { ...SEED, numRuns: 40 });
  });

  it("stay small and exact past the wrap of their numbers, with a third of them lost", () => {
    const [near, far] = [new Stream(), new Stream()];
    for (let i = 0; i < 70_000; i++) {
      const sample = { seat: 0, track: 1, timeMs: i, values: [i, 9e6, -9e6] };
      const [frame] = framesOf(near, [new Outgoing(sample)]);
      if (i > 9) assert.ok(frame.length <= 9, `frame ${i} has ${frame.length} bytes`);
      if (i % 3 === 0) continue;
      assert.equal(far.read(frame)[0].values[0], i);
      near.read(framesOf(far, [])[0]);
    }
  });

  it("stay small and exact while tracks fall silent and others take their place, with a third of them lost", () => {
    const [near, far] = [new Stream(), new Stream()];
    for (let i = 0; i < 3000; i++) {
      // Each track lasts for 20 frames, and comes back after 600.
      const track = 1 + (Math.floor(i / 20) % 30);
      const sample = { seat: 0, track, timeMs: i, values: [i, 9e4 * track, -9e6] };
      const [frame] = framesOf(near, [new Outgoing(sample)]);
      if (i % 20 > 3) assert.ok(frame.length <= 10, `frame ${i} has ${frame.length} bytes`);
      if (i % 3 === 0) continue;
      assert.deepEqual(far.read(frame).map(plain), [sample]);
      near.read(framesOf(far, [])[0]);
    }
  });

  it("each fit in a datagram, however much is written", () => {
    const values = (i) => Array(64).fill(i % 2 ? 2 ** 24 : -(2 ** 24));
    const samples = Array.from({ length: 300 }, (_, i) => ({
      ...{ seat: i % 7, track: i < 100 ? 1 : 2, timeMs: i },
      values: i < 100 ? values(i) : [0],
    }));
    const frames = framesOf(
      new Stream(),
      samples.map((sample) => new Outgoing(sample)),
    );
    assert.ok(frames.every(({ length }) => length < 1200));
    const reader = new Stream();
    assert.deepEqual(frames.flatMap((frame) => reader.read(frame)).map(plain), samples);
  });

  it("are read as whole numbers if random or cut short, or are called malformed", () => {
    const [sound] = framesOf(new Stream(), [new Outgoing({ seat: 0, track: 0, timeMs: 5, values: [1, 2, 3] })]);
    const bytes = fc.oneof(
      fc.uint8Array({ maxLength: 200 }).map((rest) => Uint8Array.of(0, 1, ...rest)),
      fc.nat(sound.length).map((end) => sound.slice(0, end)),
    );
    const property = fc.property(bytes, (frame) => {
      const reader = new Stream();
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

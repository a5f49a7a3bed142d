import assert from "node:assert/strict";
import FakeTimers from "@sinonjs/fake-timers";
import fc from "fast-check";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { Wire } from "../../impairment/wire.ts";

describe("links that share the process's timer", () => {
  let clock;
  let arrived;
  beforeEach(() => {
    scheduler.clear();
    clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    arrived = [];
  });
  afterEach(() => {
    scheduler.clear();
    clock.uninstall();
  });

  function wireOf(link) {
    const wire = new Wire(new Random(1));
    wire.set(link);
    const note = (data) => void arrived.push(data[0]);
    return { wire, send: (id, deliver = note) => wire.send(wire.up, Uint8Array.of(id), { deliver }) };
  }

  it("delivers the other frames after one's handler has thrown", () => {
    const [a, b] = [wireOf({ delayMs: 10 }), wireOf({ delayMs: 10 })];
    a.send(1, () => assert.fail("a handler's bug"));
    b.send(2);
    a.send(3);
    assert.throws(() => clock.tick(20), /a handler's bug/);
    clock.tick(5);
    assert.deepEqual(arrived, [2, 3]);
  });

  it("delivers every frame whole, in order and never early, through any changes of link", () => {
    const delayMs = fc.integer({ min: 0, max: 600 }).map((n) => n / 2);
    const link = fc.record({ delayMs, jitterMs: fc.constantFrom(0, 0, 20) });
    const bytes = fc.oneof(fc.integer({ min: 1, max: 400 }), fc.constantFrom(16_383, 16_384, 40_000));
    const step = fc.record({ who: fc.nat(2), afterMs: fc.nat(20), link: fc.option(link, { freq: 2 }), bytes });
    fc.assert(
      fc.property(fc.array(step, { size: "medium" }), (steps) => {
        const ends = [0, 1, 2].map(() => ({ wire: wireOf({}).wire, leastMs: 0, sent: [], got: [] }));
        const scratch = Buffer.alloc(40_000);
        steps.forEach(({ who, afterMs, link, bytes }, n) => {
          const end = ends[who];
          clock.tick(afterMs);
          if (link) end.wire.set(link);
          if (link) end.leastMs = link.delayMs - link.jitterMs;
          const earliestMs = performance.now() + end.leastMs;
          const deliver = (data) => (assert.ok(performance.now() >= earliestMs), end.got.push(data));
          end.sent.push(Buffer.alloc(bytes, n));
          end.wire.send(end.wire.up, scratch.fill(n).subarray(0, bytes), { deliver });
        });
        clock.tick(1000);
        for (const { wire, sent, got } of ends) assert.deepEqual([got, wire.stats.up.queuedBytes], [sent, 0]);
      }),
      { numRuns: 50, seed: 1 },
    );
  });

  it("does not keep a busy link's frames alive behind a slow link's backlog", () => {
    const [slow, busy] = [wireOf({ delayMs: 20_000 }), wireOf({ delayMs: 1 })];
    const kept = new Set();
    const deliver = (data) => void (kept.add(data.buffer), arrived.push(data[0]));
    const ids = Array.from({ length: 1000 }, (_, i) => i % 256);
    for (const id of ids) {
      slow.send(id, deliver);
      busy.wire.send(busy.wire.up, new Uint8Array(20_000), { deliver: () => {} });
      clock.tick(2);
    }
    clock.tick(20_000);
    assert.deepEqual(arrived, ids);
    assert.ok([...kept].reduce((bytes, { byteLength }) => bytes + byteLength, 0) < 2e6);
  });

  it("duplicates a datagram whole, with or without a delay", () => {
    for (const delayMs of [0, 5]) {
      const { wire } = wireOf({ delayMs, duplicate: 1 });
      wire.send(wire.up, Uint8Array.of(delayMs), { deliver: (data) => arrived.push(...data) }, true);
    }
    clock.tick(5);
    assert.deepEqual(arrived, [0, 0, 5, 5]);
  });

  it("keeps the mean delay of a long run, and starts it again at a change", () => {
    const { wire, send } = wireOf({ delayMs: 30_000 });
    for (let i = 0; i < 100; i++) send(i);
    clock.tick(30_000);
    assert.equal(wire.stats.up.meanDelayMs, 30_000);
    send(1);
    wire.set({ delayMs: 7 });
    clock.tick(30_000);
    send(2);
    clock.tick(7);
    assert.deepEqual([wire.stats.up.meanDelayMs, wire.stats.up.maxDelayMs], [7, 7]);
  });

  it("discards only a stopped link's frames, even in mid-delivery, and leaves no timer", () => {
    const [a, b] = [wireOf({ delayMs: 10 }), wireOf({ delayMs: 10 })];
    a.send(1, () => a.wire.stop());
    a.send(2);
    b.send(3);
    a.wire.set({ steps: [{ link: { delayMs: 20_000 }, forMs: 5 }], loop: true });
    a.send(4);
    clock.tick(11);
    assert.deepEqual([arrived, clock.countTimers()], [[3], 0]);
  });

  it("delivers an overdue frame when other traffic wakes the process, and none early", async () => {
    const { send } = wireOf({ delayMs: 10.25 });
    send(1);
    for (const [ms, expected] of [
      [10.125, []],
      [0.5, [1]],
    ] as const) {
      clock.tick(ms);
      send(2);
      await Promise.resolve();
      assert.deepEqual(arrived, expected);
    }
    clock.tick(20);
    assert.deepEqual(arrived, [1, 2, 2]);
  });
});

import assert from "node:assert/strict";
import FakeTimers from "@sinonjs/fake-timers";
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
    return { wire, send: (id, deliver = note) => wire.send(wire.up, Uint8Array.of(id), deliver) };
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
      [0.25, [1]],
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

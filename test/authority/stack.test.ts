import assert from "node:assert/strict";
import { readMotion } from "../../schema/index.ts";
import { add, distance, vec } from "../../schema/vector.ts";
import { physics, reasons, useTable } from "../support/table.ts";

describe("AuthorityPlugin, with a stack of blocks,", () => {
  const current = useTable();
  const blocks = () => [...current.table.room.state.shared.bodies.values()].filter(({ kind }) => kind === "block");
  const stack = () =>
    [0.1, 0.3, 0.5, 0.7].forEach((y, i) =>
      current.table.authority.add(`block ${i}`, { kind: "block", position: vec(2, y, 0) }),
    );
  async function assertSettled() {
    const { table } = current;
    const states = [...table.room.state.shared.bodies.values()];
    await table.time.until(() => states.every(({ mode, owner }) => mode === "held" || owner === 0), 30_000);
    await table.time.advance(2000);
    for (const { seen } of table.puppets) {
      states.forEach(
        (state, i) =>
          state.mode === "held" || assert.deepEqual(seen.bodies[i].pose.position, readMotion(state).position),
      );
    }
  }

  it("spreads authority to what a throw hits, and takes it back at rest", async () => {
    const { table } = current;
    const [thrower, viewer] = [await table.join(0, 0), await table.join(-4, 4)];
    await table.give(thrower);
    stack();
    await table.time.advance(1000);
    table.forget();
    thrower.throwAt(vec(2, 0.45, 0.03), 0.4);
    await table.time.until(() => blocks().filter(({ owner }) => owner === 1).length >= 3, 3000);
    await assertSettled();
    assert.ok(
      blocks().every(({ y }) => y < 0.35),
      "the stack still stands",
    );
    const steps = viewer.frames
      .slice(1)
      .flatMap(({ bodies }, i) =>
        bodies.map(({ pose }, j) => distance(pose.position, viewer.frames[i].bodies[j].pose.position)),
      );
    assert.ok(Math.max(...steps) < 0.15, `a step of ${Math.max(...steps)} m`);
  });

  it("steps no physics while a body is held far from the sleeping stack, and still shoves that over", async () => {
    const { table } = current;
    let steps = 0;
    const createWorld = () => {
      const world = physics.createWorld();
      const step = world.step.bind(world);
      return Object.assign(world, { step: () => (steps++, step()) });
    };
    table.physics = { ...physics, createWorld };
    const holder = await table.join(0, 0);
    await table.give(holder);
    stack();
    holder.script = (nowMs) => (holder.hand = vec(0.5 * Math.sin(nowMs / 200), 0.7, 0));
    await table.time.advance(4000);
    steps = 0;
    await table.time.advance(1000);
    assert.equal(steps, 0);

    holder.feet = vec(1.5, 0, 0);
    holder.script = () => (holder.hand = vec(Math.min(2.3, holder.hand.x + 0.02), 0.7, 0));
    await table.time.until(() => blocks().some(({ owner }) => owner === 1), 4000);
    await assertSettled();
    assert.ok(blocks()[3].y < 0.35, "the top block has not fallen");
  });

  it("leaves what a throw hits to the thrower, though others who hold something see it move", async () => {
    const { table } = current;
    const thrower = await table.join(0, 0, "clean");
    const others = [await table.join(2, 2.5, "clean"), await table.join(-9, 0, "clean")];
    await table.give(thrower);
    stack();
    for (const { seat, hand } of others) table.authority.add(`ball ${seat}`, { kind: "ball", position: hand });
    await table.time.advance(1000);
    for (const other of others) other.grip = true;
    await table.time.advance(1000);
    thrower.throwAt(vec(2, 0.45, 0.03), 0.4);
    // The thrower's link stalls, so the others see the hit before they are told of it.
    await table.time.until(() => others[0].seen.mode === "flight");
    table.link(thrower, { steps: [{ outage: true, forMs: 650 }, { link: "clean" }] });
    await table.time.until(() => blocks().every(({ y }) => y < 0.35), 10_000);
    await assertSettled();
    assert.deepEqual(table.puppets.flatMap(reasons), []);
    assert.deepEqual(
      blocks().filter(({ by }) => by > 1),
      [],
    );
  });

  it("leaves the stack alone while a ball is held somewhere else", async () => {
    const { table } = current;
    const holder = await table.join(0, 0);
    await table.put(holder.hand);
    stack();
    table.authority.add("afloat", { kind: "block", position: vec(-2, 1, 0) });
    await table.time.advance(1000);
    holder.grip = true;
    await table.time.advance(3000);
    assert.deepEqual(
      blocks().map(({ tenure }) => tenure),
      [1, 1, 1, 1, 1],
    );
  });

  it("agrees on a block that one player knocks as another picks it up", async () => {
    const { table } = current;
    const [knocker, picker] = [await table.join(1, 0, { delayMs: 50 }), await table.join(2.5, 0, { delayMs: 50 })];
    knocker.hand = vec(1.6, 0.12, 0);
    await table.give(knocker);
    for (let waitMs = 0; waitMs < 320; waitMs += 20) {
      table.authority.add("block", { position: vec(2, 0.1, 0) });
      Object.assign(picker, { hand: vec(2, 0.2, 0), grip: false });
      Object.assign(knocker, { hand: vec(1.7, 0.12, 0), script: undefined });
      await table.time.advance(500);
      knocker.script = () => knocker.hand.x < 1.85 && (knocker.hand = add(knocker.hand, vec(0.01, 0, 0)));
      await table.time.advance(waitMs);
      picker.grip = true;
      await table.time.advance(1000);
      assert.deepEqual(
        [knocker, picker].map(({ seen }) => seen.bodies[1].holder),
        [2, 2],
        `after ${waitMs} ms`,
      );
      table.authority.remove("block");
    }
  });

  it("lets the stack fall when its base is taken, and lets a grab outrank the simulation", async () => {
    const { table } = current;
    const [puller, other] = [await table.join(1.5, 0), await table.join(2.5, 0)];
    stack();
    puller.hand = vec(2, 0.05, 0);
    await table.time.advance(3000);
    puller.grip = true;
    await table.time.advance(50);
    puller.script = () => puller.hand.x > 1 && (puller.hand = add(puller.hand, vec(-3 / 72, 0, 0)));
    await table.time.until(() => other.seen.bodies[3].mode === "flight", 3000);
    assert.equal(blocks()[3].owner, 1);
    Object.assign(other, { hand: other.seen.bodies[3].pose.position, grip: true });
    await assertSettled();
    assert.deepEqual(
      blocks().map(({ holder }) => holder),
      [1, 0, 0, 2],
    );
    assert.ok(blocks()[1].y < 0.15);
  });
});

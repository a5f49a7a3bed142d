import assert from "node:assert/strict";
import fc from "fast-check";
import { rapierPhysics } from "../../client/net/index.ts";
import { Ease } from "../../netcode/ease.ts";
import { readMotion } from "../../schema/index.ts";
import { fromTurn, ORIGIN } from "../../schema/pose.ts";
import { add, distance, vec } from "../../schema/vector.ts";
import { RADIUS_M, useTable, WALL_X } from "../support/table.ts";

describe("a correction", () => {
  it("ends within half a second, however large, even while tiny ones follow it", () => {
    const size = fc.double({ min: 0, max: 300, noNaN: true });
    const turn = fc.double({ min: 0, max: 3.1, noNaN: true });
    const property = fc.property(size, turn, fc.constantFrom(30, 72, 120), (sizeM, angle, hz) => {
      const ease = new Ease();
      ease.absorb({ position: vec(sizeM, 0, 0), rotation: fromTurn(vec(0, angle, 0)) }, ORIGIN);
      for (let frame = 0; frame < hz / 2; frame++) {
        ease.absorb({ ...ORIGIN, position: vec(0, 1e-4, 0) }, ORIGIN);
        ease.advance(1 / hz);
      }
      assert.deepEqual(ease.apply(ORIGIN), ORIGIN);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("a body and the world", () => {
  const current = useTable();
  const story = () => current.table.events.map(({ name, cause }) => cause ?? name);

  for (const how of ["put", "give"]) {
    it(`is placed 30 m away from ${how === "put" ? "rest" : "a hand"} in one step, and can be grabbed there`, async () => {
      const { table } = current;
      const [near, far] = [await table.join(0, 0), await table.join(-30, 0)];
      await (how === "put" ? table.put(near.hand) : table.give(near));
      table.authority.place("ball", { position: far.hand });
      await table.time.advance(400);
      for (const { frames, seen } of [near, far]) {
        assert.ok(distance(seen.position, far.hand) < 1e-6);
        assert.ok(frames.every(({ position }) => position.x > -0.01 || position.x === -30));
      }
      far.grip = true;
      await table.time.until(() => table.body.holder === 2, 1000);
    });
  }

  const scenes = {
    "a thick floor": { min: vec(-9, -1, -9), max: vec(9, 0, 9) },
    "a thin floor": { min: vec(-9, -0.02, -9), max: vec(9, 0, 9) },
  };
  for (const [name, depthM, kind, netcode] of [
    ["a thick floor", 0.05, "block", 0],
    ["a thick floor", 0.3, "ball", 0],
    ["a thick floor", 0.9, "block", 0],
    ["a thick floor", 0.9, "ball", 1],
    ["a thin floor", 0.01, "block", 0],
    ["a thin floor", 0.08, "ball", 0],
  ]) {
    it(`pushes out a ${kind} that is let go ${depthM} m into ${name}, under netcode ${netcode}`, async () => {
      const { table } = current;
      const shapes = { ball: { form: RADIUS_M }, block: { form: vec(0.2, 0.2, 0.2) } };
      table.physics = await rapierPhysics({ boxes: [scenes[name]], shapes });
      const [player, other] = [await table.join(0, 0), await table.join(4, 4)];
      table.useNetcode(netcode);
      await table.give(player, { kind });
      player.hand = vec(0, -depthM, 0);
      await table.time.advance(500);
      player.grip = false;
      await table.time.advance(6000);
      assert.deepEqual([story(), player.refusals], [["grab", "release", "missed", "rest"], []]);
      assert.ok(distance(other.seen.position, vec(0, 0.1, 0)) < 0.02);
    });
  }

  it("pushes a body out of a wall sideways, and not down or up", async () => {
    const { table } = current;
    const player = await table.join(WALL_X - 0.5, 0);
    await table.give(player);
    player.hand = vec(WALL_X + 0.2, 1.2, 0);
    await table.time.advance(500);
    player.grip = false;
    await table.time.until(() => table.body.mode === "rest");
    assert.ok(distance(readMotion(table.body).position, vec(WALL_X - RADIUS_M, RADIUS_M, 0)) < 0.05);
  });

  for (const netcode of [0, 1]) {
    it(`brings home a throw off the edge, with an event and no refusal, under netcode ${netcode}`, async () => {
      const { table } = current;
      const [thrower, other] = [await table.join(-49, 0), await table.join(0, 0)];
      table.useNetcode(netcode);
      await table.give(thrower);
      thrower.throwAt(vec(-53, 0, 0));
      await table.time.until(() => story().includes("return"), 7000);
      await table.time.advance(400);
      assert.deepEqual([story(), table.events.at(-1).seat, thrower.refusals], [["grab", "release", "return"], 1, []]);
      for (const { seen } of [thrower, other]) assert.ok(distance(seen.position, thrower.hand) < 0.001);
    });
  }

  for (const maxSpeedMps of [20, 3]) {
    it(`brings home a body that is knocked off the edge, though it falls faster than ${maxSpeedMps} m/s`, async () => {
      const { table } = current;
      const player = await table.join(-49, 0);
      const home = vec(-49.85, 0.1, 0);
      await table.give(player);
      table.authority.add("block", { position: home, maxSpeedMps });
      player.hand = vec(-49.4, 0.12, 0);
      await table.time.advance(1000);
      player.script = () => player.hand.x > -50 && (player.hand = add(player.hand, vec(-1 / 72, 0, 0)));
      await table.time.advance(1500);
      Object.assign(player, { script: undefined, hand: vec(-50, 1.2, 0) });
      await table.time.advance(7000);
      assert.deepEqual([story(), player.refusals], [["grab", "return"], []]);
      assert.ok(distance(player.seen.bodies[1].pose.position, home) < 0.001);
    });
  }

  it("names a body that has no shape once, when it appears, and plays on", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    const [{ error }, logged] = [console, []];
    console.error = ({ message }) => logged.push(message);
    try {
      await table.give(player);
      table.authority.add("vase", { position: vec(1, 1, 0), kind: "urn" });
      await table.time.advance(1000);
      assert.match(logged[0], /Body "vase" has no shape.*"urn".*ball, bouncy, deck, block/);
      player.throwAt(vec(-2, 0, 0));
      await table.time.until(() => table.body.mode === "rest");
      assert.ok(table.body.x < -1.9 && table.body.y < 0.11);
      for (const [hand, grip] of [
        [vec(1, 1, 0), true],
        [vec(1, 1.5, 0), true],
        [vec(1, 1.5, 0), false],
      ]) {
        Object.assign(player, { hand, grip });
        await table.time.advance(1000);
      }
      const { mode, pose } = player.seen.bodies[1];
      assert.deepEqual([mode, pose.position, logged.length, player.refusals], ["rest", vec(1, 1.5, 0), 1, []]);
    } finally {
      console.error = error;
    }
  });
});

import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { readMotion } from "../../schema/index.ts";
import { add, distance, length, vec } from "../../schema/vector.ts";
import { BAD_LINK, RADIUS_M, useTable, WALL_X } from "../support/table.ts";

const chest = ({ feet }) => add(feet, vec(0, 1.3, 0));
const SLOW = { delayMs: 500, burst: { holdMs: 30, chance: 0.5, pollMs: 40 } };

describe("a throw under the adaptive netcode", () => {
  const current = useTable();

  /** Everyone drew these holders, no landing, and no step above `mostM`. */
  function assertCaught(holders, mostM = 0.13) {
    for (const puppet of current.table.puppets) {
      assert.deepEqual(puppet.holders, holders, `seat ${puppet.seat}'s holders`);
      assert.ok(puppet.lowestM > 0.3, `seat ${puppet.seat} drew it ${puppet.lowestM} m up`);
      assert.ok(puppet.largestStepM < mostM, `seat ${puppet.seat} drew a step of ${puppet.largestStepM} m`);
    }
  }

  it("never goes backwards or lands for the thrower and an onlooker, and is at true speed for the catcher", async () => {
    const { table } = current;
    const [thrower, catcher] = [
      await table.join(0, 0, SLOW),
      await table.join(3, 0, SLOW),
      await table.join(1.5, 3, SLOW),
    ];
    await table.give(thrower);
    catcher.catchWithin(0.7);
    thrower.throwAt(chest(catcher));
    await table.time.advance(5000);
    assertCaught([1, 2], 0.1);
    for (const { frames, seat } of table.puppets) {
      const xs = frames.filter(({ mode }) => mode === "flight").map(({ position }) => position.x);
      const steps = xs.slice(1).map((x, i) => x - xs[i]);
      assert.ok(Math.min(...steps) > -0.002, `seat ${seat} saw it jerk back`);
      assert.ok(steps[0] > 0.04, `seat ${seat} saw it stop on release`);
      if (seat === 2) assert.ok(steps.every((step) => Math.abs(step - 3.75 / 72) < 0.003));
    }
    assert.deepEqual(
      table.events.map(({ name, seat, holder }) => `${name} ${seat} ${holder}`),
      ["grab 1 1", "release 1 0", "grab 2 2", "catch 2 2"],
    );
  });

  it("takes its velocity from the hand's swing", async () => {
    const { table } = current;
    const thrower = await table.join(0, 0);
    await table.give(thrower);
    let frames = 0;
    thrower.script = () => {
      thrower.hand = add(thrower.hand, vec(3 / 72, 2 / 72, 0));
      if (++frames === 8) [thrower.grip, thrower.script] = [false, undefined];
    };
    await table.time.until(() => table.body.mode === "flight");
    assert.ok(distance(readMotion(table.body).velocity, vec(3, 2, 0)) < 0.08);
    assert.ok(
      thrower.frames.filter(({ holder }) => holder).every(({ handAt, position }) => distance(handAt, position) < 1e-6),
      "the held body lagged the hand",
    );
  });

  it("is a drop, not a throw, when tracking is lost in mid-swing", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    await table.give(player);
    player.script = () => (player.hand = add(player.hand, vec(3 / 72, 0, 0)));
    await table.time.advance(100);
    Object.assign(player, { lost: true, script: undefined });
    await table.time.until(() => table.body.mode === "flight");
    assert.equal(length(readMotion(table.body).velocity), 0);
  });

  it("can be a toss to oneself, which does not flash at its release point", async () => {
    const { table } = current;
    const [juggler] = [await table.join(0, 0, SLOW), await table.join(3, 0)];
    await table.give(juggler);
    for (let toss = 0; toss < 3; toss++) {
      const fromMs = table.time.nowMs;
      juggler.catchWithin(0.5, ({ localMs }) => localMs > fromMs + 500);
      juggler.throwAt(add(juggler.feet, vec(toss % 2 ? -0.2 : 0.2, 1.2, 0)));
      await table.time.advance(1000);
    }
    await table.time.advance(3000);
    assertCaught([1, 1, 1, 1], 0.1);
    assert.deepEqual(juggler.refusals, []);
  });

  for (const taker of [2, 3]) {
    it(`passes two players, and seat ${taker} takes it`, async () => {
      const { table } = current;
      const players = [await table.join(-2, 0), await table.join(0.5, 0.3, SLOW), await table.join(3, 0)];
      await table.give(players[0]);
      players[taker - 1].catchWithin(taker === 2 ? 1.1 : 0.7);
      players[0].throwAt(chest(players[2]), 0.75);
      await table.time.advance(7000);
      assertCaught([1, taker], 0.15);
    });
  }

  it("goes to the earlier of two catchers, though the later one's link is quicker", async () => {
    const { table } = current;
    const [thrower, slow, quick] = [
      await table.join(0, 0, {}),
      await table.join(3, 0.3, SLOW),
      await table.join(3.2, -0.3, {}),
    ];
    await table.give(thrower);
    slow.catchWithin(0.9);
    quick.catchWithin(0.5);
    thrower.throwAt(vec(3.1, 1.3, 0));
    await table.time.advance(6000);
    assertCaught([1, 2], 0.13);
    assert.deepEqual(
      quick.refusals.map(({ reason }) => reason),
      ["too-late"],
    );
  });

  it("lands at true speed when it is thrown at nobody, and rests at exactly one pose", async () => {
    const { table } = current;
    const [thrower] = [await table.join(0, 0), await table.join(0, 5, SLOW)];
    await table.give(thrower);
    thrower.throwAt(vec(-3, 0, 0));
    await table.time.advance(850);
    assert.ok(thrower.lowestM < 2 * RADIUS_M);
    await table.time.until(() => table.body.mode === "rest");
    await table.time.advance(2000);
    const { position, rotation } = readMotion(table.body);
    for (const { seen } of table.puppets)
      assert.deepEqual([seen.pose.position, seen.pose.rotation], [position, rotation]);
    assert.deepEqual(
      table.events.slice(1).map(({ name, cause }) => cause ?? name),
      ["release", "missed", "rest"],
    );
    assert.equal(table.body.owner, 0);
  });

  for (const awayM of [0.9, 1.2]) {
    for (const [name, target] of [
      ["up", vec(0, 1.2, 0)],
      ["the other way", vec(-3, 1, 0)],
    ]) {
      it(`does not stop on release when it goes ${name}, past a neighbour ${awayM} m away`, async () => {
        const { table } = current;
        const [thrower] = [await table.join(0, 0), await table.join(awayM, 0, SLOW), await table.join(0, 4)];
        await table.give(thrower);
        thrower.throwAt(target);
        await table.time.advance(6000);
        for (const { frames, seat } of table.puppets) {
          const flown = frames.filter(({ mode }) => mode === "flight");
          assert.ok(distance(flown[0].position, flown[12].position) > (seat === 3 ? 0.15 : 0.4), `seat ${seat}`);
        }
      });
    }
  }

  it("can be caught in weak gravity, higher than the Earth's would let it rise", async () => {
    const { table } = current;
    table.physics = await rapierPhysics({ boxes: [], shapes: { ball: { form: 0.1 } }, gravityMps2: 0.1 });
    const [thrower, catcher] = [await table.join(0, 0), await table.join(0.9, 0)];
    await table.give(thrower);
    Object.assign(thrower, { velocity: vec(0, 1, 0), grip: false });
    catcher.catchWithin(2, ({ position }) => position.y > 2.1);
    await table.time.advance(5000);
    assert.deepEqual([catcher.refusals, table.body.holder, table.events.at(-1).name], [[], 2, "catch"]);
  });

  it("may leave a long fall sideways in strong gravity, faster than the Earth's would let it", async () => {
    const { table } = current;
    table.physics = await rapierPhysics({
      boxes: [{ min: vec(-200, -1, -200), max: vec(200, 0, 200) }],
      scenery: [{ form: { ramp: vec(4, 4, 4) }, position: vec(10, 2, 0) }],
      shapes: { ball: { form: 0.1 }, shelf: { form: vec(1, 0.2, 1) }, rock: { form: 0.2, restitution: 0.9 } },
      gravityMps2: 40,
    });
    const player = await table.join(0, 0);
    table.authority.add("shelf", { position: vec(10, 30, 0) });
    table.authority.add("rock", { position: vec(10, 30.3, 0), maxSpeedMps: 5 });
    await table.time.advance(1000);
    table.authority.remove("shelf");
    await table.time.advance(3000);
    assert.deepEqual(player.refusals, []);
    assert.ok(Math.abs(table.authority.read("rock").position.z) > 30);
  });

  it("comes back when it falls off the scenery", async () => {
    const { table } = current;
    const thrower = await table.join(-49, 0);
    await table.give(thrower);
    const home = thrower.hand;
    thrower.throwAt(vec(-53, 0, 0));
    await table.time.until(() => table.body.mode === "rest", 10_000);
    assert.ok(distance(readMotion(table.body).position, home) < 0.001);
  });

  it("waits for a catcher who walks to it", async () => {
    const { table } = current;
    const [thrower, walker] = [await table.join(0, 0, SLOW), await table.join(3, 1.7, SLOW), await table.join(-2, -2)];
    await table.give(thrower);
    walker.catchWithin(0.8);
    const reach = walker.script;
    walker.script = () => {
      if (walker.seen.mode === "flight" && walker.feet.z > 0.4) walker.feet = add(walker.feet, vec(0, 0, -1.5 / 72));
      reach();
    };
    thrower.throwAt(vec(3, 1.3, 0), 0.9);
    await table.time.advance(6000);
    assertCaught([1, 2]);
  });

  it("bounces off a wall into a hand", async () => {
    const { table } = current;
    const [thrower, catcher] = [
      await table.join(WALL_X - 2, -2),
      await table.join(WALL_X - 1.5, 1.4, SLOW),
      await table.join(0, 0),
    ];
    await table.give(thrower, { kind: "bouncy" });
    catcher.catchWithin(0.9);
    thrower.throwAt(vec(WALL_X - RADIUS_M, 2.3, 0), 0.5);
    await table.time.advance(5000);
    assertCaught([1, 2], 0.15);
    for (const { frames } of table.puppets) assert.ok(frames.some(({ position }) => position.x > WALL_X - 0.2));
  });

  it("is seen to land by everyone when it is missed, and then picked up", async () => {
    const { table } = current;
    const [thrower, catcher] = [await table.join(0, 0, SLOW), await table.join(3, 0, SLOW), await table.join(1.5, 3)];
    await table.give(thrower);
    catcher.catchWithin(5, ({ position }) => position.y < 1.5 * RADIUS_M);
    thrower.throwAt(chest(catcher));
    await table.time.advance(8000);
    for (const puppet of table.puppets) {
      assert.deepEqual(puppet.holders, [1, 2]);
      assert.ok(
        puppet.lowestM < 2 * RADIUS_M && puppet.largestStepM < 0.15,
        `seat ${puppet.seat}: ${puppet.largestStepM}`,
      );
    }
    assert.deepEqual(
      table.events.slice(2).map(({ name }) => name),
      ["drop", "grab"],
    );
  });

  for (const letsGoMs of [0, 150, 3000]) {
    it(`passes from hand to hand when the giver lets go ${letsGoMs} ms after the taker grips`, async () => {
      const { table } = current;
      const [giver, taker] = [await table.join(0, 0), await table.join(0.9, 0, SLOW), await table.join(0, 3)];
      giver.hand = taker.hand = vec(0.45, 1.2, 0);
      await table.give(giver);
      taker.grip = true;
      await table.time.advance(letsGoMs);
      giver.grip = false;
      await table.time.advance(4000);
      assertCaught([1, 2], 0.1);
    });
  }

  for (const [from, to] of [
    [{ delayMs: 20 }, { delayMs: 800 }],
    [{ delayMs: 800 }, BAD_LINK],
  ]) {
    it(`survives the catcher's link going from ${from.delayMs} to ${to.delayMs} ms in mid-flight`, async () => {
      const { table } = current;
      const [thrower, catcher] = [await table.join(0, 0), await table.join(3, 0, from), await table.join(1.5, 3)];
      await table.give(thrower);
      catcher.catchWithin(0.7);
      thrower.throwAt(chest(catcher));
      await table.time.advance(500);
      table.link(catcher, to);
      await table.time.advance(6000);
      assertCaught([1, 2]);
    });
  }
});

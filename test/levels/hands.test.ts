import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { compose, fromTurn, IDENTITY, ORIGIN, rotate } from "../../schema/pose.ts";
import { readMotion } from "../../schema/shared.ts";
import { add, distance, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";
import { sample } from "../support/samples.ts";

const LINKS = { "a clean link": {}, "wifi-congested": "wifi-congested", "3g": "3g" };
const LYING = fromTurn(vec(0, 0, Math.PI / 2));
const rod = (lengthM) => ({
  form: { parts: [{ form: { capsule: { radiusM: 0.03, heightM: lengthM } }, rotation: LYING }] },
});
const physics = await rapierPhysics({
  boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
  shapes: { ball: { form: 0.1, spinDamping: 6 }, block: { form: vec(0.2, 0.2, 0.2) }, staff: rod(2), pole: rod(5) },
});
const MIDDLE = vec(0, 1.2, 0);
const at = (x, y = 0, z = 0) => add(MIDDLE, vec(x, y, z));

describe("a hand", () => {
  const current = useTable();
  beforeEach(() => (current.table.physics = physics));
  const story = () => current.table.events.map(({ name, cause }) => cause ?? name);
  const wait = (ms = 1500) => current.table.time.advance(ms);

  for (const [name, link] of Object.entries(LINKS)) {
    it(`takes a long staff by its end under default settings, and throws it, on ${name}`, async () => {
      const { table } = current;
      const [player, other] = [await table.join(1, 0.5, link), await table.join(-4, 0, link)];
      await table.put(MIDDLE, { kind: "staff" });
      Object.assign(player, { hand: at(1.1), grip: true });
      await wait();
      player.hand = at(1.1, 0.3);
      await wait();
      assert.ok(distance(other.seen.position, at(0, 0.3)) < 0.005);
      player.throwAt(vec(1, 0, -3));
      await table.time.until(() => table.body.mode === "rest", 30_000);
      assert.deepEqual([story(), player.refusals], [["grab", "release", "missed", "rest"], []]);
    });

    it(`catches a staff by its end, and nobody sees it fall, on ${name}`, async () => {
      const { table } = current;
      const players = [await table.join(0, 0, link), await table.join(1.3, -4, link), await table.join(-5, 0, link)];
      const [thrower, catcher] = players;
      await table.give(thrower, { kind: "staff" });
      catcher.hand = at(0.95, 0, -4);
      catcher.script = () => (catcher.grip ||= catcher.bodies.wouldGrab("right") === "ball");
      thrower.throwAt(at(0, 0, -4));
      await wait(4000);
      assert.deepEqual(story(), ["grab", "release", "grab", "catch"]);
      for (const { lowestM } of players) assert.ok(lowestM > 1, `${lowestM}`);
    });

    it(`takes the body that it names from afar, past a nearer one, on ${name}`, async () => {
      const { table } = current;
      const player = await table.join(0, 0, link);
      table.authority.add("far", { kind: "ball", position: at(0, 0, -6), rangeM: 6 });
      await table.put(player.hand);
      Object.assign(player, { target: "far", grip: true });
      await wait();
      player.hand = at(0.3);
      const late = await table.join(4, 0, link);
      await wait(3000);
      assert.deepEqual([late.seen.holder, late.seen.bodies[1].holder, player.refusals], [player.seat, 0, []]);
      assert.ok(distance(late.seen.position, at(0.3, 0, -6)) < 0.02);
      void player.session.room.leave();
      await table.time.until(() => table.body.mode === "rest", 20_000);
      assert.ok(distance(table.body, vec(0.3, 0.1, -6)) < 0.05);
    });

    for (const heldMs of [50, 100, 150, 1000])
      it(`neither throws nor strikes with a body that snaps to it from afar and is held for ${heldMs} ms, on ${name}`, async () => {
        const { table } = current;
        const player = await table.join(0, 0, link);
        await table.join(4, 0, link);
        table.authority.add("far", { kind: "ball", position: at(0, 0, -7), rangeM: 8, snap: true });
        for (let i = 0; i < 8; i++) table.authority.add(`by ${i}`, { kind: "ball", position: at(0, 0, -3 - i / 4) });
        await wait(3000);
        const hits = [];
        table.authority.on("hit", ({ speedMps }) => hits.push(speedMps));
        Object.assign(player, { target: "far", grip: true });
        await wait(heldMs);
        player.grip = false;
        await table.time.until(() => table.events.some(({ name }) => name === "release"));
        assert.ok(Math.abs(readMotion(table.body).velocity.z) < 0.01);
        await wait();
        assert.deepEqual([hits.filter((speedMps) => speedMps > 5), player.refusals], [[], []]);
        if (heldMs >= 150) assert.equal(table.authority.read("by 4").position.y, Math.fround(MIDDLE.y));
      });

    for (const netcode of name === "3g" ? [0, 1] : [0])
      it(`steers a body with the other hand on every screen, on ${name} under netcode ${netcode}`, async () => {
        const { table } = current;
        const [player, other] = [await table.join(0, 0.4, link), await table.join(4, 0, link)];
        table.useNetcode(netcode);
        await table.put(MIDDLE, { kind: "staff", twoHands: true });
        Object.assign(player, { hand: at(-0.3), grip: true, second: { hand: at(0.3) } });
        await wait(50);
        player.second.grip = true;
        await wait();
        player.second.hand = at(-0.3, 0.3, -0.4);
        const late = await table.join(-4, 0, link);
        await wait(3000);
        for (const { seen } of [player, other, late]) {
          assert.ok(distance(rotate(seen.pose.rotation, vec(1, 0, 0)), vec(0, 0.6, -0.8)) < 0.01);
          assert.ok(distance(compose(seen.pose, { ...ORIGIN, position: vec(-0.3, 0, 0) }).position, at(-0.3)) < 0.005);
        }
        assert.deepEqual([story(), player.refusals], [["grab", "regrip"], []]);
        const { position } = player.seen;
        assert.ok(distance(table.authority.read("ball").position, position) < 0.005);
        void player.session.room.leave();
        await table.time.until(() => table.body.mode === "flight");
        assert.ok(distance(table.body, position) < 0.005);
        await table.time.until(() => table.body.mode === "rest", 40_000);
        await wait();
        assert.deepEqual(other.seen.position, late.seen.position);
      });
  }

  it("brings down what stood on a body that snaps to it from afar", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    table.authority.add("base", { kind: "block", position: vec(0, 0.1, -7), rangeM: 8, snap: true });
    table.authority.add("top", { kind: "block", position: vec(0, 0.3, -7) });
    await wait(3000);
    Object.assign(player, { target: "base", grip: true });
    await wait(5000);
    assert.ok(table.authority.read("top").position.y < 0.15);
  });

  it("knocks nothing on the way when it teleports with a body", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    await table.give(player);
    const row = [1, 1.4, 1.8, 2.2, 2.6].map((x) => table.authority.add(`${x}`, { kind: "ball", position: at(x) }));
    for (let i = 1; i <= 12; i++) {
      await wait(500 + 7 * i);
      Object.assign(player, { feet: vec(3.5 * (i % 2), 0, 0), hand: at(3.5 * (i % 2)) });
    }
    await wait();
    assert.deepEqual(
      row.map(({ tenure }) => tenure),
      [1, 1, 1, 1, 1],
    );
  });

  it("can join the other on a body that has been locked meanwhile", async () => {
    const { table } = current;
    const player = await table.join(0, 0.4);
    await table.put(MIDDLE, { kind: "staff", twoHands: true });
    Object.assign(player, { hand: at(-0.3), grip: true, second: { hand: at(0.3) } });
    await wait();
    table.authority.lock("ball");
    await wait();
    player.second.grip = true;
    await wait();
    assert.deepEqual([story(), player.seen.bothHands, player.refusals], [["grab", "regrip"], true, []]);
  });

  it("drops a body where it is when it is left out of the input", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    Object.assign(player, { hand: at(0.3, 0, -0.7), oneHanded: true });
    await table.give(player);
    Object.assign(player, { side: "left", grip: false });
    await table.time.until(() => table.body.mode === "rest", 20_000);
    assert.ok(distance(table.body, vec(0.3, 0.1, -0.7)) < 0.02);
  });

  it("leaves a body as it points when it is the second on it, and is left out of the input", async () => {
    const { table } = current;
    const [player, other] = [await table.join(0, 0.4), await table.join(4, 0)];
    await table.put(MIDDLE, { kind: "staff", twoHands: true });
    Object.assign(player, { hand: at(-0.3), grip: true, second: { hand: at(0.3) } });
    await wait(50);
    player.second.grip = true;
    await wait();
    assert.ok(other.seen.bothHands);
    player.oneHanded = true;
    await wait();
    for (const { seen } of [player, other])
      assert.ok(!seen.bothHands && distance(rotate(seen.pose.rotation, vec(1, 0, 0)), vec(1, 0, 0)) < 0.01);
  });

  it("tells which body it would take: the nearest shape, or its target within range", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    table.authority.add("staff", { position: at(0, 0, -1), rangeM: 3 });
    await table.put(at(0.9, 0, -0.7));
    for (const [hand, target, wanted] of [
      [at(0.9, 0, -0.92), undefined, "staff"],
      [at(0.9, 0, -0.86), undefined, "ball"],
      [at(0, 0, -0.74), undefined, "staff"],
      [at(0, 0, -0.7), undefined, undefined],
      [at(0, 0, 2), "staff", "staff"],
      [at(0, 0, 2.1), "staff", undefined],
      [at(0, 0, 2), "ball", undefined],
      [at(0.9, 0, -0.7), "gone", undefined],
    ]) {
      Object.assign(player, { hand, target, grip: false });
      await wait(50);
      assert.equal(player.bodies.wouldGrab("right"), wanted);
      player.grip = true;
      await wait(50);
      assert.equal(player.seen.bodies.find(({ holder }) => holder)?.id, wanted);
      assert.equal(player.bodies.wouldGrab("right"), undefined);
      table.authority.place("staff", { position: at(0, 0, -1) });
      table.authority.place("ball", { position: at(0.9, 0, -0.7) });
      await wait(1000);
      if (wanted) table.authority.place(wanted, { position: wanted === "ball" ? at(0.9, 0, -0.7) : at(0, 0, -1) });
      await wait(1000);
    }
    assert.throws(() => player.bodies.wouldGrab("Right"), /"Right".*left, right/);
  });

  for (const [options, fromM, refused] of [
    [{}, 1.4, []],
    [{}, 1.7, ["out-of-reach"]],
    [{ radiusM: 0.1 }, 0.5, ["out-of-reach"]],
    [{ rangeM: 4 }, 5, []],
    [{ rangeM: 4 }, 5.5, ["out-of-reach"]],
  ])
    it(`is ${refused.length ? "refused" : "allowed"} a grab from ${fromM} m by a room that gives ${JSON.stringify(options)}`, async () => {
      const { table } = current;
      const player = await table.join(0, 0);
      await table.put(at(fromM), options);
      const offset = { position: vec(fromM, 0, 0), rotation: IDENTITY };
      const how = { hand: "right", offset, flightS: -1, landed: false, streamed: false };
      player.session.outbox.post([], [], [{ type: "grab", body: "ball", act: 1, tenure: 1, ...how }]);
      await wait(1000);
      assert.deepEqual(reasons(player), refused);
    });

  it("is told when a body is too large for the default radiusM, and takes it once the room gives one", async () => {
    const { table } = current;
    const player = await table.join(2.4, 0);
    const [{ error }, logged] = [console, []];
    console.error = ({ message }) => logged.push(message);
    try {
      await table.put(MIDDLE, { kind: "pole" });
      player.grip = true;
      await wait();
    } finally {
      console.error = error;
    }
    assert.deepEqual([story(), player.refusals, logged.length], [[], [], 1]);
    assert.match(logged[0], /"ball" is too large.*radiusM/);
    table.authority.remove("ball");
    player.grip = false;
    await table.put(MIDDLE, { kind: "pole", radiusM: 2.5 });
    player.grip = true;
    await wait();
    assert.deepEqual([story(), player.refusals], [["grab"], []]);
  });

  /** Has a player on a bad link take a staff in both hands, and turn it. */
  async function holdInBoth(options = { twoHands: true }) {
    const { table } = current;
    const [player, other] = [await table.join(0, 0.4), await table.join(0, -0.6)];
    await table.put(MIDDLE, { kind: "staff", ...options });
    Object.assign(player, { hand: at(-0.3), grip: true, second: { hand: at(0.3), grip: false } });
    await wait();
    player.second.grip = true;
    await wait(100);
    player.second.hand = at(0.2, 0.2);
    await wait();
    table.forget();
    return [player, other];
  }

  for (const [opens, stays] of [
    ["right", "left"],
    ["left", "right"],
  ])
    it(`keeps a body, with no jump, when the ${opens} hand lets go`, async () => {
      const { table } = current;
      const [player, other] = await holdInBoth();
      table.room.canGrab = () => false;
      const [open, closed] = opens === "right" ? [player, player.second] : [player.second, player];
      const { position } = player.seen;
      open.grip = false;
      await wait();
      assert.ok(player.largestStepM < 0.001 && other.largestStepM < 0.005);
      [open.hand, closed.hand] = [at(0, -0.5, 0.4), add(closed.hand, vec(0, 0.2, 0))];
      await wait();
      assert.ok(distance(other.seen.position, add(position, vec(0, 0.2, 0))) < 0.005);
      assert.deepEqual([other.seen.hand, story(), player.refusals], [stays, ["grab", "regrip", "regrip"], []]);
    });

  for (const apartMs of [0, 30])
    it(`throws with both hands when they open ${apartMs} ms apart`, async () => {
      const { table } = current;
      const [player] = await holdInBoth();
      player.script = () => {
        for (const each of [player, player.second]) each.hand = add(each.hand, vec(0, 0, 3 / 72));
      };
      await wait(150);
      player.grip = false;
      await wait(apartMs);
      player.second.grip = false;
      await table.time.until(() => table.body.mode === "flight");
      const { z } = readMotion(table.body).velocity;
      assert.ok(Math.abs(z - 3) < 0.1, `${z}`);
      assert.deepEqual(player.refusals, []);
    });

  it("loses a body from both hands to a rival who grabbed as the grip changed", async () => {
    const { table } = current;
    const [player, rival] = await holdInBoth();
    Object.assign(rival, { hand: rival.seen.position, grip: true });
    player.second.grip = false;
    await wait(3000);
    assert.deepEqual([table.body.holder, player.seen.holder, rival.refusals], [rival.seat, rival.seat, []]);
  });

  it("takes a body over from the other hand unless the room allows two", async () => {
    const [, other] = await holdInBoth({});
    assert.deepEqual([story(), other.seen.hand], [["grab", "grab"], "left"]);
  });

  it("does what the guide's sample says", async () => {
    const { table } = current;
    const { pointAt } = await sample("Grab with a ray", "levels.md");
    const player = await table.join(0, 0);
    await table.put(at(0, 0, -3), { rangeM: 5 });
    const hand = pointAt({ position: MIDDLE, rotation: IDENTITY }, true, player.seen.bodies);
    Object.assign(player, { target: hand.target, grip: hand.grip });
    await wait();
    assert.equal(table.body.holder, player.seat);
  });
});

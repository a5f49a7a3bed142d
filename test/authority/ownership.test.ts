import assert from "node:assert/strict";
import { readLeg } from "../../netcode/flight/leg.ts";
import { readMotion } from "../../schema/index.ts";
import { add, distance, vec } from "../../schema/vector.ts";
import { RADIUS_M, reasons, useTable } from "../support/table.ts";

const MIDDLE = vec(0.5, 1.2, 0);

describe("AuthorityPlugin", () => {
  const current = useTable();

  async function rivals(options, links = [{ delayMs: 400 }, { delayMs: 10 }]) {
    const { table } = current;
    const players = [await table.join(0, 0, links[0]), await table.join(1, 0, links[1])];
    for (const player of players) player.hand = MIDDLE;
    await table.put(MIDDLE, options);
    return players;
  }

  for (const [policy, first, winner] of [
    ["earliest", 0, 1],
    ["earliest", 1, 2],
    ["no-taking", 0, 1],
    ["last-request", 1, 1],
  ]) {
    it(`${policy}: seat ${winner} wins when seat ${first + 1} grabs 50 ms sooner and seat 1 has the slow link`, async () => {
      const { table } = current;
      const players = await rivals({ policy });
      players[first].grip = true;
      await table.time.advance(50);
      players[1 - first].grip = true;
      await table.time.advance(3000);
      assert.deepEqual([table.body.holder, ...players.map(({ seen }) => seen.holder)], [winner, winner, winner]);
      if (policy !== "last-request") assert.deepEqual(reasons(players[2 - winner]), ["too-late"]);
    });
  }

  it("has one winner when two grab in one tick, and eases the loser's view back", async () => {
    const { table } = current;
    const players = await rivals({}, [{ delayMs: 200 }, { delayMs: 200 }]);
    players.forEach((player, i) => {
      player.grip = true;
      player.script = () =>
        player.seen.holder &&
        Math.abs(player.hand.z) < 0.5 &&
        (player.hand = add(player.hand, vec(0, 0, i ? 0.02 : -0.02)));
    });
    await table.time.advance(3000);
    const { holder } = table.body;
    assert.deepEqual(
      players.map((player) => player.holders),
      [[holder], [holder]],
    );
    assert.deepEqual(players.flatMap(reasons), ["too-late"]);
    assert.ok(players.every(({ largestStepM }) => largestStepM < 0.09));
    assert.ok(distance(players[0].seen.position, players[1].seen.position) < 0.002);
  });

  it("refuses to take from a holder under no-taking, and asks canGrab", async () => {
    const { table } = current;
    const [holder, other] = await rivals({ policy: "no-taking" });
    table.room.canGrab = ({ seat, id }) => seat === 2 && id === "ball";
    holder.grip = true;
    await table.time.advance(2000);
    assert.deepEqual([reasons(holder), holder.seen.holder], [["not-allowed"], 0]);
    [holder.grip, other.grip, table.room.canGrab] = [false, true, () => true];
    await table.time.advance(2000);
    holder.grip = true;
    await table.time.advance(2000);
    assert.deepEqual([reasons(holder).at(-1), holder.seen.holder, table.body.holder], ["held", 2, 2]);
  });

  const vanishings = {
    "falls silent": (table, player) => table.link(player, { delayMs: 30_000 }),
    quits: (_table, player) => player.session.room.leave(),
  };
  for (const [how, vanish] of Object.entries(vanishings)) {
    for (const thrown of [false, true]) {
      it(`frees the body in time when its owner ${how} ${thrown ? "in mid-throw" : "holding it"}`, async () => {
        const { table } = current;
        const [owner, other] = [await table.join(0, 0, { delayMs: 150 }), await table.join(4, 4, { delayMs: 20 })];
        await table.give(owner);
        if (thrown) owner.throwAt(vec(-2, 0, 0));
        if (thrown) await table.time.advance(100);
        vanish(table, owner);
        await table.time.advance(150 + (thrown || how === "quits" ? 1000 : 10_000) + 300);
        assert.ok(other.seen.holder === 0 && table.body.owner !== 1);
        await table.time.until(() => other.seen.mode === "rest");
        assert.ok(other.seen.position.y < 1.1 * RADIUS_M && other.largestStepM < 0.1);
        assert.equal(other.seen.position.x < -1, thrown);
        assert.equal(
          table.events.find(({ name }) => name === "drop").cause,
          thrown ? "missed" : how === "quits" ? "left" : "silent",
        );
        Object.assign(other, { feet: vec(other.seen.position.x, 0, 0), hand: other.seen.position, grip: true });
        await table.time.until(() => table.body.holder === 2, 1000);
        if (how !== "quits") table.link(owner, {});
      });
    }
  }

  it("brings a flight to rest when its owner wakes just as it is taken from them", async () => {
    const { table } = current;
    const player = await table.join(0, 0, { delayMs: 150 });
    await table.give(player, { silenceMs: 10_000 });
    player.grip = false;
    // With the whole path published, the owner's first frame on waking reports the rest.
    await table.time.until(() => table.body.legs.some((leg) => readLeg(leg).ends));
    player.hidden = true;
    await table.time.until(() => table.body.owner === 0);
    player.hidden = false;
    await table.time.until(() => player.seen.mode === "rest", 3000);
    assert.deepEqual([...new Set(reasons(player))], ["not-owner"]);
  });

  it("gives a player who reconnects the same seat, and drops what they let go meanwhile", async () => {
    const { table } = current;
    const [player, other] = [await table.join(0, 0), await table.join(4, 4)];
    await table.give(player);
    player.session.room.reconnection.minDelay = 1500;
    table.cut(player);
    await table.time.advance(500);
    player.grip = false;
    await table.time.advance(8000);
    assert.deepEqual([player.seat, player.seen.mode, player.seen.position], [1, "rest", other.seen.position]);
    Object.assign(player, { hand: player.seen.position, grip: false });
    await table.time.advance(100);
    player.grip = true;
    await table.time.until(() => other.seen.holder === 1, 3000);
  });

  it("lets a tab that was hidden for 30 s catch up at once, while the others play on", async () => {
    const { table } = current;
    const [a, b, sleeper] = [await table.join(0, 0), await table.join(3, 0), await table.join(1.5, 0.5)];
    await table.give(a);
    sleeper.hidden = true;
    await table.time.advance(2000);
    for (let i = 0; i < 7; i++) {
      const [from, to] = i % 2 ? [b, a] : [a, b];
      to.catchWithin(0.7);
      from.throwAt(add(to.feet, vec(0, 1.3, 0)));
      await table.time.advance(4000);
      assert.equal(from.seen.holder, to.seat);
    }
    table.forget();
    sleeper.hidden = false;
    await table.time.advance(1000);
    for (const { position, holder } of sleeper.frames.slice(1))
      assert.ok(holder === 2 && distance(position, b.seen.position) < 0.01);
  });

  it("shows a late joiner everything where it now is, in the first frame", async () => {
    const { table } = current;
    const holder = await table.join(0, 0);
    await table.give(holder);
    holder.hand = vec(0.4, 1.5, 0.2);
    table.authority.add("block", { position: vec(2, 0.1, 2) });
    await table.time.advance(1000);
    const late = await table.join(4, 4);
    await table.time.until(() => late.seen);
    assert.ok(distance(late.frames[0].position, holder.hand) < 0.002);
    assert.deepEqual(
      late.frames[0].bodies.map(({ id, holder }) => [id, holder]),
      [
        ["ball", 1],
        ["block", 0],
      ],
    );
  });

  for (const hz of [72, 90, 120]) {
    it(`draws steady motion in even steps at ${hz} Hz`, async () => {
      const { table } = current;
      const [mover, viewer] = [await table.join(0, 0, undefined, hz), await table.join(4, 4, undefined, hz)];
      await table.give(mover);
      mover.script = () => (mover.hand = add(mover.hand, vec(-1 / hz, 0, 0)));
      await table.time.advance(3000);
      table.forget();
      await table.time.advance(10_000);
      const rates = viewer.frames.slice(1).map(({ position }, i) => (viewer.frames[i].position.x - position.x) * hz);
      assert.ok(rates.filter((rate) => Math.abs(rate - 1) < 0.08).length > 0.97 * rates.length);
      assert.ok(Math.max(...rates) < 1.2 && Math.min(...rates) >= 0);
    });
  }

  it("drains its buffer after a stall, without a step", async () => {
    const { table } = current;
    const link = { delayMs: 50 };
    const [mover, viewer] = [await table.join(0, 0, link), await table.join(4, 4, link)];
    await table.give(mover);
    mover.script = () => (mover.hand = add(mover.hand, vec(-1 / 72, 0, 0)));
    // A predicted hand also catches up when it starts to move, which is not what this measures.
    await table.time.advance(1000);
    table.forget();
    table.link(viewer, { delayMs: 750 });
    await table.time.advance(50);
    table.link(viewer, link);
    await table.time.advance(4000);
    assert.ok(viewer.seen.position.x - mover.hand.x < 0.17);
    assert.ok(viewer.largestStepM < 1.5 / 72, `a step of ${viewer.largestStepM} m`);
  });

  it("reports no grab of a body that a drop's listener has removed", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    await table.give(player);
    table.authority.on("drop", ({ id }) => table.authority.remove(id));
    player.catchWithin(5, ({ position }) => position.y < 1.5 * RADIUS_M);
    player.throwAt(vec(-1.5, 0, 0));
    await table.time.advance(3000);
    assert.deepEqual(
      table.events.map(({ name }) => name),
      ["grab", "release", "drop"],
    );
  });

  it("removes a held body, and adds another in its place", async () => {
    const { table } = current;
    const [holder, other] = [await table.join(0, 0), await table.join(4, 4)];
    await table.give(holder);
    table.authority.remove("ball");
    table.authority.add("block", { position: vec(2, 0.1, 2) });
    await table.time.advance(1000);
    for (const { seen } of [holder, other])
      assert.deepEqual([seen.bodies.length, seen.id, seen.position], [1, "block", readMotion(table.body).position]);
  });
});

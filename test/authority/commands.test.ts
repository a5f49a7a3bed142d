import assert from "node:assert/strict";
import { readMotion } from "../../schema/index.ts";
import { add, distance, length, sub, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";

describe("the room", () => {
  const current = useTable();
  const states = () => [...current.table.room.state.shared.bodies.values()];
  const names = () => current.table.events.map(({ name, seat }) => `${name} ${seat}`);
  const stack = () =>
    [0.1, 0.3, 0.5].forEach((y, i) =>
      current.table.authority.add(`block ${i}`, { kind: "block", position: vec(2, y, 0) }),
    );

  async function assertSettled(players) {
    const { table } = current;
    await table.time.until(() => states().every(({ mode }) => mode === "rest"), 30_000);
    await table.time.advance(2500);
    for (const { seen } of players)
      assert.deepEqual(
        seen.bodies.map(({ pose }) => pose.position),
        states().map((state) => readMotion(state).position),
      );
    assert.deepEqual(players.flatMap(reasons), []);
  }

  function hits() {
    const heard = [];
    current.table.authority.on("hit", ({ id, other, seat, speedMps }) => heard.push({ id, other, seat, speedMps }));
    return heard;
  }

  for (const link of ["clean", "wifi-congested", "3g"]) {
    it(`launches a body along a true arc, though its owner leaves and a player joins, on ${link}`, async () => {
      const { table } = current;
      const players = [await table.join(0, 8, link), await table.join(0, -8, link)];
      await table.put(vec(-10, 1, 0));
      table.authority.launch("ball", { velocity: vec(2, 14, 0) });
      await table.time.advance(1200);
      players.splice(table.body.owner - 1, 1)[0].session.room.leave();
      players.push(await table.join(0, 9, link));
      await assertSettled(players);
      const arc = players[0].frames.filter(({ position }) => position.x < -4.4).map(({ position }) => position);
      const heightAt = (s) => 1 + 14 * s - (9.81 * s * s) / 2;
      assert.ok(Math.max(...arc.map(({ y }) => y)) > 10.9);
      for (const { x, y } of arc) assert.ok(Math.abs(y - heightAt((x + 10) / 2)) < 0.08, `${x}, ${y}`);
      assert.equal(names()[0], "drop 0");
    });

    it(`serves a ball that can be caught, from where it has just placed it, on ${link}`, async () => {
      const { table } = current;
      const [, catcher] = [await table.join(0, 8, "clean"), await table.join(4, 0, link)];
      await table.put(vec(-9, 1, 9));
      table.authority.place("ball", { position: vec(0, 1.2, 0) });
      table.authority.launch("ball", { velocity: vec(5, 4, 0) });
      catcher.catchWithin(0.7);
      await table.time.advance(3000);
      assert.deepEqual(names(), ["grab 2", "catch 2"]);
      assert.ok(
        catcher.frames.every(({ position: { z } }) => z === 9 || Math.abs(z) < 0.01),
        "it slid from its old place",
      );
    });

    it(`gives a body, which is held while the hand stays closed, on ${link}`, async () => {
      const { table } = current;
      const [holder, other] = [await table.join(0, 0, link), await table.join(3, 0, link)];
      await table.give(other);
      Object.assign(holder, { grip: true, hand: vec(0.5, 1.2, 0) });
      table.authority.give("ball", 1, "right");
      const late = await table.join(0, 8, link);
      await table.time.advance(2000);
      for (const { seen } of [holder, other, late])
        assert.ok(seen.holder === 1 && distance(seen.position, holder.hand) < 0.01);
      table.authority.add("spare", { kind: "ball", position: vec(0, 5, 5) });
      assert.throws(() => table.authority.give("spare", 1, "right"), /right hand of seat 1 holds "ball"/);
      table.authority.give("spare", 1, "left");
      await table.time.until(() => states()[1].mode === "flight");
      holder.session.room.leave();
      await assertSettled([other, late]);
      assert.ok(states().every(({ y }) => y < 0.11));
    });

    for (const [how, takeBase] of Object.entries({
      removes: (authority) => authority.remove("block 0"),
      moves: (authority) => authority.place("block 0", { position: vec(-2, 0.1, 0) }),
    })) {
      it(`brings down what stood on a block that it ${how}, though the client that it asks leaves, on ${link}`, async () => {
        const { table } = current;
        const players = [await table.join(0, 8, link), await table.join(0, -8, link)];
        stack();
        table.authority.add("afloat", { kind: "block", position: vec(2.5, 1, 0) });
        await table.time.advance(3000);
        takeBase(table.authority);
        await table.time.advance(40);
        const [{ seat }] = table.room.state.shared.vacancies.values();
        Object.assign(players.splice(seat - 1, 1)[0], { hidden: true }).session.room.leave();
        players.push(await table.join(0, 9, link));
        await table.time.advance(4000);
        await assertSettled(players);
        assert.deepEqual(
          states()
            .slice(-3)
            .map(({ y }) => y.toFixed(1)),
          ["0.1", "0.3", "1.0"],
        );
        assert.equal(table.room.state.shared.vacancies.size, 0);
      });
    }

    it(`has another bring down a stack if the best-placed client has no engine, on ${link}`, async () => {
      const { table } = current;
      const able = await table.join(0, 8, { delayMs: 400 });
      table.physics = undefined;
      const players = [able, await table.join(0, -8, link)];
      stack();
      await table.time.advance(8000);
      table.authority.remove("block 0");
      await table.time.until(() => [...table.room.state.shared.vacancies.values()][0]?.seat === 2);
      await table.time.advance(4000);
      await assertSettled(players);
      assert.deepEqual(
        states().map(({ y }) => y.toFixed(1)),
        ["0.1", "0.3"],
      );
    });

    it(`hears once of two bodies meeting, with their speed, on ${link}`, async () => {
      const { table } = current;
      const players = [await table.join(0, 0, link), await table.join(0, 8, link)];
      const heard = hits();
      await table.give(players[0]);
      table.authority.add("block", { position: vec(2, 1.2, 0) });
      await table.time.advance(1000);
      players[0].throwAt(vec(2, 1.2, 0), 0.4);
      await assertSettled(players);
      const { speedMps, ...first } = heard[0];
      assert.deepEqual(first, { id: "ball", other: "block", seat: 1 });
      assert.ok(Math.abs(speedMps - 5) < 0.4, `${speedMps} m/s`);
      assert.ok(
        heard.slice(1).every(({ speedMps }) => speedMps < 3),
        JSON.stringify(heard),
      );
    });

    it(`locks a body, so that a forbidden grab or blow never moves it, on ${link}`, async () => {
      const { table } = current;
      const [barred, free] = [await table.join(0, 0, link), await table.join(0.1, 0, link)];
      await table.put(vec(0.05, 1.2, 0), { bareHands: true, reachM: 0.6 });
      for (const player of [barred, free]) player.hand = vec(0.05, 1.2, player === free ? 0.4 : -0.4);
      for (const lock of [undefined, { seats: [1] }, { except: [2] }]) {
        table.authority.lock("ball", lock);
        await table.time.advance(1500);
        barred.grip = true;
        barred.hand = vec(0.05, 1.2, -0.4);
        barred.script = () => barred.hand.z < 0.2 && (barred.hand = add(barred.hand, vec(0, 0, 0.04)));
        await table.time.advance(500);
        assert.deepEqual([barred.seen.locked, free.seen.locked], [true, lock ? undefined : true]);
        barred.grip = false;
      }
      assert.ok(barred.frames.every(({ mode }) => mode === "rest"));
      const late = await table.join(0, 8, link);
      free.grip = true;
      await table.time.advance(2000);
      assert.deepEqual([names(), reasons(barred), late.seen.locked], [["grab 2"], [], true]);
      table.authority.unlock("ball");
      await table.time.advance(1500);
      assert.equal(barred.seen.locked, undefined);
    });
  }

  it("refuses a grab that crosses its lock on the way", async () => {
    const { table } = current;
    const player = await table.join(0, 0);
    await table.put(player.hand);
    player.grip = true;
    table.authority.lock("ball");
    await table.time.advance(2000);
    assert.deepEqual([reasons(player), player.seen.mode], [["not-allowed"], "rest"]);
  });

  it("adds bodies that fall or fly, and they wait for a player who can compute that", async () => {
    const { table } = current;
    const player = await table.join(0, 8);
    player.hidden = true;
    await table.time.advance(2000);
    table.authority.add("block", { position: vec(0, 2, 0), falls: true });
    table.authority.add("ball", { position: vec(-9, 2, 0), velocity: vec(3, 0, 0) });
    await table.time.advance(20_000);
    assert.equal(table.authority.read("block").position.y, 2);
    player.hidden = false;
    await assertSettled([player]);
    assert.ok(states().every(({ y }) => y < 0.11) && states()[1].x > -7.2);
    assert.deepEqual(names().sort(), ["drop 0", "rest 1", "rest 1"]);
  });

  it("asks nothing of anyone when it lays a whole stack out anew", async () => {
    const { table } = current;
    await table.join(0, 8);
    stack();
    await table.time.advance(1000);
    for (const [id, state] of table.room.state.shared.bodies)
      table.authority.place(id, { position: readMotion(state).position });
    await table.time.advance(100);
    assert.equal(table.room.state.shared.vacancies.size, 0);
  });

  it("hears once of a meeting that two owners both see", async () => {
    const { table } = current;
    const players = [await table.join(-2, 0, "clean"), await table.join(2, 0, "clean")];
    const heard = hits();
    for (const player of players) {
      player.grip = true;
      table.authority.add(`ball ${player.seat}`, { kind: "ball", position: player.hand });
      table.authority.give(`ball ${player.seat}`, player.seat, "right");
    }
    await table.time.advance(4000);
    for (const player of players) player.throwAt(vec(0, 3, 0), 0.6);
    await table.time.advance(1000);
    assert.equal(heard.length, 1);
  });

  it("reads the velocity of a held body, and of one that is knocked about", async () => {
    const { table } = current;
    const player = await table.join(0, 0, "clean");
    await table.give(player);
    table.authority.add("block", { position: vec(3, 1.2, 0) });
    player.script = () => (player.hand = add(player.hand, vec(1 / 72, 0, 0)));
    await table.time.advance(1000);
    const held = table.authority.read("ball");
    assert.ok(
      held.holder === 1 && length(sub(held.velocity, vec(1, 0, 0))) < 0.1 && distance(held.position, player.hand) < 0.1,
    );
    player.script = undefined;
    player.throwAt(vec(3, 1.2, 0), 0.4);
    await table.time.advance(600);
    const knocked = table.authority.read("block");
    assert.ok(knocked.mode === "flight" && knocked.velocity.x > 3);
    assert.ok(distance(knocked.position, player.seen.bodies[1].pose.position) < 0.5);
  });

  it("names what is wrong with a command, and changes nothing", async () => {
    const { table } = current;
    await table.join(0, 0);
    await table.put(vec(0, 1, 0));
    const { authority } = table;
    assert.throws(() => authority.launch("ball", { velocity: vec(30, 0, 0) }), /30 m\/s.*maxSpeedMps/);
    assert.throws(() => authority.launch("ball", vec(1, 0, 0)), /velocity/);
    assert.throws(() => authority.add("fast", { position: vec(0, 1, 0), velocity: vec(30, 0, 0) }), /maxSpeedMps/);
    assert.throws(() => authority.give("ball", 2, "right"), /no seat 2/);
    assert.throws(() => authority.give("ball", 1, "Right"), /hand/);
    assert.throws(() => authority.lock("ball", [1]), /seats.*except/);
    assert.deepEqual(
      states().map(({ tenure, lock }) => [tenure, lock]),
      [[1, ""]],
    );
  });
});

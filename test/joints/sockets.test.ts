import assert from "node:assert/strict";
import { add, distance, lerp, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";
import { LINKS, moveTo, takeAt, trace, workshopPhysics } from "../support/workshop.ts";

const SLOT = vec(0.5, 1.25, 0);
const BESIDE = [add(SLOT, vec(-0.13, 0, 0)), add(SLOT, vec(0.13, 0, 0))];

describe("a socket", () => {
  const current = useTable();
  let told;

  /** Two players, each with a body in hand: "a" and "b". */
  async function open(links, kind = "ball") {
    const { table } = current;
    table.physics = workshopPhysics;
    const players = [await table.join(0, 0, links[0]), await table.join(1, 0, links[1] ?? links[0])];
    told = [];
    for (const name of ["socket", "unsocket", "drop"])
      table.authority.on(name, ({ id, socket, seat }) => told.push([name, id, socket, seat].join(" ")));
    table.authority.sockets.add("slot", { position: SLOT, accepts: ["ball"] });
    table.authority.add("a", { position: players[0].hand, kind: "ball" });
    table.authority.add("b", { position: players[1].hand, kind });
    await table.time.advance(4000);
    for (const player of players) player.grip = true;
    await table.time.advance(1500);
    table.forget();
    return [table, ...players];
  }

  const shownIn = ({ seen }) =>
    seen.bodies.filter(({ socket, pose }) => socket && distance(pose.position, SLOT) === 0).map(({ id }) => id);
  const lowestM = ({ frames }, index) => Math.min(...frames.map(({ bodies }) => bodies[index].pose.position.y));

  it("is not kept waiting by a rival who stands still beside it with a body that fits", async () => {
    const [table, first, second] = await open([{}, { delayMs: 100 }]);
    Object.assign(second, { feet: vec(2, 0, 0), hand: vec(2, 1.2, 0) });
    const waitsMs = [];
    for (let i = 0; i < 8; i++) {
      await moveTo(table, first, vec(-0.5, 1.25, 0));
      await table.time.advance(1500 + 37 * i);
      await trace(table, first, 200, (share) => lerp(vec(-0.5, 1.25, 0), SLOT, share));
      const fromMs = table.time.nowMs;
      first.grip = false;
      await table.time.until(() => table.authority.sockets.read("slot"));
      waitsMs.push(table.time.nowMs - fromMs);
      await table.time.advance(300);
      await takeAt(table, first, SLOT);
    }
    // The rival's next sample is due within 67 ms, and takes 100 ms to come.
    assert.ok(Math.max(...waitsMs) < 200, `it waited ${waitsMs.map(Math.round)} ms`);
  });

  for (const [name, link] of Object.entries(LINKS)) {
    it(`takes a body at once, keeps it from blows and after its player has left, and gives it up to a hand, on ${name}`, async () => {
      const [table, first, second] = await open([link]);
      await moveTo(table, first, BESIDE[0]);
      first.grip = false;
      await table.time.advance(15);
      assert.equal(first.seen.socket, "slot");
      await table.time.advance(300);
      assert.deepEqual(shownIn(first), ["a"]);
      await table.time.wait(first.session.room.leave());
      const late = await table.join(3, 3, link);
      await table.time.advance(2000);
      await moveTo(table, second, vec(0, 1.25, 0), 250);
      second.throwAt(SLOT, 0.15);
      await table.time.advance(4000);
      assert.deepEqual([shownIn(second), shownIn(late), table.authority.read("a").socket], [["a"], ["a"], "slot"]);
      assert.ok(lowestM(second, 0) > 1.17, "it was shown falling");
      await takeAt(table, second, SLOT);
      await table.time.advance(1500);
      assert.deepEqual(told, ["socket a slot 1", "drop b  2", "unsocket a slot 2"]);
      assert.deepEqual([late.seen.holder, table.authority.sockets.read("slot"), second.refusals], [2, undefined, []]);
    });

    for (const earlier of [0, 1]) {
      it(`goes to player ${earlier + 1}, who let go 60 ms sooner, when ${name} races a delay of 300 ms`, async () => {
        const [table, ...players] = await open([link, { delayMs: 300 }]);
        const watcher = await table.join(3, 3, {});
        for (const i of [0, 1]) await moveTo(table, players[i], BESIDE[i]);
        await table.time.advance(1000);
        table.forget();
        players[earlier].grip = false;
        await table.time.advance(60);
        players[1 - earlier].grip = false;
        await table.time.advance(6000);
        const [won, lost] = earlier === 0 ? "ab" : "ba";
        assert.deepEqual(table.puppets.map(shownIn), [[won], [won], [won]]);
        assert.deepEqual(told, [`socket ${won} slot ${earlier + 1}`, `drop ${lost}  ${2 - earlier}`]);
        assert.ok(lowestM(watcher, earlier) > 1.2, "the winner was shown falling");
        assert.ok(watcher.frames.every(({ bodies }) => !bodies[1 - earlier].socket));
        for (const { seen } of table.puppets) assert.ok(seen.bodies[1 - earlier].pose.position.y < 0.11);
      });
    }
  }

  it("lets one player swap its body without waiting for the server, under the papers' netcode too", async () => {
    const [table, first, second] = await open([{ delayMs: 300 }, {}]);
    table.useNetcode(1);
    await moveTo(table, first, BESIDE[0]);
    for (const grip of [false, true, false]) {
      first.grip = grip;
      await table.time.advance(100);
    }
    await table.time.advance(3000);
    assert.deepEqual(told, ["socket a slot 1", "unsocket a slot 1", "socket a slot 1"]);
    assert.deepEqual([shownIn(first), shownIn(second), first.refusals], [["a"], ["a"], []]);
  });

  it("takes no other kind and nothing from afar, whatever a client says", async () => {
    const [table, first, second] = await open([{}], "block");
    await moveTo(table, second, BESIDE[1]);
    first.grip = second.grip = false;
    await table.time.advance(100);
    for (const [player, body] of [
      [first, "a"],
      [second, "b"],
      [second, "a"],
    ]) {
      const { tenure } = table.room.state.shared.bodies.get(body);
      const act = { type: "insert", body, act: 99, tenure, socket: "slot", flightS: 0, landed: false };
      player.session.outbox.post([], [], [act]);
    }
    await table.time.advance(100);
    assert.deepEqual([reasons(first), reasons(second)], [["out-of-reach"], ["not-allowed", "not-owner"]]);
    assert.equal(table.authority.sockets.read("slot"), undefined);
  });

  it("lets a body fall whose claim comes after the room has been told that it left a zone", async () => {
    const [table, first] = await open([{}]);
    table.authority.addZone("shelf", { min: vec(-1, 1.2, -1), max: vec(0.5, 2, 1) });
    await moveTo(table, first, add(SLOT, vec(-0.3, 0, 0)));
    // The client knows of no socket in reach, so it sends no claim of its own.
    first.grip = false;
    await table.time.advance(300);
    table.authority.sockets.add("wide", { position: SLOT, reachM: 1 });
    const state = table.room.state.shared.bodies.get("a");
    const act = { type: "insert", body: "a", act: 99, tenure: state.tenure, socket: "wide", flightS: 0, landed: false };
    first.session.outbox.post([], [], [act]);
    await table.time.advance(150);
    assert.deepEqual([reasons(first), state.socket], [["too-late"], ""]);
    await table.time.until(() => table.puppets.every(({ seen }) => seen.mode === "rest"), 5000);
  });

  it("is filled, emptied and removed by the room", async () => {
    const [table, first] = await open(["3g"], "block");
    const { authority } = table;
    const { sockets } = authority;
    assert.throws(() => sockets.insert("slot", "b"), /its kind is not in \["ball"\]/);
    assert.throws(() => sockets.insert("slit", "a"), /no socket "slit"/);
    assert.throws(() => sockets.add("slot", { position: SLOT }), /already a socket/);
    assert.throws(() => sockets.add("other", { position: SLOT, accepts: "ball" }), /list of kinds/);
    sockets.insert("slot", "a");
    assert.throws(() => sockets.insert("slot", "b"), /holds "a"/);
    authority.place("a", { position: vec(2, 0.1, 2) });
    await table.time.advance(100);
    sockets.insert("slot", "a");
    await table.time.advance(1500);
    assert.deepEqual(shownIn(first), ["a"]);
    sockets.remove("slot");
    await table.time.advance(5000);
    assert.deepEqual(told, ["socket a slot 0", "unsocket a slot 0", "socket a slot 0", "unsocket a slot 0"]);
    assert.ok(first.seen.position.y < 0.11 && first.seen.mode === "rest");
  });
});

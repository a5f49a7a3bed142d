// Zones, strikes, joints, sockets and platforms in one room, where each meets the others.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { definePlugins } from "@colyseus/core";
import { rapierPhysics } from "../../client/net/index.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { AuthorityPlugin } from "../../index.ts";
import { readRecording } from "../../study/index.ts";
import { RecorderPlugin } from "../../study/server/recorder.ts";
import { add, distance, vec } from "../../schema/vector.ts";
import { reasons, TableRoom, useTable } from "../support/table.ts";
import { DOOR, handle, moveTo, takeAt } from "../support/workshop.ts";

const DECK = vec(2, 0.2, 2);
const physics = await rapierPhysics({
  boxes: [{ min: vec(-50, -1, -50), max: vec(50, 0, 50) }],
  shapes: {
    door: { form: vec(0.8, 1.9, 0.04) },
    ball: { form: 0.1, restitution: 0, spinDamping: 6 },
    bat: { form: vec(0.08, 0.6, 0.08) },
    crate: { form: vec(0.3, 0.3, 0.3) },
    lift: { form: DECK },
  },
});
const RACK = vec(-3, 1.2, 0);
const near = (value, wanted, within) => assert.ok(Math.abs(value - wanted) <= within, `${value} is not ${wanted}`);

const TOLD = ["enter", "leave", "socket", "unsocket", "hit"];
const inWords = (name, id, { seat, zone, socket, other }) => `${name} ${zone ?? socket ?? other} ${id} ${seat}`;

class RecordedRoom extends TableRoom {
  plugins = definePlugins([new ImpairmentPlugin(), new AuthorityPlugin(), new RecorderPlugin()]);
}

describe("a workshop on bad links", () => {
  const current = useTable(RecordedRoom);
  let table, authority, ann, bob, events, dir;
  const told = (name) => events.filter((event) => event.startsWith(name));
  const drawn = (puppet, id) => puppet.seen.bodies.find((body) => body.id === id);

  beforeEach(async () => {
    ({ table } = current);
    table.physics = physics;
    [ann, bob] = [await table.join(-2.5, 0.5, "wifi-congested", 36), await table.join(0.8, 0.6, "3g", 36)];
    ({ authority } = table);
    events = [];
    for (const name of TOLD) authority.on(name, (event) => events.push(inWords(name, event.id, event)));
    dir = mkdtempSync(join(tmpdir(), "workshop-"));
    table.room.plugins.recorder.start(join(dir, "room.mcap"));
    authority.platforms.add("lift", { position: vec(5, 0.1, 0), size: DECK });
    for (const [i, id] of ["low", "middle", "top"].entries())
      authority.add(id, { kind: "crate", position: vec(5, 0.35 + 0.3 * i, 0) });
    authority.add("door", DOOR);
    authority.add("bat", { position: vec(-2, 1.2, 2), twoHands: true });
    authority.add("ball", { position: RACK });
    authority.sockets.add("rack", { position: RACK, accepts: ["ball"] });
    authority.sockets.insert("rack", "ball");
    authority.addZone("hoop", { min: vec(-3.5, 0.6, -0.5), max: vec(-2.5, 0.61, 0.5) });
    authority.addZone("loft", { min: vec(4, 3, -1), max: vec(6, 9, 1) });
    await table.time.advance(2500);
  });

  afterEach(() => rmSync(dir, { recursive: true }));

  /** Waits for everything to rest and lets a newcomer in. The screens and the recording must then agree with the room. */
  async function agree(...players) {
    const ids = [...table.room.state.shared.bodies.keys()];
    await table.time.until(() => ids.every((id) => authority.read(id).mode === "rest"), 15_000);
    players.push(await table.join(0, 5, "wifi-congested", 36));
    await table.time.advance(2000);
    for (const player of players) {
      assert.deepEqual(reasons(player), []);
      for (const id of ids) near(distance(drawn(player, id).pose.position, authority.read(id).position), 0, 0.002);
    }
    table.room.plugins.recorder.stop();
    const recorded = (await table.time.wait(readRecording(join(dir, "room.mcap"))))
      .read("/event")
      .map(({ value }) => value);
    assert.deepEqual(
      recorded.filter(({ type }) => TOLD.includes(type)).map((event) => inWords(event.type, event.body, event)),
      events,
    );
  }

  const raise = () => authority.platforms.move("lift", { position: vec(5, 3.1, 0), durationS: 4 });
  const heightOf = (id) => authority.read(id).position.y;

  it("closes up a rising stack whose bottom crate is given away, and reports the riders that enter a zone", async () => {
    raise();
    await table.time.advance(1200);
    bob.grip = true;
    await table.time.advance(300);
    authority.give("low", bob.seat, "right");
    await table.time.advance(4500);
    assert.equal(drawn(ann, "low").holder, bob.seat);
    await table.time.wait(bob.session.room.leave());
    await agree(ann);
    near(heightOf("middle"), 3.35, 0.02);
    near(heightOf("top"), 3.65, 0.03);
    assert.deepEqual([...told("enter"), ...told("leave")], ["enter loft top 0", "enter loft middle 0"]);
  });

  it("drops the load of a moving lift that is removed, though the client that computes it leaves", async () => {
    raise();
    await table.time.until(() => heightOf("low") > 3.1);
    authority.platforms.remove("lift");
    await table.time.advance(400);
    await table.time.wait(ann.session.room.leave());
    await agree(bob);
    const ids = ["low", "middle", "top"];
    for (const id of ids) assert.ok(heightOf(id) > 0.13 && heightOf(id) < 0.8, `${id} is at ${heightOf(id)}`);
    const gapsM = ids.map((id, i) => distance(authority.read(id).position, authority.read(ids.at(i - 1)).position));
    assert.ok(Math.min(...gapsM) > 0.28, `The crates are ${gapsM} m apart`);
    for (const name of ["enter", "leave"])
      assert.deepEqual(
        told(name).sort(),
        ids.map((id) => `${name} loft ${id} 0`),
      );
  });

  it("brings down a crate that stood on a body whose socket is removed, and one whose support is removed", async () => {
    authority.add("load", { kind: "crate", position: vec(3, 1.3, 4) });
    authority.sockets.add("shelf", { position: vec(3, 1, 4) });
    authority.sockets.insert("shelf", "top");
    await table.time.advance(1000);
    authority.sockets.remove("shelf");
    authority.remove("low");
    await table.time.advance(1500);
    await agree(ann, bob);
    near(heightOf("top"), 0.15, 0.02);
    near(heightOf("load"), 0.45, 0.02);
    near(heightOf("middle"), 0.35, 0.02);
  });

  it("launches a crate from a rising lift, which catches it again", async () => {
    raise();
    await table.time.advance(1200);
    authority.launch("top", { velocity: vec(0.9, 4, 0) });
    await table.time.advance(4000);
    await agree(ann, bob);
    near(heightOf("top"), 3.35, 0.02);
    near(heightOf("middle"), 3.65, 0.02);
  });

  it("launches and gives a ball from its socket, and scores it once each time", async () => {
    authority.launch("ball", { velocity: vec(0, 2, 0) });
    await table.time.until(() => authority.read("ball").mode === "rest");
    authority.sockets.insert("rack", "ball");
    ann.grip = true;
    await table.time.advance(500);
    authority.give("ball", ann.seat, "right");
    await table.time.advance(500);
    await moveTo(table, ann, add(RACK, vec(0, 0, 0.3)));
    await table.time.advance(300);
    ann.grip = false;
    await agree(ann, bob);
    const fall = (seat) => ["socket rack ball 0", "unsocket rack ball 0", `enter hoop ball ${seat}`];
    assert.deepEqual(events, [...fall(0), "leave hoop ball 0", ...fall(ann.seat), `leave hoop ball ${ann.seat}`]);
  });

  it("shows a player who was cut off that bodies have meanwhile left their socket and their lift", async () => {
    table.cut(bob);
    authority.place("ball", { position: vec(0, 0.1, 3) });
    authority.place("top", { position: vec(1, 0.15, 3) });
    await agree(ann, bob);
    assert.equal(drawn(bob, "ball").socket, undefined);
  });

  it("gives nothing to a hand that helps to hold the bat, with which a ball is then struck", async () => {
    await takeAt(table, ann, vec(-2, 1, 2));
    ann.second = { hand: vec(-2, 1.2, 2) };
    await table.time.advance(300);
    ann.second.grip = true;
    await table.time.until(() => table.events.some(({ name }) => name === "regrip"));
    assert.throws(() => authority.give("top", ann.seat, "left"), /left hand of seat 1 holds "bat"/);
    ann.second.grip = false;
    await table.time.advance(300);
    authority.place("ball", { position: vec(-2.5, 1.3, 2) });
    await table.time.advance(500);
    await moveTo(table, ann, vec(-2.7, 1, 2), 200);
    await table.time.advance(1000);
    ann.grip = false;
    await agree(ann, bob);
    assert.equal(told("hit")[0], `hit bat ball ${ann.seat}`);
  });

  it("leaves one body in a hand whose grab crosses a gift", async () => {
    authority.place("bat", { position: bob.hand });
    await table.time.advance(1000);
    bob.grip = true;
    await table.time.advance(40);
    authority.give("ball", bob.seat, "right");
    await table.time.advance(2000);
    for (const player of [ann, bob])
      assert.deepEqual([drawn(player, "bat").holder, drawn(player, "ball").holder], [0, bob.seat]);
    assert.deepEqual(reasons(bob), ["too-late"]);
  });

  it("lets a load fall from where it was when its lift is replaced by one with the same id", async () => {
    raise();
    await table.time.advance(2000);
    table.forget();
    authority.platforms.remove("lift");
    authority.platforms.add("lift", { position: vec(5, 0.1, 0), size: DECK });
    await table.time.advance(2000);
    for (const player of [ann, bob]) assert.ok(player.largestStepM < 0.4, `It jumped ${player.largestStepM} m`);
    await agree(ann, bob);
    near(heightOf("low"), 0.35, 0.02);
  });

  it("keeps a locked door still for the locked-out hand, and drives it all the same", async () => {
    authority.lock("door", { seats: [bob.seat] });
    await table.time.advance(500);
    await takeAt(table, bob, handle(0));
    await moveTo(table, bob, handle(0.6));
    assert.ok(bob.frames.every(({ bodies }) => !bodies.find(({ id }) => id === "door")?.angleRad));
    bob.grip = false;
    authority.drive("door", { angleRad: 1 });
    await agree(ann, bob);
    near(drawn(bob, "door").angleRad, 1, 0.001);
    assert.ok(drawn(bob, "door").locked && !drawn(ann, "door").locked);
  });
});

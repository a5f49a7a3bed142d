import assert from "node:assert/strict";
import { IDENTITY, still } from "../../schema/pose.ts";
import { distance, smoothstep, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";
import {
  DOOR,
  DRAWER,
  handle,
  LINKS,
  moveTo,
  offArcM,
  roughly,
  takeAt,
  trace,
  workshopPhysics,
} from "../support/workshop.ts";

const near = (value, wanted, slack = 0.01) => assert.ok(Math.abs(value - wanted) <= slack, `${value} is not ${wanted}`);

describe("a body on a joint", () => {
  const current = useTable();
  const story = () => current.table.events.map(({ name, cause }) => cause ?? name);

  async function open(link, id = "door", options = DOOR, secondSeed = 1) {
    const { table } = current;
    table.physics = workshopPhysics;
    const players = [await table.join(0.8, 0.5, link)];
    table.room.plugins.impairment.reseed(secondSeed);
    players.push(await table.join(-0.3, -1, link));
    table.authority.add(id, options);
    await table.time.advance(3000);
    table.forget();
    return [table, ...players];
  }

  function agree(table, players, key = "angleRad") {
    const { mode, [key]: value } = table.authority.read(key === "angleRad" ? "door" : "drawer");
    for (const { seen } of players) {
      assert.equal(seen.mode, mode);
      near(seen[key], value, 0.005);
    }
    return value;
  }

  for (const [name, link] of Object.entries(LINKS)) {
    it(`follows the hand along its arc, swings on, and is the same for a late joiner, on ${name}`, async () => {
      const [table, holder, other] = await open(link);
      await takeAt(table, holder, handle(0));
      await trace(table, holder, 500, (share) => roughly(0.6 * share));
      near(holder.seen.angleRad, 0.6, 0.03);
      const late = await table.join(3, 3, link);
      await table.time.advance(2500);
      near(agree(table, [holder, other, late]), 0.6, 0.03);
      await trace(table, holder, 300, (share) => roughly(0.6 + 0.4 * share));
      holder.script = () => ([holder.hand, holder.grip] = [roughly(1.01), false]);
      const later = await table.join(3, 4, link);
      await table.time.advance(6000);
      assert.ok(agree(table, [holder, other, late, later]) > 1.4);
      for (const { frames } of table.puppets) assert.ok(frames.every((frame) => offArcM(frame) < 0.001));
      assert.ok(other.largestStepM < 0.06, `${other.largestStepM}`);
      assert.deepEqual([story(), holder.refusals, other.refusals], [["grab", "release", "rest"], [], []]);
    });

    it(`stays where it was when its holder leaves, and swings on when its owner does, on ${name}`, async () => {
      const [table, holder, other] = await open(link);
      const watcher = await table.join(3, 3, link);
      await takeAt(table, holder, handle(0));
      await moveTo(table, holder, handle(0.5));
      await table.time.advance(1500);
      await table.time.wait(holder.session.room.leave());
      await table.time.advance(2000);
      near(agree(table, [other, watcher]), 0.5);
      await takeAt(table, other, handle(0.5));
      await trace(table, other, 300, (share) => handle(0.5 + 0.4 * share));
      other.script = () => ([other.hand, other.grip] = [handle(0.91), false]);
      await table.time.until(() => table.body.mode === "flight");
      await table.time.wait(other.session.room.leave());
      await table.time.advance(5000);
      assert.ok(agree(table, [watcher]) > 1.2);
      assert.deepEqual(story(), ["grab", "left", "rest", "grab", "release", "rest"]);
    });

    it(`is driven out of a hand, and can be caught on the way, on ${name}`, async () => {
      const [table, holder, other] = await open(link);
      await takeAt(table, holder, handle(0));
      await table.time.until(() => other.seen.holder === 1);
      table.authority.drive("door", { angleRad: 2, durationS: 2 });
      await table.time.advance(1000);
      near(table.authority.read("door").angleRad, 1, 0.05);
      await table.time.advance(3000);
      near(agree(table, [holder, other]), 2, 1e-5);
      await moveTo(table, other, handle(1));
      table.authority.drive("door", { angleRad: 0, durationS: 3 });
      other.script = () => (other.grip ||= other.seen.angleRad < 1.02);
      await table.time.advance(5000);
      near(agree(table, [holder, other]), 1, 0.05);
      assert.deepEqual([story(), other.refusals], [["grab", "rest", "grab"], []]);
      for (const { frames } of table.puppets) assert.ok(frames.every((frame) => offArcM(frame) < 0.001));
    });

    it(`is not shown swinging past the hand that catches its edge, on ${name}`, async () => {
      const door = { ...DOOR, hinge: { ...DOOR.hinge, damping: 0.5 } };
      // With this seed, a lossy link stalls the catcher's reports just before the catch.
      const [table, pusher, catcher] = await open(link, "door", door, 5);
      catcher.feet = vec(0.3, 0, -1.1);
      await moveTo(table, catcher, handle(1.2));
      await takeAt(table, pusher, handle(0));
      await table.time.advance(1500);
      await trace(table, pusher, 200, (share) => handle(0.3 * share));
      pusher.script = () => ([pusher.hand, pusher.grip] = [handle(0.32), false]);
      catcher.script = () => (catcher.grip ||= catcher.seen.angleRad > 1.19);
      await table.time.advance(4000);
      near(agree(table, [pusher, catcher]), 1.2, 0.03);
      near(Math.max(...pusher.frames.map(({ angleRad }) => angleRad)), 1.2, 0.06);
    });

    it(`slides between its limits, and slips from a hand that walks away, on ${name}`, async () => {
      const [table, holder, other] = await open(link, "drawer", DRAWER);
      await takeAt(table, holder, vec(0, 1, 0.2));
      for (const [z, travelM] of [
        [0.45, 0.25],
        [0, 0],
        [0.9, 0.4],
      ]) {
        await moveTo(table, holder, vec(0.2, 1.1, z));
        await table.time.advance(1500);
        near(agree(table, [holder, other], "travelM"), travelM);
      }
      await moveTo(table, holder, vec(0.2, 1.1, 2), 1000);
      await table.time.advance(2000);
      near(agree(table, [holder, other], "travelM"), 0.4);
      assert.deepEqual([story(), holder.refusals], [["grab", "release", "rest"], []]);
    });
  }

  it("closes on its spring under the papers' netcode too, after passing from hand to hand", async () => {
    const [table, first, second] = await open("3g", "door", { ...DOOR, hinge: { ...DOOR.hinge, springHz: 0.5 } });
    table.useNetcode(1);
    await takeAt(table, first, handle(0));
    await moveTo(table, first, handle(1));
    await table.time.advance(1500);
    await takeAt(table, second, handle(1));
    await table.time.advance(1500);
    assert.equal(first.seen.holder, 2);
    second.grip = false;
    await table.time.advance(8000);
    assert.deepEqual([agree(table, [first, second]), second.refusals], [0, []]);
  });

  it("stops a thrown ball without being moved, and refuses a client that pushes it", async () => {
    const [table, thrower] = await open({});
    await moveTo(table, thrower, vec(0.4, 1.2, 1));
    table.authority.add("ball", { position: thrower.hand });
    await table.time.advance(300);
    await takeAt(table, thrower, thrower.hand);
    thrower.throwAt(vec(0.4, 1, 0), 0.3);
    await table.time.advance(1500);
    assert.ok(thrower.frames.every(({ bodies: [door, ball] }) => door.angleRad === 0 && !(ball?.pose.position.z < 0)));
    const motion = still({ position: DOOR.position, rotation: IDENTITY });
    thrower.session.outbox.post([], [], [{ type: "push", body: "door", act: 99, tenure: 1, motion, streamed: true }]);
    await table.time.advance(300);
    assert.deepEqual(reasons(thrower), ["not-allowed"]);
  });

  it("shoves what lies in its way when it is driven, and carries what lies on it when it is pulled", async () => {
    const [table, first, second] = await open("wifi-congested", "drawer", DRAWER);
    const { authority } = table;
    authority.add("door", { ...DOOR, position: vec(5.4, 1, 0), hinge: { ...DOOR.hinge, pivot: vec(5, 0, 0) } });
    authority.add("crate", { kind: "block", position: vec(5.5, 0.1, -0.3) });
    authority.add("block", { position: vec(0, 1.175, -0.05), reachM: 0.05 });
    authority.drive("door", { angleRad: 1.5, durationS: 2 });
    await table.time.advance(6000);
    assert.ok(distance(authority.read("crate").position, vec(5.5, 0.1, -0.3)) > 0.3);
    await takeAt(table, second, vec(0, 1, 0.2));
    await trace(table, second, 1500, (share) => vec(0, 1, 0.2 + 0.3 * smoothstep(share)));
    await table.time.advance(5000);
    for (const { seen, refusals } of [first, second]) {
      assert.ok(distance(seen.bodies[3].pose.position, vec(0, 1.175, 0.25)) < 0.03, JSON.stringify(seen.bodies[3]));
      assert.deepEqual(refusals, []);
    }
  });

  it("keeps to its joint when the room launches it, and stays still while it is locked", async () => {
    const [table, player, other] = await open("3g");
    const { authority } = table;
    authority.launch("door", { velocity: vec(3, 3, -0.8) });
    await table.time.advance(5000);
    near(agree(table, [player, other]), 1, 0.03);
    assert.throws(() => authority.give("door", 1, "right"), /cannot leave its joint/);
    authority.drive("door", { angleRad: 0, durationS: 0 });
    authority.lock("door");
    await table.time.advance(1500);
    await takeAt(table, player, handle(0));
    await moveTo(table, player, handle(1));
    assert.deepEqual([player.seen.angleRad, player.refusals], [0, []]);
    for (const { frames } of table.puppets) assert.ok(frames.every((frame) => offArcM(frame) < 0.001));
  });

  it("is placed on its joint, and turns as a wheel if it has no limits", async () => {
    const [table, player] = await open({}, "door", { ...DOOR, hinge: { pivot: DOOR.hinge.pivot } });
    table.authority.place("door", { position: vec(3, 3, 3) });
    assert.ok(distance(table.authority.read("door").position, DOOR.position) < 1e-6);
    table.authority.drive("door", { angleRad: 7 });
    await table.time.advance(1500);
    near(agree(table, [player]), 7 - 2 * Math.PI);
  });

  it("names the cause of each mistake in its options", async () => {
    const [{ authority }] = await open({});
    const add = (options) => () => authority.add("bad", { position: DOOR.position, ...options });
    const { pivot } = DOOR.hinge;
    authority.add("ball", { position: vec(2, 1, 2) });
    assert.throws(add({ hinge: { pivot, maxRad: 90 } }), /in radians/);
    assert.throws(add({ hinge: { pivot, minRad: 1, maxRad: 2 } }), /minRad.*must include 0/s);
    assert.throws(add({ hinge: { pivot, axis: vec(0, 0, 0) } }), /axis.*cannot be zero/s);
    assert.throws(add({ slider: { axis: vec(1, 0, 0) } }), /how far it slides/);
    assert.throws(add({ hinge: { pivot }, slider: DRAWER.slider }), /both a hinge and a slider/);
    assert.throws(() => authority.drive("door", { angleRad: 3 }), /from 0 to 2/);
    assert.throws(() => authority.drive("door", { travelM: 1 }), /angleRad/);
    assert.throws(() => authority.drive("ball", { angleRad: 1 }), /no hinge or slider/);
    assert.throws(() => authority.read("bad"), /no body "bad"/);
  });
});

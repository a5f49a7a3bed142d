import assert from "node:assert/strict";
import fc from "fast-check";
import { clip } from "../../schema/zone.ts";
import { add, distance, inside, lerp, vec } from "../../schema/vector.ts";
import { reasons, useTable } from "../support/table.ts";

/** A sheet a millimetre thick, across the x axis. */
const sheet = (x, bottom = 0) => ({ min: vec(x, bottom, -1), max: vec(x + 0.001, 5, 1) });

describe("a zone", () => {
  const current = useTable();
  let story;

  function zones(boxes) {
    const { authority } = current.table;
    story = [];
    for (const [id, box] of Object.entries(boxes)) authority.addZone(id, box);
    for (const name of ["enter", "leave"])
      authority.on(name, ({ id, zone, seat }) => story.push(`${id} ${name} ${zone} ${seat}`));
  }
  const through = (zone, seat, id = "ball") => [`${id} enter ${zone} ${seat}`, `${id} leave ${zone} ${seat}`];
  const rested = () => current.table.time.until(() => current.table.events.at(-1).name === "rest", 30_000);

  for (const link of ["clean", "wifi-congested", "3g"]) {
    it(`reports a fast ball once, in order, though a player joins and the thrower leaves, on ${link}`, async () => {
      const { table } = current;
      const [thrower, watcher] = [await table.join(-20, 0, link), await table.join(0, 8, link)];
      await table.give(thrower);
      zones({ far: sheet(-5), near: sheet(-5.01), missed: sheet(-21) });
      thrower.throwAt(vec(-4, 1, 0), 1);
      await table.time.until(() => table.body.mode === "flight");
      thrower.session.room.leave();
      const late = await table.join(0, -8, link);
      await table.time.until(() => story.length > 0);
      assert.ok(watcher.seen.position.x > -5, "the watcher has not been shown it");
      await rested();
      await table.time.advance(2000);
      assert.deepEqual(story.slice(0, 4), [...through("near", 1), ...through("far", 1)]);
      assert.equal(story.length, table.body.x < -5 ? 8 : 4);
      assert.ok(distance(late.seen.position, watcher.seen.position) < 0.001);
    });

    it(`reports nothing beyond a delayed catch, on ${link}`, async () => {
      const { table } = current;
      const [thrower, catcher] = [await table.join(0, 0, link), await table.join(4, 0, { delayMs: 400 })];
      await table.give(thrower);
      zones({ before: sheet(2), behind: sheet(4.5) });
      catcher.catchWithin(0.7);
      thrower.throwAt(vec(4, 1.3, 0));
      await table.time.until(() => table.body.mode === "flight" && table.authority.read("ball").position.x > 4.5);
      await table.time.advance(4000);
      assert.equal(table.body.holder, 2);
      assert.deepEqual(story, through("before", 1));
    });

    it(`reports a block that is knocked through it, with the thrower's seat, on ${link}`, async () => {
      const { table } = current;
      const [, thrower] = [await table.join(0, 8, link), await table.join(0, 0, link)];
      await table.give(thrower);
      table.authority.add("block", { position: vec(2, 1, 0) });
      await table.time.advance(1000);
      zones({ line: sheet(2.5) });
      thrower.throwAt(vec(2, 1, 0), 0.4);
      await table.time.advance(4000);
      assert.deepEqual(
        story.filter((line) => line.startsWith("block")),
        through("line", 2, "block"),
      );
    });
  }

  it("reports nothing of a knocked block's flight beyond a delayed grab", async () => {
    const { table } = current;
    const [thrower, catcher] = [await table.join(0, 0, "clean"), await table.join(3, 0, { delayMs: 300 })];
    table.authority.add("block", { position: vec(2, 1.5, 0) });
    await table.put(thrower.hand);
    thrower.grip = true;
    await table.time.advance(1000);
    zones({ before: sheet(2.3), behind: sheet(3.6) });
    catcher.catchWithin(0.7);
    thrower.throwAt(vec(2, 1.5, 0), 0.3);
    await table.time.until(() => table.authority.read("block").position.x > 3.6);
    await table.time.advance(4000);
    assert.equal(table.body.holder, 2);
    assert.deepEqual(
      story.filter((line) => line.startsWith("block")),
      through("before", 1, "block"),
    );
  });

  it("refuses a catch from a long outage that would undo what it has reported", async () => {
    const { table } = current;
    const [thrower, catcher] = [await table.join(0, 0, "clean"), await table.join(3, 0, "clean")];
    await table.give(thrower);
    zones({ behind: sheet(3.8) });
    catcher.catchWithin(0.7);
    thrower.throwAt(vec(3, 1.3, 0));
    await table.time.until(() => catcher.seen.mode === "flight");
    table.outage(catcher, 8000, "clean");
    await table.time.advance(12_000);
    assert.deepEqual(story.slice(0, 2), through("behind", 1));
    assert.deepEqual([reasons(catcher)[0], table.body.holder], ["too-late", 0]);
  });

  it("follows a carried body, but not across its holder's teleport", async () => {
    const { table } = current;
    const holder = await table.join(0, 0);
    await table.give(holder);
    zones({ door: sheet(0.5), wall: sheet(3), room: { min: vec(4, 0, -1), max: vec(6, 2, 1) } });
    holder.script = () => holder.hand.x < 1 && (holder.hand = add(holder.hand, vec(0.02, 0, 0)));
    await table.time.advance(1500);
    Object.assign(holder, { hand: vec(5, 1.2, 0), feet: vec(5, 0, 0) });
    await table.time.advance(1000);
    assert.deepEqual(story, [...through("door", 1), "ball enter room 1"]);
  });

  it("says which way a body crossed, and no way for one that was placed", async () => {
    const { table } = current;
    const thrower = await table.join(0, 0);
    await table.give(thrower);
    const rises = [];
    table.authority.on("enter", ({ heading }) => rises.push(heading.y));
    zones({ layer: { min: vec(-9, 2, -9), max: vec(9, 2.01, 9) } });
    thrower.throwAt(vec(2, 1, 0), 1.4);
    await rested();
    table.authority.place("ball", { position: vec(0, 2.005, 0) });
    await table.time.advance(100);
    assert.deepEqual(rises.map(Math.round), [1, -1, 0]);
  });

  it("pairs each enter with a leave as the room adds, places and removes, and sweeps no placement", async () => {
    const { table } = current;
    await table.join(0, 0);
    const { authority } = table;
    const steps = [
      () => authority.add("ball", { position: vec(0, 1, 0) }),
      () => zones({ a: { min: vec(-1, 0, -1), max: vec(1, 2, 1) }, between: sheet(2) }),
      () => authority.place("ball", { position: vec(4, 1, 0) }),
      () => authority.addZone("b", { min: vec(3, 0, -1), max: vec(5, 2, 1) }),
      () => authority.remove("ball"),
      () => authority.removeZone("b"),
      () => authority.add("ball", { position: vec(4, 1, 0) }),
    ];
    for (const step of steps) {
      step();
      await table.time.advance(100);
    }
    assert.deepEqual(story, [...through("a", 0), ...through("b", 0)]);
  });

  it("lets a listener put the ball back, and reports no more of that flight", async () => {
    const { table } = current;
    const thrower = await table.join(0, 0);
    await table.give(thrower);
    zones({ goal: sheet(2), net: sheet(2.01) });
    table.authority.on("enter", ({ id }) => table.authority.place(id, { position: vec(-1, 1, 0) }));
    thrower.throwAt(vec(4, 1, 0));
    await table.time.advance(4000);
    assert.deepEqual(story, through("goal", 1));
  });

  it("reports a goal through which the ball leaves the world, before its return", async () => {
    const { table } = current;
    await table.join(0, 8);
    await table.put(vec(-49, 1, 0));
    zones({ pit: { min: vec(-90, -99, -9), max: vec(-50, -98, 9) } });
    table.authority.on("return", () => story.push("return"));
    table.authority.launch("ball", { velocity: vec(-4, 0, 0) });
    await table.time.advance(12_000);
    assert.deepEqual(story, [...through("pit", 0), "return"]);
  });

  it("names what is wrong with its arguments", async () => {
    const { table } = current;
    await table.join(0, 0);
    zones({ goal: sheet(2) });
    assert.throws(() => table.authority.addZone("goal", sheet(3)), /already a zone "goal"/);
    assert.throws(() => table.authority.addZone("flipped", { min: vec(1, 0, 0), max: vec(0, 1, 1) }), /min.*max/);
    assert.throws(() => table.authority.removeZone("gaol"), /no zone "gaol".*"goal"/);
  });
});

describe("clip", () => {
  it("gives just the part of a line that is inside a box", () => {
    const point = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -20, max: 20 }))).map(([x, y, z]) => vec(x, y, z));
    const box = { min: vec(-7.3, -3.1, -9.7), max: vec(5.9, 8.3, 2.1) };
    fc.assert(
      fc.property(point, point, fc.nat(97), (from, to, step) => {
        const [enters, leaves] = clip(box, from, to) ?? [1, 0];
        return inside(box, lerp(from, to, step / 97)) === (enters <= step / 97 && step / 97 <= leaves);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

import assert from "node:assert/strict";
import { distance, vec } from "../../schema/vector.ts";
import { reasons, useTable, WALL_X } from "../support/table.ts";

/** A deck of the table's physics, which is 3 m square. */
const SIZE = vec(3, 0.1, 3);

describe("a moving platform", () => {
  const current = useTable();

  /** Seats a player on each link, with a deck at `position` and a block at each of `places`. */
  async function open(links, position, ...places) {
    const { table } = current;
    for (const [i, link] of links.entries()) await table.join(-4, 2.5 + i, link);
    table.authority.platforms.add("deck", { position, size: SIZE });
    const blocks = places.map((place, i) => table.authority.add(`${i}`, { kind: "block", position: place }));
    await table.time.advance(4000);
    return [table, ...blocks];
  }

  /** Moves the deck, and waits until the blocks rest alike for `players`. */
  async function move(position, durationS, players = current.table.puppets) {
    const { authority, time } = current.table;
    authority.platforms.move("deck", { position, durationS });
    await time.advance(1000 * durationS + 1000);
    const agrees = ({ id, mode, pose }) =>
      mode === "rest" &&
      authority.read(id).mode === "rest" &&
      distance(pose.position, authority.read(id).position) < 0.001;
    await time.until(() => players.every(({ seen }) => seen.bodies.every(agrees)), 10_000);
  }

  for (const link of ["clean", "wifi-congested", "3g"])
    it(`pushes a row and a stack of blocks ahead of it, and leaves one beside its way, on ${link}`, async () => {
      const places = [vec(-3, 0.1, 0), vec(-2.79, 0.1, 0), vec(-2, 0.1, 1), vec(-2, 0.3, 1), vec(-3, 0.1, -1.61)];
      const [table, ...blocks] = await open([link, link], vec(-5, 0.1, 0), ...places);
      await move(vec(-2, 0.1, 0), 3);
      for (const { x } of blocks.slice(0, 3)) assert.ok(x > -0.42 && x < 1, `a block lies at x = ${x}`);
      assert.ok(table.authority.read("3").position.x > -2);
      assert.deepEqual([blocks[4].tenure, table.puppets.flatMap(reasons)], [1, []]);
    });

  it("has one client push a block, though another holds something beside it", async () => {
    const [table, block] = await open(["wifi-congested", "3g"], vec(-5, 0.1, 0), vec(-3, 0.1, 1));
    const [, holder] = table.puppets;
    table.authority.add("ball", { position: holder.hand });
    holder.grip = true;
    table.authority.give("ball", holder.seat, "right");
    await table.time.advance(1000);
    table.authority.platforms.move("deck", { position: vec(-3, 0.1, 0), durationS: 2 });
    await table.time.until(() => block.mode === "rest" && block.x > -1.42, 8000);
    assert.deepEqual(table.puppets.flatMap(reasons), []);
  });

  it("goes on pushing when the player who simulates that leaves", async () => {
    const [table, near, far] = await open(["clean", "3g"], vec(-5, 0.1, 0), vec(-3, 0.1, 0), vec(0, 0.1, 1));
    const moved = move(vec(0, 0.1, 0), 8, table.puppets.slice(1));
    table.room.clock.setTimeout(() => void table.puppets[0].session.room.leave(), 2000);
    await moved;
    assert.ok(near.x > 1.58 && far.x > 1.58, `they lie at x = ${near.x} and ${far.x}`);
  });

  it("has it done by a player with an engine, though one with none has the better link", async () => {
    const { table } = current;
    const { physics } = table;
    table.physics = undefined;
    await table.join(0, 5, "clean");
    table.physics = physics;
    const [, block] = await open(["3g"], vec(-5, 0.1, 0), vec(-3, 0.1, 0));
    await move(vec(-3, 0.1, 0), 2);
    assert.ok(block.x > -1.42, `it lies at x = ${block.x}`);
  });

  it("does not crush what lies under it into the floor", async () => {
    const [, block] = await open(["clean"], vec(0, 2, 0), vec(0, 0.1, 0));
    await move(vec(0, 0.05, 0), 2);
    await move(vec(0, 2, 0), 2);
    assert.equal(block.tenure, 1);
  });

  it("lets a block that it squeezes against a wall come to rest", async () => {
    const [table] = await open(["clean", "3g"], vec(3, 0.1, 0), vec(5, 0.1, 0));
    await move(vec(WALL_X - 1.5, 0.1, 0), 2);
    const { x, y } = table.authority.read("0").position;
    assert.ok(x > 5.5 && x < WALL_X && y > 0, `it lies at x = ${x}, y = ${y}`);
    assert.deepEqual(table.puppets.flatMap(reasons), []);
  });
});

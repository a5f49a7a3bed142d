import assert from "node:assert/strict";
import { vec } from "../../schema/vector.ts";
import { physics, reasons, useTable } from "../support/table.ts";

describe("a flight with a free body in its way", () => {
  const current = useTable();

  /** The ball is thrown at a block, beside which one watcher stands as if to catch it. */
  async function throwAtBlock(link) {
    const { table } = current;
    const players = [await table.join(0, 0, link), await table.join(3.1, 0.5, link), await table.join(2, -8, link)];
    await table.give(players[0]);
    table.authority.add("block", { position: vec(3, 1.2, 0) });
    await table.time.advance(1500);
    players[0].throwAt(vec(2.85, 1.2, 0), 0.5);
    return players;
  }

  for (const link of ["clean", "wifi-congested", "3g"])
    it(`is never drawn through it, and goes on without waiting out anyone's patience, on ${link}`, async () => {
      const players = await throwAtBlock(link);
      await current.table.time.advance(3500);
      for (const { frames, seat } of players) {
        const untouched = frames.filter(({ bodies: [, block] }) => block?.mode === "rest" && block.pose.position.y > 1);
        const farthestM = Math.max(...untouched.map(({ position }) => position.x));
        assert.ok(farthestM < 3, `seat ${seat} saw the ball at ${farthestM} before the block moved`);
        assert.ok(frames.at(-1).bodies[1].pose.position.y < 0.5, `seat ${seat} saw the block fall`);
      }
      assert.deepEqual(players.flatMap(reasons), []);
    });

  it("goes on if its owner finds no hit there", async () => {
    const { table } = current;
    const createWorld = () => {
      const world = physics.createWorld();
      const put = world.put.bind(world);
      const aloft = (motion) => ({ ...motion, position: vec(0, 50, 0) });
      // In these worlds the block is out of the way, and cannot be disturbed.
      world.put = (id, kind, motion, role) =>
        id === "block" ? put(id, kind, aloft(motion), "asleep") : put(id, kind, motion, role);
      return world;
    };
    table.physics = { ...physics, createWorld };
    const players = await throwAtBlock("3g");
    await table.time.advance(3500);
    assert.equal(table.body.streamed, false);
    for (const { seen } of players) assert.ok(seen.position.x > 4 && seen.position.y < 0.5);
  });

  it("goes on if its owner leaves on the way", async () => {
    const { table } = current;
    const [thrower, ...watchers] = await throwAtBlock("3g");
    await table.time.until(() => table.body.mode === "flight");
    Object.assign(thrower, { hidden: true }).session.room.leave();
    await table.time.advance(4000);
    for (const { seen } of watchers) assert.ok(seen.position.y < 0.5);
  });
});

import assert from "node:assert/strict";
import { rapierPhysics } from "../../client/net/index.ts";
import { add, vec } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";

const LINKS = { "a clean link": {}, "wifi-congested": "wifi-congested", "3g": "3g" };
/** The floor ends 8 m along x, and a ball rolls on it for many seconds. */
const physics = await rapierPhysics({
  boxes: [{ min: vec(-50, -1, -50), max: vec(8, 0, 50) }],
  shapes: { ball: { form: 0.1 }, block: { form: vec(0.2, 0.2, 0.2), massKg: 0.1 } },
});

describe("a throw's landing", () => {
  const current = useTable();
  beforeEach(() => (current.table.physics = physics));
  const story = () => current.table.events.map(({ name, cause }) => cause ?? name);
  const missed = () => current.table.events.find(({ cause }) => cause === "missed");

  for (const [name, link] of Object.entries(LINKS)) {
    for (const netcode of [0, 1])
      it(`is told while the ball rolls on, once everyone has seen it, on ${name} under netcode ${netcode}`, async () => {
        const { table } = current;
        const [thrower] = [await table.join(0, 0, link), await table.join(-12, 9, link)];
        table.useNetcode(netcode);
        await table.give(thrower);
        thrower.throwAt(vec(0, 0, -4));
        await table.time.until(() => table.puppets.every(({ lowestM }) => lowestM < 0.2) || missed());
        assert.equal(missed(), undefined);
        await table.time.advance(800);
        assert.deepEqual([story(), missed().seat, table.body.mode], [["grab", "release", "missed"], 1, "flight"]);
        await table.time.until(() => table.body.mode === "rest", 60_000);
        assert.deepEqual(story(), ["grab", "release", "missed", "rest"]);
      });

    it(`is told of a ball that hits another body first, and of one that rolls off the level, on ${name}`, async () => {
      const { table } = current;
      const thrower = await table.join(0, 0, link);
      await table.give(thrower);
      table.authority.add("block", { position: vec(2, 1.2, 0) });
      await table.time.advance(1000);
      thrower.throwAt(vec(2, 1.2, 0), 0.25);
      await table.time.until(() => table.body.streamed);
      await table.time.until(() => missed(), 2000);
      await table.time.until(() => story().includes("return"), 60_000);
      assert.equal(story().filter((event) => event === "missed").length, 1);
    });
  }

  for (const answer of ["place", "remove"])
    it(`can be answered with ${answer}, and the thrower is refused nothing`, async () => {
      const { table } = current;
      const [thrower] = [await table.join(0, 0, "3g"), await table.join(3, 3, "3g")];
      table.authority.on("drop", ({ id }) => table.authority[answer](id, { position: thrower.hand }));
      for (let i = 0; i < 10; i++) {
        if (i === 0 || answer === "remove") table.authority.add("block", { position: thrower.hand });
        await table.time.advance(2000);
        thrower.grip = true;
        await table.time.advance(800 + 13 * i);
        Object.assign(thrower, { grip: false, velocity: vec(0, 1, -1) });
        await table.time.advance(2000);
      }
      assert.deepEqual([story().filter((event) => event === "missed").length, thrower.refusals], [10, []]);
    });

  it("is not told when a slow player turns out to have caught the ball just above the floor", async () => {
    const { table } = current;
    const [thrower, catcher] = [await table.join(0, 0, {}), await table.join(0, -3, { delayMs: 500 })];
    await table.give(thrower);
    catcher.catchWithin(1.2, ({ position }) => position.y < 0.5);
    thrower.throwAt(add(catcher.feet, vec(0, 0, 0.2)));
    await table.time.advance(5000);
    assert.deepEqual(story(), ["grab", "release", "grab", "catch"]);
  });
});

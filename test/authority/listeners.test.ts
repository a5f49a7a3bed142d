import assert from "node:assert/strict";
import { logger } from "@colyseus/core";
import { distance, vec } from "../../schema/index.ts";
import { RADIUS_M, reasons, useTable } from "../support/table.ts";

const SHELF = vec(3, 1, 3);

describe("the room's listeners", () => {
  const current = useTable();
  const story = () => current.table.events.map(({ name }) => name);

  /** Two players, of whom the first has just thrown to the second. */
  async function throwBetween(listen) {
    const { table } = current;
    const players = [await table.join(0, 0), await table.join(-3, 0)];
    await table.give(players[0]);
    listen(table.authority, players[1]);
    players[0].throwAt(players[1].hand);
    await table.time.advance(7000);
    return players;
  }

  const late = ({ position }) => position.y < 1.5 * RADIUS_M;
  for (const [moment, name, reach, expected] of [
    ["a release", "release", () => {}, ["release"]],
    ["a catch", "grab", (catcher) => catcher.catchWithin(0.7), ["release", "grab", "catch"]],
    ["the drop that a pick-up reveals", "drop", (catcher) => catcher.catchWithin(5, late), ["release", "drop"]],
    ["the drop that a rest reveals", "drop", () => {}, ["release", "drop"]],
  ]) {
    for (const change of ["place", "remove"]) {
      it(`can ${change} the body at ${moment}`, async () => {
        const players = await throwBetween((authority, catcher) => {
          authority.on(name, ({ id }) => authority[change](id, { position: SHELF }));
          reach(catcher);
        });
        assert.deepEqual(story(), ["grab", ...expected]);
        for (const { seen } of players) {
          if (change === "remove") assert.deepEqual(seen.bodies, []);
          else assert.deepEqual([seen.mode, distance(seen.position, SHELF) < 1e-6], ["rest", true]);
        }
      });
    }
  }

  it("run a `whenJudged` task after the grab, and not at the drop before it", async () => {
    let holder;
    await throwBetween((authority, catcher) => {
      authority.on("drop", ({ id, body }) => authority.whenJudged(id, catcher.seat, () => (holder = body.holder)));
      catcher.catchWithin(5, late);
    });
    assert.equal(holder, 2);
  });

  it("have a call that is turned down logged, and the room plays on", async () => {
    const [{ error }, logged] = [logger, []];
    logger.error = (what, { message }) => logged.push(`${what} ${message}`);
    try {
      const players = await throwBetween((authority, catcher) => {
        authority.on("release", () => authority.remove("vase"));
        catcher.catchWithin(0.7);
      });
      assert.deepEqual([story(), players.flatMap(reasons)], [["grab", "release", "grab", "catch"], []]);
      assert.match(logged.join(), /release listener.*no body "vase"/);
    } finally {
      logger.error = error;
    }
  });
});

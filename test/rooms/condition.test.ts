import assert from "node:assert/strict";
import { loadGame } from "../../client/net/index.ts";
import { lagroomRooms } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";

const games = { fire: await loadGame("fire"), cubes: await loadGame("cubes") };

describe("a network that a visitor chooses", () => {
  let time;
  beforeEach(async () => (time = await VirtualTime.start(lagroomRooms({ playersChoose: true }))));
  afterEach(() => time.stop());

  const enter = (game, method, name, options = {}) => time.wait(time.client()[method](name, options).then(games[game]));
  /** To the nearest 100 ms, as each client measures it. */
  async function roundTrips(...clients) {
    await time.advance(20_000);
    return clients.map(({ session }) => 100 * Math.round(session.clock.rttMs / 100));
  }

  it("applies to that visitor and to spectators, and everyone is told of it", async () => {
    const first = await enter("fire", "create", "fire", { preset: "fire-2", seating: "chooser" });
    const join = (options?) => enter("fire", "joinById", first.session.room.roomId, options);
    const all = [first, await join(), await join(), await join({ spectate: true })];
    assert.deepEqual(await roundTrips(...all), [1000, 0, 1000, 1000]);
    for (const { state } of all) assert.equal(state.network, "fire-2, 500 ms each way, except seat 2");
    first.choose({ preset: "fire-2", seating: "hosted" });
    assert.deepEqual(await roundTrips(...all), [0, 1000, 1000, 0]);
    assert.equal(all[3].state.network, "fire-2, 500 ms each way, except seat 1");
  });

  it("keeps unequal links unequal, and does not move to another player when the visitor leaves", async () => {
    const first = await enter("cubes", "create", "cubes");
    const second = await enter("cubes", "joinById", first.session.room.roomId);
    first.choose({ preset: "cubes-0-100", seating: "chooser", scheme: "group-sync" });
    assert.deepEqual(await roundTrips(first, second), [100, 0]);
    assert.equal(second.state.otherScheme, "group-sync");
    await time.wait(first.leave());
    second.choose({ netcode: "reference" });
    assert.deepEqual([await roundTrips(second), second.state.otherScheme], [[0], ""]);
  });
});

import assert from "node:assert/strict";
import { connectClientToRoom, createAuthContext, matchMaker } from "@colyseus/core";
import { WebSocketClient } from "@colyseus/ws-transport";
import { GAME_NAMES } from "../../rooms/index.ts";
import { lagroomPage, lagroomRooms } from "../../index.ts";
import { MemorySocket } from "../../loadtest/virtual/socket.ts";
import { OVER_LIMIT } from "../../plugins/guard/plugin.ts";
import { useStage, withBots } from "./support.ts";

describe("coming and going", () => {
  const stage = useStage(() => ({
    ...withBots({ prefix: "brief_", reconnectS: 1 }),
    ...withBots({ prefix: "small_", games: ["fire"], maxRooms: 3, maxBots: 4 }),
  }));
  const cut = (client) => {
    client.sdk.reconnection.enabled = false;
    client.sdk.connection.transport.ws.terminate();
  };

  for (const game of GAME_NAMES)
    it(`leaves nothing behind when players leave or vanish in any phase of ${game}`, async () => {
      const { time } = stage;
      for (const phase of ["lobby", "countdown", "playing", "results"]) {
        const rooms = [];
        for (const bots of [true, false]) {
          const player = await stage.enter(game, "create", `brief_${game}`, { bots });
          const watcher = await stage.enter(game, "joinById", player.room.roomId, { spectate: true });
          rooms.push({ room: player.room, goes: bots ? [player, watcher] : [watcher, player] });
        }
        if (phase !== "lobby") for (const { room } of rooms) room.trials.start();
        if (phase === "playing") await time.until(() => rooms.every(({ room }) => room.state.phase === phase));
        if (phase === "results") for (const { room } of rooms) room.trials.finish(false);
        for (const { goes } of rooms) void goes[0].leave();
        await time.advance(100);
        for (const { goes } of rooms) cut(goes[1]);
        await time.until(() => matchMaker.stats.local.roomCount === 0, 5000);
      }
      stage.assertQuiet();
    });

  it("frees the seat of a client that never acknowledges its join, and says why", async () => {
    const { time } = stage;
    const { room } = await stage.enter("fire", "create", "fire");
    const { sessionId } = await time.wait(matchMaker.joinById(room.roomId));
    const [near, far] = MemorySocket.pair();
    const closed = new Promise((resolve) => near.on("close", (code, reason) => resolve([code, String(reason)])));
    await time.wait(
      connectClientToRoom(room, new WebSocketClient(sessionId, far), createAuthContext({ headers: {} }), {}),
    );
    assert.equal(room.motion.players.length, 2);
    assert.deepEqual(await time.wait(closed, 70_000), [OVER_LIMIT, "The join was not acknowledged within 60 s."]);
    assert.equal(room.motion.players.length, 1);
  });

  it("forgives the burst that ends a stall of a minute", async () => {
    const client = await stage.enter("fire", "create", "fire");
    for (let i = 0; i < 60 * 32; i++) client.ready();
    await stage.time.advance(1000);
    assert.equal(client.closed, undefined);
  });

  it("has rooms wait for bots, and refuses rooms, until others have closed", async () => {
    const { time } = stage;
    const create = (options) => stage.enter("fire", "create", "small_fire", options);
    const [first, second, third] = [await create(), await create(), await create()];
    const seated = (...clients) => clients.map(({ room }) => room.motion.players.length);
    await time.advance(1000);
    assert.deepEqual(seated(first, second, third), [3, 3, 1]);
    assert.deepEqual([second.state.botsBusy, third.state.botsBusy], [false, true]);
    await assert.rejects(create({ maxRooms: 99 }), /full: it has 3 rooms/);

    await time.wait(first.leave());
    await time.until(() => seated(third)[0] === 3 && !time.room(first.room.roomId), 5000);
    await time.until(() => !third.state.botsBusy, 1000);
    assert.deepEqual(seated(await create()), [1]);
  });

  it("ends a trial when no bot is free to take an emptied seat", async () => {
    const people = [await stage.enter("fire", "create", "small_fire", { bots: false })];
    for (const seat of [2, 3]) people.push(await stage.enter("fire", "joinById", people[0].room.roomId, { seat }));
    people[0].addBots();
    for (let i = 0; i < 2; i++) await stage.enter("fire", "create", "small_fire");
    people[0].room.trials.start();
    await stage.time.wait(people[2].leave());
    assert.equal(people[0].room.state.phase, "results");
  });

  it("names a deployment's bad option at once", () => {
    assert.throws(() => lagroomRooms({ bot: true }), /unknown key "bot"/);
    assert.throws(() => lagroomRooms({ games: ["chess"] }), /"chess".*fire/);
    assert.throws(() => lagroomRooms({ reconnectS: "60" }), /reconnectS is "60"/);
    assert.throws(() => lagroomPage({ path: "/play" }), /unknown key "path"/);
  });
});

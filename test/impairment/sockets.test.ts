import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { mock } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { defineRoom, defineServer, matchMaker } from "@colyseus/core";
import { ColyseusTestServer } from "@colyseus/testing";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { impairRoom } from "../../impairment/index.ts";
import { impaired, Plain, roundTrip, Thing } from "./rooms.ts";

const signal = (subscribe) => new Promise((resolve) => subscribe(resolve));

// A busy machine only makes frames later, so by the real clock these check only the least time.
describe("impairment over real sockets", () => {
  let server;
  let test;
  before(async () => {
    Object.assign(globalThis, { WebSocket: globalThis.WebSocket ?? WebSocket });
    const transport = new WebSocketTransport();
    const Limited = class extends impaired() {
      maxMessagesPerSecond = 30;
    };
    const rooms = { limited: defineRoom(Limited), stock: defineRoom(Plain) };
    server = defineServer({ rooms, transport, greet: false, gracefullyShutdown: false });
    await server.listen(0, "127.0.0.1");
    server.port = (transport.server.address() as AddressInfo).port;
    test = new ColyseusTestServer(server);
  });
  afterEach(() => server.simulateLatency(0));
  after(() => test.shutdown());

  it("gives three clients their own links, beside simulateLatency and after a reconnect", async () => {
    server.simulateLatency(100);
    const room = await test.createRoom("limited");
    const clients = [];
    for (const delayMs of [100, 50, 0]) clients.push(await test.connectTo(room, { net: { delayMs } }));
    const check = async () => {
      const [slow, middling, fast]: number[] = await Promise.all(clients.map(roundTrip));
      // Each of simulateLatency's two timers can be 1 ms early.
      assert.ok(slow >= 295 && middling >= 195 && fast >= 95, `${slow}, ${middling}, ${fast}`);
      assert.equal(room.plugins.impairment.stats(clients[2].sessionId).up.maxQueued, 0);
    };
    await check();

    clients[0].reconnection.minUptime = 0;
    room.clients[0].ref.terminate();
    await signal(clients[0].onReconnect);
    room.state.things.set("a", new Thing({ x: 1 }));
    await roundTrip(clients[0]);
    await roundTrip(clients[0]);
    assert.deepEqual(clients[0].state.toJSON(), room.state.toJSON());

    await check();
    clients[0].send("note", "goodbye");
    await Promise.all(clients.map((client) => client.leave()));
    assert.deepEqual(room.heard, ["goodbye"]);
  });

  it("lets frames through in the order of their links' delays, each at its own time", async () => {
    const room = await test.createRoom("limited");
    const clients = [];
    for (const delayMs of [100, 50, 10]) clients.push(await test.connectTo(room, { net: { delayMs } }));
    await Promise.all(clients.map(roundTrip));
    const queued = () => clients.map(({ sessionId }) => room.plugins.impairment.stats(sessionId).up.queued);
    const until = async (done) => {
      for (let turns = 0; !done(); await sleep(5)) assert.ok(++turns < 2000, `${room.heard} heard, ${queued()} queued`);
    };
    // The sockets are real, but the links' clock moves only when the test moves it.
    const startMs = Math.ceil(performance.now());
    let elapsedMs = 0;
    const clock = mock.method(performance, "now", () => startMs + elapsedMs);
    try {
      clients.forEach((client, i) => client.send("note", ["slow", "middling", "fast"][i]));
      await until(() => queued().join() === "1,1,1");
      const heard = [];
      for (const dueMs of [10, 50, 100]) {
        elapsedMs = dueMs - 1;
        await sleep(60);
        assert.equal(room.heard.length, heard.length, `a frame came before ${dueMs} ms`);
        elapsedMs = dueMs;
        await until(() => room.heard.length > heard.length);
        heard.push([...room.heard]);
      }
      assert.deepEqual(heard, [["fast"], ["fast", "middling"], ["fast", "middling", "slow"]]);
    } finally {
      clock.mock.restore();
    }
    await Promise.all(clients.map((client) => client.leave()));
  });

  it("impairs the client's end, through a disconnect", async () => {
    const client = await test.sdk.create("stock");
    const room: any = matchMaker.getLocalRoomById(client.roomId);
    await roundTrip(client);
    client.reconnection.minUptime = 0;
    const closed = once(room.clients[0].ref, "close");
    const link = impairRoom(client, { steps: [{ link: { delayMs: 100 }, forMs: 50 }, { disconnect: true }] });
    await Promise.all([closed, signal(client.onReconnect)]);
    assert.ok((await roundTrip(client)) >= 200);
    assert.ok(link.stats().down.meanDelayMs >= 100);
    client.send("note", "goodbye");
    await client.leave();
    assert.deepEqual(room.heard, ["goodbye"]);
  });
});

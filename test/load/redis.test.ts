import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { Random } from "../../core/random.ts";
import { lagroomRedis } from "../../index.ts";
import { drive, loadKit } from "../../loadtest/index.ts";
import { admitRequest } from "../../gamekit/hosting/outage.ts";
import { freePort, lagroom, start } from "./support.ts";

const installed = !spawnSync("redis-server", ["--version"]).error;

async function until(done) {
  for (const endMs = Date.now() + 60_000; !done(); await sleep(20)) assert.ok(Date.now() < endMs, `Never: ${done}`);
}

describe("more than one process", function () {
  this.timeout(150_000);
  const processes = [];
  const stops = [];
  async function startRedis(port) {
    const redis = start("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""]);
    processes.push(redis);
    await redis.printed(/Ready to accept/);
    return redis;
  }
  afterEach(async () => {
    for (const stop of stops.splice(0)) await stop();
    for (const { child } of processes) child.kill("SIGKILL");
    await Promise.all(processes.splice(0).map(({ ended }) => ended));
  });

  it("needs no Redis unless asked, and names what is wrong with a set-up without showing its password", async () => {
    assert.deepEqual(await lagroomRedis({ REDIS_URL: "" }), {});
    const REDIS_URL = `redis://:hunter2@127.0.0.1:${await freePort()}`;
    const cases = [
      [{ REDIS_URL: "localhost:6379" }, /REDIS_URL must be/],
      [{ REDIS_URL }, /PUBLIC_ADDRESS is nothing/],
      [{ REDIS_URL, PUBLIC_ADDRESS: "ws://localhost:1" }, /PUBLIC_ADDRESS is "ws:/],
      [{ REDIS_URL, PUBLIC_ADDRESS: "localhost:1" }, /^(?!.*hunter2)Cannot use Redis at 127.0.0.1:\d+ .*ECONNREFUSED/],
    ];
    for (const [env, message] of cases) await assert.rejects(lagroomRedis(env), { name: "LagroomError", message });
  });

  if (!installed) return void it("NOT RUN, as redis-server is not installed: two processes that share rooms");

  it("closes every connection when it is disposed of", async () => {
    const port = await freePort();
    await startRedis(port);
    const options = await lagroomRedis({ REDIS_URL: `redis://127.0.0.1:${port}`, PUBLIC_ADDRESS: "localhost:1" });
    const connections = [options.presence.pub, options.presence.sub, options.driver._client];
    await until(() => connections.every(({ status }) => status === "ready"));
    options.dispose();
    await until(() => connections.every(({ status }) => status === "end"));
    assert.ok(admitRequest());
  });

  it("bounds what waits in an outage, and has the latest listings when Redis is back", async () => {
    const port = await freePort();
    const redis = await startRedis(port);
    const env = { REDIS_URL: `redis://127.0.0.1:${port}`, PUBLIC_ADDRESS: "localhost:1" };
    const { presence, driver } = await lagroomRedis(env);
    stops.push(() => (presence.shutdown(), driver.shutdown()));
    await Promise.all([presence.incr("visits"), driver.has("A")]);
    let losses = 0;
    for (const connection of [presence.pub, driver._client]) connection.once("close", () => losses++);
    redis.child.kill("SIGKILL");
    await until(() => losses === 2);

    const listing = { roomId: "A", clients: 0 };
    for (let i = 0; i < 20_000; i++) await driver.update(listing, { $inc: { clients: 1 } });
    await driver.persist({ roomId: "B" });
    await driver.remove("B");
    assert.equal(driver._client.offlineQueue.length, 0);
    const visits = Array.from({ length: 10_000 }, () => presence.incr("visits"));
    await assert.rejects(presence.incr("visits"), /Redis is away, and 10000 commands wait/);
    await assert.rejects(presence.hincrbyex("joins", "fire", 1, 1), /Redis is away/);
    await presence.publish("news", "dropped");
    assert.equal(Array.from({ length: 600 }, admitRequest).filter(Boolean).length, 500);

    await startRedis(port);
    assert.equal((await Promise.all(visits)).at(-1), 10_000);
    await until(admitRequest);
    assert.deepEqual(
      (await driver.query({})).map(({ roomId, clients }) => [roomId, clients]),
      [["A", 20_000]],
    );
  });

  it("joins rooms by code across two processes, and plays on in one when the other is killed, or Redis is", async () => {
    const redisPort = await freePort();
    const redis = await startRedis(redisPort);
    const serve = async () => {
      const port = await freePort();
      const host = `127.0.0.1:${port}`;
      const server = lagroom(["serve"], {
        PORT: port,
        REDIS_URL: `redis://127.0.0.1:${redisPort}`,
        PUBLIC_ADDRESS: host,
      });
      processes.push(server);
      await server.printed(/http:\/\//);
      return { ...server, host, client: new Client(`ws://${host}`) };
    };
    const [kit, doomed, survivor] = await Promise.all([loadKit("fire"), serve(), serve()]);

    const play = async (joining) => {
      const room = await joining;
      room.reconnection.enabled = false;
      const player = { room, view: undefined, gone: false };
      room.onLeave(() => (player.gone = true));
      const onFrame = (view) => (player.view = view);
      stops.push(drive(await kit.open(room), kit.bot(new Random(1)), { onFrame }));
      return player;
    };
    // A room goes to the process that has fewest. Each knows its own count at once, and the other's up to a second
    // late, so the second room is asked of the process that has the first.
    const parties = new Map();
    let asked = doomed;
    for (let rooms = 0; rooms < 2; rooms++) {
      const first = await play(asked.client.create("fire", { bots: false }));
      const { host } = new URL(first.room.connection.url);
      asked = host === doomed.host ? doomed : survivor;
      const { client } = host === doomed.host ? survivor : doomed;
      parties.set(host, [
        first,
        await play(client.joinById(first.room.roomId)),
        await play(client.joinById(first.room.roomId)),
      ]);
    }
    assert.equal(parties.size, 2);
    await until(() => [...parties.values()].flat().every(({ view }) => view?.phase === "playing"));

    doomed.child.kill("SIGKILL");
    await until(() => parties.get(doomed.host).every(({ gone }) => gone));
    const [{ room }] = parties.get(survivor.host);
    const { tenure } = room.state.shared.bodies.values().next().value;
    await until(() => room.state.shared.bodies.values().next().value.tenure > tenure);
    const newcomer = await play(survivor.client.create("fire", { bots: false }));
    assert.equal(new URL(newcomer.room.connection.url).host, survivor.host);
    assert.ok(parties.get(survivor.host).every(({ gone, view }) => !gone && view.avatars.length === 3));

    redis.child.kill("SIGKILL");
    await survivor.printed(/ECONNREFUSED/);
    void parties.get(survivor.host)[2].room.leave();
    await until(() => room.state.shared.players.size === 2);
    await startRedis(redisPort);
    assert.equal((await play(survivor.client.create("fire", { bots: false }))).gone, false);
  });
});

import assert from "node:assert/strict";
import { mock } from "node:test";
import { CloseCode, definePlugins } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin, impairRoom, presets } from "../../impairment/index.ts";
import { QUEUE_CAP } from "../../impairment/model/pipe.ts";
import { impaired, Plain, Thing } from "./rooms.ts";
import { assertRoundTrips, inVirtualTime, open, stream, time } from "./stage.ts";

const Base = impaired();
const Input = schema({ n: t.number() }, "Input");

const rooms = {
  plain: Base,
  subclassed: class extends Base {},
  catching: class extends impaired() {
    onUncaughtException() {}
  },
  withInput: class extends impaired() {
    inputs = this.defineInput(Input);
  },
  limited: class extends impaired() {
    maxMessagesPerSecond = 40;
  },
  open: impaired(Plain, { playersChoose: true }),
  fixed: class extends Plain {
    plugins = definePlugins([new ImpairmentPlugin({ link: "race-100" })]);
  },
  stock: Plain,
};

const isShadowed = (client) =>
  Object.hasOwn(client, "raw") || Object.hasOwn(client, "leave") || Object.hasOwn(client.ref, "emit");

describe("impairment in a room", () => {
  inVirtualTime(rooms);

  const THREE = [undefined, { delayMs: 40, down: { delayMs: 10 } }, "fire-2"];
  const THREE_MS = [0, 50, 1000];

  for (const name of ["plain", "subclassed", "catching", "withInput", "limited"]) {
    it(`gives three clients of a ${name} room each its own link, before and after a reconnect`, async () => {
      await open("plain", "clean");
      const { clients, server } = await open(name, ...THREE);
      await assertRoundTrips(clients, THREE_MS);
      let reconnects = 0;
      for (const room of clients) room.onReconnect(() => reconnects++);
      for (const client of [...server.clients]) client.ref.terminate();
      await time.until(() => reconnects === 3);
      await time.advance(2000);
      await assertRoundTrips(clients, THREE_MS);
      assert.equal(server.clients.length, 3);
    });
  }

  it("adds to simulateLatency, even when that is switched on later", async () => {
    const { clients } = await open("plain", ...THREE);
    const transport = {};
    WebSocketTransport.prototype.simulateLatency.call(transport, 30);
    try {
      await assertRoundTrips(clients, [30, 80, 1030]);
    } finally {
      WebSocketTransport.prototype.simulateLatency.call(transport, 0);
    }
  });

  it("impairs the join itself", async () => {
    const startMs = time.nowMs;
    await time.wait(time.client().create("fixed"));
    assert.ok(time.nowMs - startMs >= 50);
  });

  it("keeps an honest client through a burst, and still throws out a flooder", async () => {
    const outage = {
      steps: [
        { link: {}, forMs: 4000 },
        { outage: true, forMs: 5000 },
      ],
    };
    const { clients, server } = await open("limited", outage, "fire-5");
    const sent = await stream(10_000, 33, (n) => clients[0].send("note", n));
    await time.advance(100);
    assert.deepEqual(server.heard, sent);
    for (let n = 0; n < 100; n++) clients[1].send("note", n);
    await time.advance(50);
    assert.deepEqual(server.clients.map((client) => client.sessionId).join(), clients[0].sessionId);
  });

  it("replaces a link, clears it, and keeps order across the changes", async () => {
    const { client, id, plugin, server } = await open("plain", "fire-3");
    const links = ["fire-3", { delayMs: 5 }, "ring-30", "fire-5", "2g"];
    const sent = await stream(3000, 10, (n) => {
      if (n % 20 === 0) plugin.set(id, links[(n / 20) % 5]);
      if (n % 70 === 0) plugin.clear(id);
      client.send("note", n);
    });
    plugin.set(id, { delayMs: 20 });
    await time.advance(3000);
    assert.deepEqual(server.heard, sent);
    await assertRoundTrips([client], [40]);
    assert.deepEqual(plugin.profileOf(id), { delayMs: 20 });

    plugin.clear(id);
    assert.equal(plugin.profileOf(id), undefined);
    client.onMessage("echo", () => {});
    server.clients[0].send("echo");
    assert.equal(plugin.stats(id).down.queued, 0);
  });

  it("stays out of a clean link's way, from the join and again once a cleared one has drained", async () => {
    const { client, id, plugin, server } = await open("plain", undefined, "clean", "lte");
    assert.deepEqual([...server.clients].map(isShadowed), [false, false, true]);
    plugin.set(id, { delayMs: 100 });
    client.send("note", 1);
    await time.advance(10);
    plugin.clear(id);
    client.send("note", 2);
    await time.advance(200);
    client.send("note", 3);
    await time.advance(10);
    assert.deepEqual([server.heard, isShadowed(server.clients[0])], [[1, 2, 3], false]);
  });

  it("counts a clean link's frames from the first look at its figures until it is cleared", async () => {
    const { client, id, plugin, server } = await open("plain", undefined);
    assert.equal(plugin.stats(id).up.frames, 0);
    client.send("note");
    await time.advance(10);
    assert.equal(plugin.stats(id).up.frames, 1);
    plugin.clear(id);
    assert.ok(!isShadowed(server.clients[0]));
  });

  it("keeps what the room has wrapped around a client since, through a clear and another link", async () => {
    const { client, id, plugin, server } = await open("plain", { delayMs: 30 });
    const [remote] = server.clients;
    const raw = mock.method(remote, "raw");
    const emit = mock.method(remote.ref, "emit");
    plugin.clear(id);
    await assertRoundTrips([client], [0]);
    plugin.set(id, { delayMs: 20 });
    await assertRoundTrips([client], [40]);
    assert.deepEqual([raw.mock.callCount(), emit.mock.callCount()], [2, 2]);
  });

  it("gives the count of messages back to the room when a link is cleared", async () => {
    const { client, id, plugin, server } = await open("limited", "lte");
    plugin.clear(id);
    for (let n = 0; n < 100; n++) client.send("note", n);
    await time.advance(50);
    assert.equal(server.clients.length, 0);
  });

  it("leaves no scenario running that was set while the client was away", async () => {
    const { client, id, plugin, server } = await open("plain", undefined);
    client.reconnection.enabled = false;
    server.clients[0].ref.terminate();
    await time.advance(100);
    plugin.set(id, { steps: [{ link: "lte", forMs: 500 }], loop: true });
    await time.advance(40_000);
    const at = mock.method(scheduler, "at");
    await time.advance(2000).finally(() => at.mock.restore());
    assert.equal(at.mock.callCount(), 0);
  });

  it("keeps the old link when the new one is bad", async () => {
    const { client, id, plugin } = await open("plain", { delayMs: 30 });
    assert.throws(() => plugin.set(id, { loss: { rate: 30 } }), /loss\.rate is 30/);
    assert.throws(() => plugin.set("nobody", "clean"), /session id "nobody"/);
    await assertRoundTrips([client], [60]);
  });

  it("refuses a profile given in place of its options", () => {
    assert.throws(() => new ImpairmentPlugin({ delayMs: 50 } as any), /option "delayMs".*link/);
  });

  it("lets players choose only where the option says so, and only within bounds", async () => {
    const join = (name, link) => time.wait(time.client().create(name, { link }));
    const profileOf = (room) => time.room(room.roomId).plugins.impairment.profileOf(room.sessionId);
    assert.equal(profileOf(await join("plain", "fire-2")), undefined);
    assert.deepEqual(profileOf(await join("open", "fire-2")), { delayMs: 500 });
    await assert.rejects(join("open", { delayMs: 20_000 }), /delayMs is 20000/);
  });

  it("brings each client's state to the server's under every preset", async () => {
    const random = new Random(1);
    const profiles = Object.values(presets).flatMap((preset) => [preset.profile, ...(preset.seats ?? [])]);
    const distinct = [...new Set(profiles.map((profile) => JSON.stringify(profile)))].map((text) => JSON.parse(text));
    const { clients, server, plugin } = await open("plain", ...distinct.map(() => undefined));
    clients.forEach((room, i) => plugin.set(room.sessionId, distinct[i]));
    const { things } = server.state;
    await stream(5000, 25, (n) => {
      const key = String(Math.floor(random.uniform(0, 12)));
      if (!things.has(key)) things.set(key, new Thing({ x: n }));
      else if (random.uniform() < 0.4) things.delete(key);
      else things.get(key).x = n;
    });
    await time.advance(100);
    await time.until(() => clients.every((room) => plugin.stats(room.sessionId).down.queued === 0));
    await time.advance(10);
    assert.ok(things.size > 0);
    for (const room of clients) assert.deepEqual(room.state.toJSON(), server.state.toJSON());
  });

  for (const consented of [true, false]) {
    it(`delivers a message sent just before ${consented ? "leaving" : "closing"}`, async () => {
      const { client, server } = await open("plain", "ring-30-300");
      client.reconnection.enabled = false;
      client.send("note", "goodbye");
      await time.wait(client.leave(consented));
      await time.advance(10_000);
      assert.deepEqual(server.heard, ["goodbye"]);
    });
  }

  it("delivers the room's last message, and then leaves nothing behind", async () => {
    const looping = {
      steps: [
        { link: "fire-5", forMs: 500 },
        { spikeMs: 50, forMs: 500 },
      ],
      loop: true,
    };
    const { client, id, server, plugin } = await open("plain", looping);
    const [remote] = server.clients;
    const events = [];
    client.onMessage("bye", () => events.push("bye"));
    client.onLeave((code) => events.push(code));
    remote.send("bye");
    await time.wait(server.disconnect());
    await time.advance(3000);
    assert.deepEqual(events, ["bye", CloseCode.CONSENTED]);
    assert.equal(plugin.stats(id), undefined);
    assert.ok(!isShadowed(remote));
    const at = mock.method(scheduler, "at");
    await time.advance(5000).finally(() => at.mock.restore());
    assert.equal(at.mock.callCount(), 0);
  });

  it("disconnects a client past the cap, with a reason, and no other", async () => {
    const { clients, server } = await open("plain", "fire-3", "fire-3");
    let left;
    clients[0].onLeave((...args) => (left = args));
    for (let i = 0; i <= QUEUE_CAP.frames; i++) clients[0].send("note", i);
    await time.until(() => left);
    assert.deepEqual(left, [CloseCode.WITH_ERROR, "The impaired link's queue passed its cap of 16384 frames."]);
    await assertRoundTrips([clients[1]], [2000]);
    assert.equal(server.clients.length, 1);
  });

  it("counts frames, bytes, holds and the delay achieved", async () => {
    const { client, id, plugin } = await open("plain", undefined);
    const before = plugin.stats(id).up;
    plugin.set(id, { up: { delayMs: 100, burst: { holdMs: 50, chance: 1 } } });
    for (let i = 0; i < 3; i++) client.send("note", i);
    await time.advance(20);
    assert.equal(plugin.stats(id).up.queued, 3);
    await time.advance(200);
    const { frames, bytes, held, lost, queued, maxQueued, meanDelayMs } = plugin.stats(id).up;
    assert.deepEqual(
      [frames - before.frames, bytes - before.bytes, held, lost, queued, maxQueued, meanDelayMs],
      [3, 21, 3, 0, 0, 3, 150],
    );
  });

  it("gives one seed one network, whatever another client sends", async () => {
    const link = { delayMs: 50, jitterMs: 40, burst: { holdMs: 30, chance: 0.2 }, loss: { rate: 0.1, burstMs: 60 } };
    const figures = async (seed, neighbourSends) => {
      const { client, server, plugin } = await open("plain", undefined);
      plugin.reseed(seed);
      const room = await time.wait(time.client().joinById(client.roomId));
      await time.advance(100);
      for (const { sessionId } of server.clients) plugin.set(sessionId, link);
      await stream(3000, 20, () => (neighbourSends && client.send("note"), room.send("note")));
      const { held, lost, meanDelayMs } = plugin.stats(room.sessionId).up;
      return [held, lost, Math.round(meanDelayMs)];
    };
    const alone = await figures(7, false);
    assert.deepEqual(await figures(7, true), alone);
    assert.notDeepEqual(await figures(8, false), alone);
  });

  const DISCONNECT = {
    steps: [
      { link: { delayMs: 50 }, forMs: 3000 },
      { disconnect: true, forMs: 2000 },
    ],
  };

  for (const end of ["server", "client"]) {
    it(`really disconnects in a scenario on the ${end}'s end, and keeps the link afterwards`, async () => {
      const { client, id, plugin, server } = await open(end === "server" ? "plain" : "stock", undefined);
      const startMs = time.nowMs;
      const events = [];
      client.onDrop(() => events.push(["drop", Math.round((time.nowMs - startMs) / 1000)]));
      client.onReconnect(() => events.push(["back", Math.round((time.nowMs - startMs) / 1000)]));
      if (plugin) plugin.set(id, DISCONNECT);
      else impairRoom(client, DISCONNECT);
      await stream(6000, 50, (n) => server.state.things.set(String(n), new Thing({ x: n })));
      await time.advance(500);
      assert.deepEqual(events, [
        ["drop", 3],
        ["back", 5],
      ]);
      assert.deepEqual(client.state.toJSON(), server.state.toJSON());
      await assertRoundTrips([client], [100]);
    });
  }

  it("waits with a disconnect until the join is acknowledged", async () => {
    const net = { steps: [{ link: { delayMs: 500 }, forMs: 100 }, { disconnect: true }] };
    const room = await time.wait(time.client().create("plain", { net }));
    room.reconnection.minUptime = 0;
    await time.wait(new Promise((resolve) => room.onReconnect(resolve)));
  });
});

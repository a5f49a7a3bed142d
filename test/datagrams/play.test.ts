import assert from "node:assert/strict";
import { Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { impairRoom } from "../../impairment/index.ts";
import { DatagramPlugin, MotionPlugin } from "../../index.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { writePacket } from "../../schema/packet.ts";
import { add, distance, vec } from "../../schema/vector.ts";
import { reasons, TableRoom, useTable } from "../support/table.ts";

const NASTY = { delayMs: 40, jitterMs: 10, loss: { rate: 0.2 }, reorder: 0.1, duplicate: 0.1 };
const STEADY = { delayMs: 20 };

class ChannelRoom extends TableRoom {
  heard = [];
  echoes = true;
  onCreate() {
    new DatagramPlugin().attachTo(this);
    this.onMessage("note", (client, n) => {
      this.heard.push(n);
      if (this.echoes) client.send("note", n);
    });
  }
}

describe("a room with a datagram channel", () => {
  const current = useTable(ChannelRoom);
  const clientOf = ({ session }) => current.table.room.clients.get(session.room.sessionId);
  const socketsOf = (puppet) => [puppet.session.room.connection.transport.ws, clientOf(puppet).ref];
  const paths = (puppet) => [puppet.session.path, DatagramPlugin.pathOf(current.table.room, clientOf(puppet))];
  const both = (path) => [path, path];

  async function pair(link) {
    const { table } = current;
    const puppets = [await table.join(0, 0, link), await table.join(3, 0, link)];
    await table.time.until(() => puppets.flatMap(paths).every((path) => path === "datagrams"));
    await table.time.advance(2000);
    return puppets;
  }

  /** Has the hand circle at 1 m/s. */
  function wave(puppet) {
    puppet.script = (ms) =>
      (puppet.hand = add(puppet.feet, vec(0.3 * Math.cos(ms / 300), 1.2, 0.3 * Math.sin(ms / 300))));
  }

  /** The times at which a puppet is given frames from now on, as a function that returns the longest gap. */
  function gapsOf({ session }) {
    const timesMs = [performance.now()];
    session.room.onMessage(MESSAGE.samples, () => timesMs.push(performance.now()));
    return () => Math.max(...[...timesMs, performance.now()].map((ms, i) => ms - (timesMs[i - 1] ?? ms)));
  }

  /** Holds all that the puppet's WebSocket is given, both ways, until the returned function is called. */
  function stall(puppet) {
    const held = [];
    const sockets = socketsOf(puppet);
    for (const socket of sockets) socket.send = (data) => held.push([socket, Buffer.from(data)]);
    return () => {
      for (const socket of sockets) delete socket.send;
      for (const [socket, data] of held) socket.send(data);
    };
  }

  async function pass(from, to) {
    const { time } = current.table;
    from.throwAt(add(to.feet, vec(0, 1.2, 0)));
    to.catchWithin(0.6);
    await time.until(() => [from, to].every(({ seen }) => seen.holder === to.seat && !seen.claim), 3000);
    to.hand = add(to.feet, vec(0, 1.2, 0));
    await time.advance(300);
  }

  it("lets a throw be caught while both sockets are stalled, and counts each act once", async () => {
    const { table } = current;
    const [a, b] = await pair(STEADY);
    await table.give(a);
    const resumes = [a, b].map(stall);
    await pass(a, b);
    const events = table.events.map(({ name }) => name);
    assert.deepEqual(events, ["grab", "release", "grab", "catch"]);
    for (const resume of resumes) resume();
    await table.time.advance(2000);
    assert.equal(table.events.length, events.length);
    assert.deepEqual([a, b].flatMap(reasons), []);
    assert.deepEqual(b.session.room.state.toJSON(), a.session.room.state.toJSON());
  });

  for (const netcode of [0, 1])
    it(`plays catch through loss, reordering and duplicates under netcode ${netcode}`, async () => {
      const { table } = current;
      const [a, b] = await pair(NASTY);
      table.useNetcode(netcode);
      await table.give(a);
      for (let i = 0; i < 8; i++) await (i % 2 ? pass(b, a) : pass(a, b));
      assert.equal(table.events.filter(({ name }) => name === "catch").length, 8);
      assert.equal(table.events.length, 1 + 3 * 8);
      assert.deepEqual([a, b].flatMap(reasons), []);
      const { up, down } = table.room.plugins.impairment.stats(a.session.room.sessionId);
      for (const way of [up, down]) assert.ok(way.dropped > 20 && way.held > 0, JSON.stringify(way));
    });

  it("keeps the room's own messages in order, both ways, on a link at the client's end", async () => {
    const { table } = current;
    const [a] = await pair(null);
    const link = impairRoom(a.session.room, NASTY);
    const echoed = [];
    a.session.room.onMessage("note", (n) => echoed.push(n));
    const sent = Array.from({ length: 150 }, (_, n) => (n % 40 === 7 ? "long".repeat(500) : n));
    for (const n of sent) {
      a.session.room.send("note", n);
      await table.time.advance(40);
    }
    await table.time.until(() => echoed.length >= sent.length);
    await table.time.advance(3000);
    assert.deepEqual([table.room.heard, echoed], [sent, sent]);
    assert.ok(link.stats().up.dropped > 20 && link.stats().down.dropped > 5);
  });

  for (const [way, ends] of Object.entries({ up: [0], down: [1], "both ways": [0, 1] }))
    it(`goes on over the socket when datagrams stop ${way}, and moves back`, async () => {
      const { time } = current.table;
      const [a, b] = await pair(STEADY);
      [a, b].forEach(wave);
      await time.advance(1000);
      current.table.forget();
      const gaps = [a, b].map(gapsOf);
      const block = (blocked) => ends.forEach((end) => (socketsOf(a)[end].blocksDatagrams = blocked));
      block(true);
      await time.advance(15_000);
      assert.deepEqual([paths(a), paths(b)], [both("websocket"), both("datagrams")]);
      block(false);
      await time.advance(1500);
      assert.deepEqual(paths(a), both("datagrams"));
      for (const gap of gaps) assert.ok(gap() < 500, `a gap of ${gap()} ms`);
      for (const [watcher, other] of [
        [a, b],
        [b, a],
      ]) {
        const drawn = watcher.frames.map(
          ({ avatars }) => avatars.find(({ seat }) => seat === other.seat).right.position,
        );
        const stepM = Math.max(...drawn.slice(1).map((at, i) => distance(at, drawn[i])));
        assert.ok(stepM < 0.06, `a step of ${stepM} m`);
      }
      const resume = stall(a);
      const alone = gapsOf(a);
      await time.advance(2000);
      assert.ok(alone() < 100, `a gap of ${alone()} ms`);
      resume();
    });

  it("does not fill a slow link with copies", async () => {
    const { table } = current;
    const [a] = await pair("2g");
    a.session.room.onMessage("note", () => {});
    for (let n = 0; n < 100; n++) {
      a.session.room.send("note", "x".repeat(400));
      await table.time.advance(200);
    }
    await table.time.until(() => table.room.heard.length === 100, 1500);
    // This link drops a datagram only when it has a second's backlog.
    assert.equal(table.room.plugins.impairment.stats(a.session.room.sessionId).up.dropped, 0);
  });

  for (const [hz, link] of [
    [150, { delayMs: 100, loss: { rate: 0.1 } }],
    [300, { delayMs: 20, loss: { rate: 0.1 } }],
  ] as const)
    it(`takes ${hz} messages a second from a client, as the socket alone would, on ${JSON.stringify(link)}`, async () => {
      const { table } = current;
      const [a] = await pair(link);
      table.room.echoes = false;
      const sent = Array.from({ length: 30 * hz }, (_, n) => n);
      let next = 0;
      const stop = scheduler.every(1000 / hz, () =>
        next < sent.length ? a.session.room.send("note", next++) : stop(),
      );
      a.hidden = true;
      await table.time.advance(33_000);
      assert.deepEqual([table.room.clients.length, table.room.heard.length], [2, sent.length]);
      assert.deepEqual(table.room.heard, sent);
    });

  it("goes on sending motion after 32,768 messages of which none was an act", async () => {
    const { time } = current.table;
    const [a, b] = await pair(null);
    wave(b);
    a.session.room.onMessage("note", () => {});
    const gap = gapsOf(a);
    for (let n = 0; n < 34_000; n++) {
      clientOf(a).send("note");
      if (n % 1000 === 0) await time.advance(100);
    }
    await time.advance(1000);
    assert.ok(gap() < 300, `a gap of ${gap()} ms`);
  });

  describe("that is busy", () => {
    let stop;
    afterEach(() => stop());

    async function open() {
      const { table } = current;
      const [early] = await pair(STEADY);
      for (let i = 0; i < 6; i++) await table.join(-30, 3 * i, STEADY, 16);
      table.authority.add("block", { position: vec(-40, 0.1, 30) });
      let moves = 0;
      stop = scheduler.every(20, () => table.authority.place("block", { position: vec(-40, 0.1, 30 + (moves++ % 2)) }));
      await table.time.advance(3000);
      return early;
    }

    it("sends patches with the frames, also to those who open their channel then", async () => {
      const { table } = current;
      const puppets = [await open(), await table.join(-10, 0, { delayMs: 100 })];
      await table.time.advance(2000);
      const moments = puppets.map(({ session }) => {
        const timesMs = new Set();
        session.on("patch", () => timesMs.add(table.time.nowMs));
        return timesMs;
      });
      await table.time.advance(2000);
      assert.deepEqual(puppets.flatMap(paths), Array(4).fill("datagrams"));
      for (const { size } of moments) assert.ok(size >= 28 && size <= 33, `patches came at ${size} moments`);
    });

    it("copies a patch whose news is older than a pong that sent the batch before it", async () => {
      const { table } = current;
      const a = await open();
      stop();
      const { room } = a.session;
      await table.time.advance(200);
      const resume = stall(a);
      const block = table.room.state.shared.bodies.get("block");
      block.lock = "1";
      table.room.broadcastPatch();
      block.lock = "2";
      MotionPlugin.of(table.room).patchSoon();
      clientOf(a).sendBytes(MESSAGE.clock, new Uint8Array(16));
      await table.time.advance(200);
      assert.equal(room.state.shared.bodies.get("block").lock, "2");
      resume();
    });
  });

  it("opens a new channel after a reconnect, and for a new session", async () => {
    const { table } = current;
    const [a, b] = await pair(STEADY);
    await table.give(b);
    table.cut(a);
    await table.time.until(() => a.session.path === "websocket");
    await table.time.until(() => a.session.path === "datagrams");
    await pass(b, a);
    a.hidden = true;
    a.session.dispose();
    await table.time.advance(3000);
    assert.deepEqual(paths(a), both("websocket"));
    const session = await table.time.wait(Session.open(a.session.room));
    await table.time.until(() => session.path === "datagrams", 3000);
  });

  it("stays on the channel while a client sends only pings", async () => {
    const [a, b] = await pair(STEADY);
    a.hidden = b.hidden = true;
    for (let i = 0; i < 50; i++) {
      await current.table.time.advance(230);
      assert.deepEqual(paths(a), both("datagrams"));
    }
  });

  describe("and a client that misuses it", () => {
    const header = { count: 0, quietMs: 0, lossy: false, read: 0, copies: [], loose: undefined };
    const datagram = (puppet, packet) => puppet.session.room.connection.sendUnreliable(writePacket(124, packet));
    const ping = Uint8Array.of(17, 121, ...new Uint8Array(8), 2);
    const floods = {
      datagrams: (a) => {
        for (let i = 0; i < 5000; i++) datagram(a, header);
      },
      "messages inside a few datagrams": (a) => {
        for (let number = 1; number < 6000; number += 60) {
          const copies = Array.from({ length: 60 }, (_, i) => ({ number: number + i, message: ping }));
          datagram(a, { ...header, copies });
        }
      },
    };
    for (const [what, flood] of Object.entries(floods))
      it(`is closed for a flood of ${what}`, async () => {
        const [a, b] = await pair(null);
        let code;
        a.session.room.onLeave((given) => (code = given));
        flood(a);
        await current.table.time.advance(1000);
        assert.equal(code, 4100);
        assert.deepEqual(paths(b), both("datagrams"));
      });

    it("is told of what cannot be read, and harms nobody", async () => {
      const { table } = current;
      const [a, b] = await pair(null);
      await table.give(a);
      const { connection } = a.session.room;
      const inner = [[13, 0xa1, 42], [12], [13, 0xdb, 255, 255, 255, 255], [17, 122, 17, 122], [17, 120, 255]];
      inner.forEach((bytes, i) =>
        datagram(a, { ...header, loose: { serial: 20_000 + i, after: 0, message: Uint8Array.from(bytes) } }),
      );
      for (let length = 0; length < 40; length++)
        connection.sendUnreliable(Uint8Array.of(17, 124, ...new Uint8Array(length).fill(255)));
      await table.time.advance(500);
      assert.deepEqual([...new Set(reasons(a))], ["malformed"]);
      assert.equal(table.room.clients.length, 2);
      assert.deepEqual([reasons(b), paths(b)], [[], both("datagrams")]);
    });

    it("cannot name an address in its offer, or make one offer after another", async () => {
      const { time } = current.table;
      const [a] = await pair(null);
      const webrtc = { ufrag: "abcd", pwd: "p".repeat(22), fingerprint: Array(32).fill("AB").join(":") };
      for (const field of Object.keys(webrtc)) {
        const named = `${webrtc[field]}\r\na=candidate:1 1 UDP 1 127.0.0.1 9 typ host`;
        a.session.room.send(MESSAGE.channel, { attempt: 9, webrtc: { ...webrtc, [field]: named } });
        await time.advance(600);
      }
      for (const attempt of [10, 11]) a.session.room.send(MESSAGE.channel, { attempt });
      await time.advance(600);
      assert.deepEqual(reasons(a), ["malformed", "malformed", "malformed", "not-allowed"]);
    });
  });
});

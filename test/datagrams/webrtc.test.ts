import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHmac, randomBytes } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { dropPackets } from "../../bench/datagrams/namespace.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { serve } from "../browser/support/server.ts";
import { inNamespace } from "../support/isolated.ts";

const PORTS = [2567, 2568];
const webrtc = { ufrag: "abcd", pwd: "p".repeat(22), fingerprint: Array(32).fill("AB").join(":") };

/** An ICE check, as RFC 8445 has it. */
function check(username, password) {
  let message = Buffer.concat([Buffer.from("000100002112a442", "hex"), randomBytes(12)]);
  const append = (type, length, valueOf) => {
    const attribute = Buffer.alloc(4 + 4 * Math.ceil(length / 4));
    message.writeUInt16BE(message.length - 20 + attribute.length, 2);
    attribute.writeUInt32BE(type * 2 ** 16 + length);
    attribute.set(valueOf(message), 4);
    message = Buffer.concat([message, attribute]);
  };
  const word = (n) => [n >>> 24, n >>> 16, n >>> 8, n];
  append(0x6, username.length, () => Buffer.from(username));
  append(0x24, 4, () => word(1000));
  append(0x802a, 8, () => randomBytes(8));
  append(0x8, 20, (before) => createHmac("sha1", password).update(before).digest());
  append(0x8028, 4, (before) => word(crc32(before) ^ 0x5354554e));
  return message;
}

async function until(done) {
  while (!done()) await sleep(20);
}

inNamespace("WebRTC channels", import.meta.url, () =>
  describe("WebRTC channels, on two processes that share a Redis", () => {
    let [redis, servers, Client, Session]: any[] = [];
    const [rooms, sockets] = [[], []];

    before(async () => {
      await import("../../loadtest/load/socket.ts");
      ({ Client } = await import("@colyseus/sdk"));
      ({ Session } = await import("../../client/net/session.ts"));
      await (await import("../../loadtest/load/webrtc.ts")).provideWebRtc("ws://127.0.0.1");
      redis = spawn("redis-server", ["--bind", "127.0.0.1", "--save", ""], { stdio: "ignore" });
      // Without Redis the processes are apart, and each still has its own port.
      const shared = await once(redis, "spawn").then(Boolean, () => false);
      if (shared) process.env.REDIS_URL = "redis://127.0.0.1:6379";
      servers = await Promise.all(
        PORTS.map((port) => {
          process.env.PUBLIC_ADDRESS = `127.0.0.1:${port}`;
          return serve(["cli/main.ts", "serve", "fire", "--public", "--datagrams", "--port", String(port)]);
        }),
      );
    });
    afterEach(async () => {
      dropPackets(0);
      for (const socket of sockets.splice(0)) socket.close();
      await Promise.all(rooms.splice(0).map((room) => room.leave()));
    });
    after(() => Promise.all([...servers.map((server) => server.stop()), redis.kill("SIGKILL")]));

    async function join(how) {
      const room = await how(new Client(`ws://127.0.0.1:${PORTS[rooms.length % 2]}`));
      room.onMessage("*", () => {});
      rooms.push(room);
      return Object.assign(room, { port: Number(new URL(room.connection.url).port) });
    }

    async function listener() {
      const socket = Object.assign(createSocket("udp4"), { heard: [] });
      sockets.push(socket.on("message", (message) => socket.heard.push(message)));
      await once(socket.bind(0, "127.0.0.1"), "listening");
      return socket;
    }

    it("says once that its UDP port is taken, plays on the socket, and moves when the port is free", async () => {
      const squatters = PORTS.map((port) => createSocket("udp4").bind(port, "127.0.0.1"));
      await Promise.all(squatters.map((socket) => once(socket, "listening")));
      const first = await Session.open(await join((client) => client.create("fire")));
      const second = await Session.open(await join((client) => client.joinById(first.room.roomId)));
      let pongs = 0;
      second.room.onMessage(MESSAGE.clock, () => pongs++);
      await until(() => pongs >= 5);
      assert.deepEqual([first.path, second.path], ["websocket", "websocket"]);
      const said = servers.flatMap(({ errors }) => errors).filter((line) => line.includes("Clients stay"));
      assert.equal(said.length, 1);
      assert.match(said[0], new RegExp(`UDP port ${first.room.port} of 127.0.0.1 cannot be opened: it is in use`));
      await Promise.all(squatters.map((socket) => once(socket.close(), "close")));
      const later = await Session.open(await join((client) => client.create("fire")));
      await until(() => later.path === "datagrams");
    });

    it("serves all of a process's clients from one port, on the address where it listens", async () => {
      while (new Set(rooms.map(({ port }) => port)).size < 2) await join((client) => client.create("fire"));
      for (const { roomId } of [...rooms]) await join((client) => client.joinById(roomId));
      const sessions = await Promise.all(rooms.map((room) => Session.open(room)));
      await until(() => sessions.every(({ path }) => path === "datagrams"));
      const bound = execFileSync("ss", ["-Hunlp"], { encoding: "utf8" })
        .split("\n")
        .filter((line) => line && !line.includes(`pid=${process.pid},`));
      assert.deepEqual(
        bound.map((line) => line.split(/\s+/)[3]).sort(),
        PORTS.map((port) => `127.0.0.1:${port}`),
      );
    });

    it("answers only an address that has the session's password, and takes no harm from others", async () => {
      const honest = await Session.open(await join((client) => client.create("fire")));
      const room = await join((client) => client.joinById(honest.room.roomId));
      const [named, stranger, holder] = [await listener(), await listener(), await listener()];
      const candidate = `candidate:1 1 UDP 2130706431 127.0.0.1 ${named.address().port} typ host`;
      const naming = { candidates: [candidate], addresses: ["127.0.0.1"], port: named.address().port };
      room.send(MESSAGE.channel, { attempt: 1, ...naming, webrtc: { ...webrtc, ...naming, sdp: `a=${candidate}` } });
      const answer: any = await new Promise((resolve) => room.onMessage(MESSAGE.channel, resolve));
      assert.deepEqual([answer.addresses, answer.port], [["127.0.0.1"], room.port]);
      const username = `${answer.ufrag}:${webrtc.ufrag}`;
      const bad = [check(username, "w".repeat(22)), check("none:none", answer.pwd), check("", ""), Buffer.alloc(0)];
      for (let i = 0; i < 100; i++) bad.push(randomBytes(1 + 14 * i), check(username, "w").subarray(0, i));
      for (const datagram of bad) await new Promise((sent) => stranger.send(datagram, room.port, "127.0.0.1", sent));
      await until(() => (holder.send(check(username, answer.pwd), room.port, "127.0.0.1"), holder.heard.length > 0));
      // A check of any candidate that the server had taken would have gone by the time of three more pongs.
      let pongs = 0;
      honest.room.onMessage(MESSAGE.clock, () => honest.path === "datagrams" && pongs++);
      await until(() => pongs >= 3);
      assert.deepEqual([named.heard, stranger.heard], [[], []]);
    });

    it("plays on the socket where UDP is blocked from the start, and moves when it is not", async () => {
      dropPackets(1, "udp");
      const session = await Session.open(await join((client) => client.create("fire")));
      let pongs = 0;
      session.room.onMessage(MESSAGE.clock, () => pongs++);
      await until(() => pongs >= 5);
      assert.equal(session.path, "websocket");
      dropPackets(0);
      await until(() => session.path === "datagrams");
    });
  }),
);

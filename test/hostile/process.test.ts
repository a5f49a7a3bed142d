import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { CloseCode, Protocol } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { WebSocket } from "ws";
import { Random } from "../../core/random.ts";
import { GAME_NAMES } from "../../rooms/index.ts";
import { drive, loadKit } from "../../loadtest/index.ts";
import { ADDRESS_OPTION } from "../../gamekit/room/capacity.ts";
import { OVER_LIMIT } from "../../plugins/guard/plugin.ts";
import { packPing } from "../../schema/clock.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { readRecording } from "../../study/index.ts";
import { start } from "../load/support.ts";
import { bomb, frameOf, offence } from "./offences.ts";

/** As a proxy on the same machine reports one. */
const ANOTHER_VISITOR = { "x-forwarded-for": "192.0.2.1" };
const NO_STATE = { shared: { bodies: new Map(), contests: new Map() } };

async function until(done) {
  while (!(await done())) await sleep(50);
}

/** A raw client states its protocol with this, as `Session` does. */
const PING = frameOf(MESSAGE.clock, Buffer.from(packPing([1])), Protocol.ROOM_DATA_BYTES);

describe("a server on a bad day, with a healthy room playing", function () {
  this.timeout(180_000);
  const data = mkdtempSync(join(tmpdir(), "lagroom-hostile-"));
  const racers = [];
  const results = new Map();
  let server, url, ended, firstMb;

  const census = async () => (await fetch(`${url}census`)).json();
  const usedMb = async () => (await fetch(`${url}memory`)).json();
  const post = (path, options = {}, headers = {}) =>
    fetch(`${url}matchmake/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(options),
    }).then((response) => response.json());

  /** A request that `fetch` would not send. It is written whole, so that a refusal cannot cut it short. */
  const send = (path, headers, body) =>
    new Promise((resolve, reject) =>
      request(url, { path, method: "POST", headers: { "content-type": "text/plain", ...headers }, agent: false })
        .on("response", (response) => resolve(text(response).then((said) => `${response.statusCode} ${said}`)))
        .on("error", reject)
        .end(body),
    );

  /** A bare socket, which does only what a test tells it to. */
  function dial({ processId, roomId, sessionId }) {
    const socket = new WebSocket(`${url.replace("http", "ws")}${processId}/${roomId}?sessionId=${sessionId}`);
    socket.heard = [];
    socket.on("message", (frame) => socket.heard.push(frame)).on("error", () => {});
    socket.closed = new Promise((resolve) => socket.on("close", (code, reason) => resolve([code, String(reason)])));
    return socket;
  }

  async function enter(path, options = {}, headers = {}) {
    const seat = await post(path, options, headers);
    assert.equal(seat.error, undefined);
    const socket = Object.assign(dial(seat), { roomId: seat.roomId });
    await once(socket, "message");
    socket.send(Buffer.from([Protocol.JOIN_ROOM]));
    await once(socket, "message");
    return socket;
  }

  async function closeAll(sockets) {
    for (const socket of sockets) socket.close(CloseCode.CONSENTED);
    await until(async () => (await census()).rooms.length === 0);
  }

  before(async () => {
    const script = new URL("server.ts", import.meta.url).pathname;
    server = start(process.execPath, ["--import=tsx", "--expose-gc", script, data]);
    server.ended.then((outcome) => (ended = outcome));
    server.child.stdout.on("data", (line) => (url ??= /http:\S+/.exec(line)?.[0]));
    const kit = await loadKit("race");
    await server.printed(/Listening at/);
    for (const seat of [1, 2]) {
      const racer = await kit.open(await new Client(url).joinOrCreate("healthy"));
      drive(racer, kit.bot(new Random(seat)), {
        onFrame: ({ trial, result }) => result && results.set(trial, result.completed),
      });
      racers.push(racer);
    }
    firstMb = await usedMb();
  });
  afterEach(function () {
    if (!this.currentTest.title.includes("SIGTERM")) assert.equal(ended, undefined, ended?.stderr.slice(-2000));
  });
  after(async () => {
    await Promise.all(racers.map((racer) => racer.leave()));
    server.child.kill("SIGKILL");
    await server.ended;
    rmSync(data, { recursive: true });
  });

  it("answers bad frames in every game with refusals", async () => {
    const random = new Random("frames");
    for (const game of GAME_NAMES) {
      const socket = await enter(`create/${game}`);
      socket.send(PING);
      socket.send(bomb());
      for (let i = 0; i < 600; i++) socket.send(offence(random, NO_STATE, 100));
      socket.send(Buffer.from([Protocol.LEAVE_ROOM]));
      assert.equal((await socket.closed)[0], CloseCode.CONSENTED, game);
      assert.ok(
        socket.heard.some((frame) => frame.includes(MESSAGE.refused)),
        game,
      );
    }
  });

  it("outlives a long unknown type in a room that has only our plugins", async () => {
    const socket = await enter("create/plain");
    socket.send(frameOf("é".repeat(400), 1));
    assert.match((await socket.closed)[1], /^room onMessage for "é+/);
  });

  for (const [name, frame, perS] of [
    ["5000 messages a second", PING, 5000],
    ["800 KB a second", frameOf(MESSAGE.samples, Buffer.alloc(4000, 0xff), Protocol.ROOM_DATA_BYTES), 200],
  ])
    it(`disconnects a client that sends ${name}, and not its neighbour`, async () => {
      const socket = await enter("create/fire");
      const neighbour = await enter(`joinById/${socket.roomId}`);
      const fromMs = performance.now();
      for (let sent = 0; sent < 10 * perS && socket.readyState === WebSocket.OPEN; await sleep(50))
        for (; sent < ((performance.now() - fromMs) * perS) / 1000; sent++) socket.send(frame);
      assert.deepEqual(await socket.closed, [OVER_LIMIT, "Over 400 messages or 100000 bytes a second."]);
      assert.equal(neighbour.readyState, WebSocket.OPEN);
      neighbour.close(CloseCode.CONSENTED);
    });

  it("closes a client that does not read, and leaves it the reason", async () => {
    const socket = await enter("create/plain");
    socket.pause();
    socket.send(frameOf("shout", 1));
    // It cannot hear pings, and must not be closed for that first.
    await until(async () => (socket.pong(), !(await census()).rooms.includes(socket.roomId)));
    socket.resume();
    assert.deepEqual(await socket.closed, [OVER_LIMIT, "Over 1 MB was left unread for 10 s."]);
  });

  it("sends 32 MB at once to a client that reads", async () => {
    const socket = await enter("create/plain");
    socket.send(frameOf("shout", 1));
    const noises = () => socket.heard.filter((frame) => frame.length > 8000).length;
    await until(() => noises() === 4000 || socket.readyState !== WebSocket.OPEN);
    assert.deepEqual([noises(), socket.readyState], [4000, WebSocket.OPEN]);
    socket.close(CloseCode.CONSENTED);
  });

  it("frees the seat of a client that vanishes at any step of joining", async () => {
    const host = await enter("create/fire");
    const halfSent = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
    const head =
      "POST /matchmake/create/fire HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 99";
    halfSent.write(`${head}\r\n\r\n{"na`, () => halfSent.destroy());
    const steps = [
      (socket) => once(socket, "open"),
      (socket) => once(socket, "message"),
      (socket) => once(socket, "message").then(() => socket.send(frameOf(MESSAGE.ready, true))),
    ];
    for (const step of steps) {
      const socket = dial(await post(`joinById/${host.roomId}`, { seat: 2 }));
      await step(socket);
      socket.terminate();
      await census();
    }
    const [second, third] = [await enter(`joinById/${host.roomId}`), await enter(`joinById/${host.roomId}`)];
    for (const socket of [host, second, third]) socket.close(CloseCode.CONSENTED);
  });

  it("refuses conditions, oversized options and malformed requests", async () => {
    assert.match((await post("create/fire", { preset: "fire-5" })).error, /does not let players choose "preset"/);
    assert.match((await post("create/fire", { bots: 1e308 })).error, /bots is 1e\+308/);
    assert.match((await post("create/fire", { name: "x".repeat(20_000) })).error, /at most 16384 bytes/);
    await assert.rejects(new Client(url).create("fire", { seat: 9 }), /There is no seat 9/);
    const create = (headers, body = "{}") => send("/matchmake/create/fire", headers, body);
    assert.match(await create({ "transfer-encoding": "chunked" }, `{"a":"${"x".repeat(50_000)}"}`), /^413/);
    assert.match(await create({}, '{"name":'), /^400 .*not JSON/);
    assert.match(await create({ "x-forwarded-proto": "no scheme" }), /^400 .*malformed/);
    assert.match(await create({ host: "no such host" }), /^400 .*malformed/);
    assert.ok((await fetch(`${url}__healthcheck`, { headers: { "x-forwarded-proto": "https, http" } })).ok);
    const origin = "https://game.example";
    const refused = await fetch(`${url}matchmake/create/fire`, { method: "POST", headers: { origin }, body: "{" });
    assert.deepEqual([refused.status, refused.headers.get("access-control-allow-origin")], [400, origin]);
    const upgrade = { connection: "upgrade", upgrade: "websocket" };
    await assert.rejects(send("*%", upgrade), /socket hang up/);
    await census();
  });

  it("leaves the host's routes alone, and lets its rooms have larger options", async () => {
    const headers = { host: "no such host", "x-forwarded-proto": "https, http" };
    assert.equal(await send("/matchmakers", headers, "x".repeat(2e6)), '200 ["https, http",2000000]');
    (await enter("create/plain", { map: "x".repeat(500_000) })).close(CloseCode.CONSENTED);
    assert.match((await post("create/plain", { map: "x".repeat(2e6) })).error, /at most 1048576 bytes/);
  });

  it("gives the console's data and commands to nobody without its token", async () => {
    for (const authorization of [undefined, "Bearer ", `Bearer ${"x".repeat(5000)}`])
      for (const path of ["overview", "command", "trials", "data.zip", "recordings/..%2Fconsole-token"]) {
        const method = path === "command" ? "POST" : "GET";
        const response = await fetch(`${url}console/api/${path}`, {
          method,
          headers: authorization && { authorization },
        });
        assert.deepEqual(
          [response.status, await response.json()],
          [401, { error: "That is not the console's token." }],
        );
      }
  });

  for (const place of ["handler", "promise", "timer", "tick"])
    it(`ends only the room that has an error in a ${place}`, async () => {
      const socket = await enter("create/faulty");
      socket.send(frameOf(place, 1));
      assert.equal((await socket.closed)[0], CloseCode.WITH_ERROR);
    });

  it("has let the healthy room finish, and kept no memory of the rest", async () => {
    const trial = racers[0].state.trial || 1;
    await until(() => results.has(trial));
    assert.ok([...results.values()].every(Boolean));
    await Promise.all(racers.splice(0).map((racer) => racer.leave()));
    const memoryMb = await usedMb();
    assert.ok(memoryMb < firstMb + 40, `${firstMb} MB grew to ${memoryMb} MB.`);
  });

  it("opens 500 rooms for one address, bounds their bots, and keeps some for others", async () => {
    const sockets = [];
    for (let i = 0; i < 500; i += 50)
      sockets.push(
        ...(await Promise.all(Array.from({ length: 50 }, () => enter(i < 400 ? "create/fire" : "create/demo_fire")))),
      );
    await until(async () => (await census()).bots >= 30);
    const [{ rooms, bots }, memoryMb] = [await census(), await usedMb()];
    // A room's two bots are admitted together, while its address is under 30.
    assert.ok(rooms.length >= 500 && bots <= 31, `${rooms.length} rooms and ${bots} bots`);
    assert.ok(memoryMb < 400, `${memoryMb} MB`);
    sockets.push(await enter("create/demo_fire", {}, ANOTHER_VISITOR));
    await until(async () => (await census()).bots >= 32);
    await closeAll(sockets.reverse());
  });

  it("lets others in while one address creates rooms without end", async () => {
    const sockets = [];
    for (let i = 0; i < 6; i++) sockets.push(await enter("create/small_fire"));
    for (const options of [{}, { [ADDRESS_OPTION]: "forged" }, null])
      assert.match((await post("create/small_fire", options)).error, /Your address has 6 rooms/);
    for (let i = 0; i < 20; i++) {
      const socket = connect(Number(new URL(url).port), "127.0.0.1");
      await once(socket, "connect");
      socket.write("POST /matchmake/create/small_fire HTTP/1.1\r\nHost: server\r\nContent-Length: 2\r\n\r\n{}");
      await once(socket.resetAndDestroy(), "close");
    }
    for (let i = 0; i < 2; i++) sockets.push(await enter("create/small_fire", {}, ANOTHER_VISITOR));
    assert.match((await post("create/small_fire", {}, ANOTHER_VISITOR)).error, /full: it has 8 rooms/);
    await closeAll(sockets);
    await closeAll([await enter("create/small_fire")]);
  });

  it("on SIGTERM tells players at once, however slow their links, and seals its recordings", async () => {
    const first = await enter("create/recorded");
    const slow = await enter(`joinById/${first.roomId}`);
    first.send(frameOf("start", 1));
    const recordings = () => readdirSync(data).filter((name) => name.endsWith(".mcap"));
    await until(() => recordings().length === 1);
    server.child.kill("SIGTERM");
    for (const { closed } of [first, slow]) assert.equal((await closed)[0], CloseCode.SERVER_SHUTDOWN);
    const { code, stdout, stderr } = await server.ended;
    assert.equal(code, 0);
    assert.doesNotMatch(stdout + stderr, /LagroomError/, "A refusal was logged as a fault.");
    assert.ok((await readRecording(join(data, recordings()[0]))).sealed);
  });
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { provideWebSocket } from "../../../core/websocket.ts";
import { freePort } from "../../load/support.ts";
import { consoleAt, launch, scratch, spawnNode, until } from "./support.ts";

describe("the console in someone else's deployment", function () {
  this.timeout(240_000);
  if (spawnSync("redis-server", ["--version"]).error)
    return void it("NOT RUN, as redis-server is not installed: a console across two processes");

  const processes = [];
  after(() => Promise.all(processes.map((process) => process.kill())));

  it("shows and changes a link in a room of their own, from another process", async () => {
    await provideWebSocket();
    const [DATA, redisPort] = [scratch(), await freePort()];
    processes.push(launch("redis-server", ["--bind", "127.0.0.1", "--port", String(redisPort), "--save", ""]));
    await processes[0].printed(/Ready to accept/);
    const serve = async () => {
      const PORT = await freePort();
      const env = { DATA, PORT, REDIS_URL: `redis://127.0.0.1:${redisPort}`, PUBLIC_ADDRESS: `127.0.0.1:${PORT}` };
      const server = spawnNode(["test/study/run/deployment.ts"], env);
      processes.push(server);
      await server.printed(/listening/);
      await server.printed(
        new RegExp(`console is at http://localhost:${PORT}/admin/lag/, and its token in .*console-token`),
      );
      return env.PUBLIC_ADDRESS;
    };
    const hosts = await Promise.all([serve(), serve()]);
    const file = join(DATA, "console-token");
    assert.equal(statSync(file).mode & 0o077, 0);

    const room = await new Client(`ws://${hosts[0]}`).create("chat");
    const { roomId, sessionId } = room;
    const other = hosts.find((host) => !room.connection.url!.includes(host));
    const askOnce = consoleAt(`http://${other}/admin/lag/`, readFileSync(file, "utf8").trim().split("\n")[0]);
    // The console gives another process only a few seconds, which a busy machine can miss.
    const ask = (path, body?) =>
      until(() =>
        askOnce(path, body).catch((error) => (/does not answer/.test(error.message) ? false : Promise.reject(error))),
      );
    await assert.rejects(ask("command", { type: "link", roomId, sessionId, link: "fire-9" }), /Unknown preset/);
    await assert.rejects(ask("command", { type: "link", roomId, sessionId: "x", link: 5 }), /No client/);
    await assert.rejects(ask("command", { type: "pause", group: "g001" }), /No study/);
    await ask("command", { type: "link", roomId, sessionId, link: { up: { delayMs: 120 } } });
    assert.ok((await new Promise<number>((resolve) => room.ping(resolve))) >= 115);
    const [shown] = await until(async () => ((rooms) => rooms.length > 0 && rooms)((await ask("overview")).rooms));
    const { profile, stats } = shown.clients[0].link;
    assert.deepEqual(
      [shown.roomId, JSON.parse(profile), stats.up.meanDelayMs >= 120],
      [roomId, { up: { delayMs: 120 } }, true],
    );
    await room.leave();
  });
});

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createPrivateKey, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { request } from "node:https";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer, json } from "node:stream/consumers";
import { promisify } from "node:util";
import { WebSocket } from "ws";
import { keptCertificate, readCertificate } from "../../cli/certificate.ts";
import { hostsFor } from "../../cli/listen.ts";
import { serve } from "../browser/support/server.ts";

describe("lagroom serve", function () {
  this.timeout(120_000);
  const data = mkdtempSync(join(tmpdir(), "lagroom-"));
  after(() => rmSync(data, { recursive: true }));

  it("with --lan serves https and wss on one port, under a certificate that it keeps", async () => {
    const server = await serve(["cli/main.ts", "serve", "--lan", "--host", "127.0.0.1", "--port", "0", "--data", data]);
    try {
      const ca = readFileSync(join(data, "tls/cert.pem"), "utf8");
      const headers = { "content-type": "application/json" };
      const [response] = await once(
        request(`${server.url}matchmake/create/fire`, { method: "POST", ca, headers }).end(`{"bots":false}`),
        "response",
      );
      const { processId, roomId, sessionId } = (await json(response)) as any;
      const socket = new WebSocket(
        `${server.url.replace("https", "wss")}${processId}/${roomId}?sessionId=${sessionId}`,
        { ca },
      );
      await once(socket, "message");
      socket.terminate();
      const [offer] = await once(request(`${server.url}lagroom.crt`, { ca }).end(), "response");
      const authority = new X509Certificate(await buffer(offer));
      assert.deepEqual([authority.ca, new X509Certificate(ca).verify(authority.publicKey)], [true, true]);
      assert.ok(!authority.checkPrivateKey(createPrivateKey(readFileSync(join(data, "tls/key.pem")))));
      assert.ok(server.output.filter((line) => /^[ █▀▄]+$/.test(line)).length > 10, "it prints a QR code");
      assert.equal((await keptCertificate(data, ["127.0.0.1"])).cert, ca);
      assert.equal(statSync(join(data, "tls/key.pem")).mode & 0o077, 0);
    } finally {
      await server.stop();
    }
  });

  it("with --public, as the deployment guide starts it, has no bots and no choice of links", async () => {
    const starts = readFileSync("docs/deployment.md", "utf8").match(/^(\w+=\S+ )*npx lagroom serve.*/gm);
    assert.ok(starts.every((line) => line.includes("--public")));
    const server = await serve(["cli/main.ts", "serve", "--public", "--port", "0", "--data", data]);
    try {
      const { games } = await (await fetch(`${server.url}config.json`)).json();
      assert.deepEqual(games.fire, { room: "fire", bots: false, presets: [] });
      const request = { method: "POST", headers: { "content-type": "application/json" }, body: `{"preset":"2g"}` };
      const { error } = await (await fetch(`${server.url}matchmake/create/fire`, request)).json();
      assert.match(error, /does not let players choose/);
    } finally {
      await server.stop();
    }
  });

  it("takes the user's own certificate, and refuses one with the wrong key", async () => {
    const [own] = await Promise.all(["own", "other"].map((name) => keptCertificate(join(data, name), ["localhost"])));
    const file = (name: string, part: string) => join(data, name, `tls/${part}.pem`);
    assert.deepEqual(await readCertificate(file("own", "cert"), file("own", "key")), own);
    await assert.rejects(
      readCertificate(file("own", "cert"), file("other", "key")),
      /must be a certificate and its private key/,
    );
  });

  it("says that a port is in use, and ends", async () => {
    const taken = createServer().listen(0, "127.0.0.1");
    await once(taken, "listening");
    const port = String((taken.address() as AddressInfo).port);
    const run = promisify(execFile)(process.execPath, ["--import=tsx", "cli/main.ts", "serve", "--port", port]);
    await assert
      .rejects(run, { code: 1, stderr: `lagroom: Port ${port} is in use. Choose another with --port.\n` })
      .finally(() => taken.close());
  });

  it("prints the home network's address before a container bridge's", () => {
    const v4 = (address: string, internal = false) => [{ address, family: "IPv4", internal }] as any;
    const interfaces = { lo: v4("127.0.0.1", true), docker0: v4("172.17.0.1"), wlan0: v4("192.168.1.20") };
    assert.deepEqual(hostsFor("0.0.0.0", interfaces), ["192.168.1.20", "172.17.0.1"]);
  });
});

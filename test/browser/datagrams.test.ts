import assert from "node:assert/strict";
import { dropPackets } from "../../bench/datagrams/namespace.ts";
import { inNamespace } from "../support/isolated.ts";
import { chromePath, describeInBrowser, launch, serve, until, visit } from "./support/index.ts";

const TITLE = "the datagram channel in a browser";

/** Runs in the page: counts what comes by each path, and the frames that are read. */
function count() {
  const { room } = (window as any).lagroom.match.client.session;
  const counts = ((window as any).counts = { datagram: 0, socket: 0, frames: 0, drops: 0 });
  room.onMessage(124, () => counts.datagram++);
  room.onMessage(123, () => counts.socket++);
  room.onMessage(120, () => counts.frames++);
  room.onDrop(() => counts.drops++);
}

function define() {
  describe(TITLE, () => {
    it("is used, left when UDP is lost, and used again when that comes back", async () => {
      const [server, browser] = await Promise.all([
        serve(["cli/main.ts", "serve", "fire", "--port", "0", "--datagrams"]),
        // Chromium ignores loopback for WebRTC, and here there is nothing else, not even for it to register an mDNS name on.
        launch(["--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns"]),
      ]);
      try {
        // The page has no permission, as a visitor's has none, so it learns no address of its own.
        const page = await visit(browser, `${server.url}?game=fire&start=play`);
        const on = (path) => page.waitForFunction(`window.lagroom?.match?.client.session.path === "${path}"`);
        /** What comes while 30 more frames are read. */
        const during = async (): Promise<any> => {
          await page.evaluate("Object.assign(counts, { datagram: 0, socket: 0, frames: 0 })");
          await page.waitForFunction("counts.frames >= 30");
          return page.evaluate("counts");
        };
        await on("datagrams");
        await page.evaluate(count);
        await page.evaluate("lagroom.match.client.ready()");
        await until(page, ({ phase }) => phase === "playing");
        assert.ok((await during()).datagram >= 20);

        dropPackets(1, "udp");
        await on("websocket");
        const blocked = await during();
        assert.ok(blocked.datagram === 0 && blocked.socket >= 30, JSON.stringify(blocked));
        await until(page, ({ players }) => players.every(({ away }) => !away));

        dropPackets(0);
        await on("datagrams");
        const back = await during();
        assert.ok(back.datagram >= 20 && back.drops === 0, JSON.stringify(back));
        assert.deepEqual(page.faults, []);
      } finally {
        await Promise.all([browser.close(), server.stop()]);
      }
    }).timeout(360_000);
  });
}

if (chromePath) inNamespace(TITLE, import.meta.url, define);
else describeInBrowser(TITLE, () => {});

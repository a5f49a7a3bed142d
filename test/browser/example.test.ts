import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Client } from "colyseus.js";
import { describeInBrowser, serve } from "./support/index.ts";

const lines = (file) => readFileSync(`examples/blocks/${file}`, "utf8").split("\n").length;

describe("the blocks example", () => {
  it("has a room under 40 lines and a page under 80", () => {
    assert.ok(lines("room.ts") < 40 && lines("page.ts") + lines("index.html") < 80);
  });
});

describeInBrowser("the blocks example's page", (open) => {
  it("knocks the stack down with the ball", async () => {
    const server = await serve(["examples/blocks/server.ts", "0"]);
    try {
      const page = await open(server.url, { viewport: { width: 480, height: 300 } });
      await page.waitForSelector("canvas");
      const watcher = await new Client(server.url).join("blocks");
      const bodies = () => [...(watcher.state?.shared?.bodies?.values() ?? [])];
      const heard = (test) =>
        new Promise<void>((resolve) => (test() ? resolve() : watcher.onStateChange(() => test() && resolve())));
      const frame = () =>
        page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))");
      // The pointer can hit the ball only once the page has drawn it.
      await heard(() => bodies().length > 0 && [...watcher.state.shared.players.values()].some(({ away }) => !away));
      await frame();
      await page.mouse.move(190, 199);
      await page.mouse.down();
      await heard(() => bodies()[0].holder === 1);
      const knocked = () => bodies().some(({ kind, z }) => kind === "block" && Math.abs(z + 1) > 0.02);
      for (let sweep = 0; sweep <= 24 || !knocked(); sweep++) {
        await page.mouse.move(240 + 8 * (sweep % 8), Math.max(110, 195 - 4 * sweep));
        await frame();
      }
      await page.mouse.up();
      await heard(() => bodies().every(({ mode }) => mode === "rest"));
      assert.ok(knocked());
      await watcher.leave();
    } finally {
      await server.stop();
    }
  });
});

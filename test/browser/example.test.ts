import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "colyseus.js";
import { describeInBrowser, PATIENCE_MS, serve } from "./support/index.ts";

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
      const repeat = async (act, done) => {
        for (const endMs = Date.now() + PATIENCE_MS; !done(); await sleep(100)) {
          assert.ok(Date.now() < endMs, `still waiting for ${done}`);
          await act();
        }
      };
      const grab = async () => (
        await page.mouse.up(),
        await page.mouse.move(190, 199),
        await sleep(200),
        await page.mouse.down(),
        await sleep(500)
      );
      await repeat(grab, () => bodies()[0]?.holder === 1);
      let sweep = 0;
      await repeat(
        () => page.mouse.move(240 + 8 * (sweep++ % 8), Math.max(110, 195 - 4 * sweep)),
        () => bodies().some(({ kind, owner }) => kind === "block" && owner === 1) && sweep > 24,
      );
      await page.mouse.up();
      await repeat(
        () => {},
        () => bodies().every(({ mode }) => mode === "rest"),
      );
      assert.ok(bodies().some(({ kind, z }) => kind === "block" && Math.abs(z + 1) > 0.02));
      await watcher.leave();
    } finally {
      await server.stop();
    }
  });
});

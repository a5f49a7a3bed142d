import assert from "node:assert/strict";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { isIsolated, spawnIsolated, whyNoNamespace } from "../../bench/datagrams/namespace.ts";

/**
 * Has the test file at `url` run again in a network namespace that has only loopback, and calls `define` there. No ICE or
 * mDNS packet of its tests can then reach a real interface, and they may have the kernel drop packets.
 */
export function inNamespace(title: string, url: string, define: () => void): void {
  if (isIsolated()) return define();
  describe(title, () => {
    it("passes in a network namespace of its own", async function () {
      const why = whyNoNamespace();
      if (why) {
        process.once("exit", () => console.warn(`The tests of "${title}" DID NOT RUN, because ${why}`));
        this.skip();
      }
      const mocha = fileURLToPath(import.meta.resolve("mocha/bin/mocha.js"));
      const child = spawnIsolated([mocha, fileURLToPath(url)], ["ignore", "pipe", "inherit"]);
      const [output, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
      assert.ok(code === 0 && / [1-9]\d* passing/.test(output), output);
    }).timeout(400_000);
  });
}

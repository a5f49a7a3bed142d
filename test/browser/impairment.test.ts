import assert from "node:assert/strict";
import { build } from "vite";
import { describeInBrowser, until } from "./support/index.ts";

describeInBrowser("impairment in a browser", (open) => {
  it("bundles without Node or a server, and delays a joined room", async () => {
    const lib = { entry: "impairment/browser.ts", name: "impairment", formats: ["iife" as const] };
    const [{ output }]: any = await build({ configFile: false, logLevel: "silent", build: { lib, write: false } });
    assert.deepEqual(
      output[0].moduleIds.filter((id) => /@colyseus|browser-external/.test(id)),
      [],
    );
    const page = await open("?game=race&start=play&seats=1");
    await until(page, ({ seat }) => seat === 1);
    await page.evaluate(`${output[0].code}; globalThis.impairment = impairment`);
    const [roundTripMs, { up, down }]: any = await page.evaluate(`(async () => {
      const { room } = lagroom.match.client.session;
      const link = impairment.impairRoom(room, { delayMs: 200 });
      return [await new Promise((resolve) => room.ping(resolve)), link.stats()];
    })()`);
    assert.ok(roundTripMs >= 399 && up.meanDelayMs >= 200 && down.meanDelayMs >= 200, `${roundTripMs} ms`);
  });
});

// test/package/init.check.ts has a headset and a mouse throw to each other on this page, from the tarball.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { watchScene } from "../package/players.ts";
import { describeInBrowser, firstViewBytes, serve } from "./support/index.ts";

describeInBrowser("the page of lagroom init", (open) => {
  let server, scratch;
  before(async () => {
    scratch = mkdtempSync(join(tmpdir(), "lagroom-template-"));
    server = await serve(["test/browser/support/template.ts", scratch]);
  });
  after(async () => {
    await server?.stop();
    rmSync(scratch, { recursive: true });
  });
  const options = { viewport: { width: 320, height: 240 }, before: (page) => page.addInitScript(watchScene, false) };
  const loadsRapier = async (page) => (await firstViewBytes(page)).files.some((file) => /rapier/.test(file));

  it("is the one in the guide", () => {
    assert.ok(readFileSync("docs/three.md", "utf8").includes(readFileSync("template/page/main.ts", "utf8")));
  });

  it("says why VR did not start, and enters it at the second try", async () => {
    const page = await open(server.url, { ...options, headset: "vive" });
    await page.getByRole("button", { name: "Enter VR" }).click();
    await page.getByRole("button", { name: /the last try failed: \w/ }).click();
    await page.getByRole("button", { name: "Leave VR" }).waitFor();
  });

  it("lets a mouse pick up the ball, which a watcher sees without loading Rapier", async () => {
    const mouse = await open(server.url, options);
    await mouse.waitForFunction("drawn('ball')[0]");
    const watcher = await open(`${server.url}?watch`, options);
    await watcher.waitForFunction("drawn('ball')[0]?.position.y < 0.75");
    const { x, y } = await mouse.evaluate<{ x: number; y: number }>(
      `(({ x, y }) => ({ x, y }))(drawn("ball")[0].position.clone().project(drawn("").find((it) => it.isCamera)))`,
    );
    await mouse.mouse.move(160 * (1 + x), 120 * (1 - y));
    await mouse.mouse.down();
    await mouse.getByText("Hold Space to aim a throw").waitFor();
    await watcher.waitForFunction("drawn('ball')[0].position.y > 0.9");
    assert.deepEqual([await loadsRapier(mouse), await loadsRapier(watcher)], [true, false]);
  });
});

// Installs examples/react with the tarball in place of the checkout, and plays it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { install } from "../../bench/package/project.ts";
import { launch } from "../browser/support/browser.ts";
import { observe, openPage, takeBall } from "./players.ts";
import { packed, run, serving, write } from "./project.ts";

describe("the React example", function () {
  this.timeout(300_000);
  let folder;

  before(async () => {
    const { scratch, repository, tarball } = await packed();
    folder = join(scratch, "react");
    await run(scratch, "cp", "-r", join(repository, "examples/react"), folder);
    write(folder, "package.json", readFileSync(join(folder, "package.json"), "utf8").replace("../..", tarball.path));
    await install(folder);
  });

  it("type-checks", () => run(folder, "npm", "run", "typecheck"));

  it("takes one seat under Strict Mode, grabs in VR, and leaves nothing behind", async () => {
    const play = async (url) => {
      const page = await openPage(browser, url, true);
      await page.getByText("You are in seat 1.").waitFor();
      const { room, until } = await observe(url, "table");
      await until(({ players }) => players.size === 2);

      await page.getByText("Leave").click();
      await until(({ players }) => players.size === 1);
      await page.locator(".lagroom-overlay").waitFor({ state: "detached" });

      // Each Playspace adds an overlay, so two of them show that Strict Mode has mounted twice.
      await page.evaluate(`window.overlays = 0; new MutationObserver((changes) => {
        overlays += changes.filter(({ addedNodes }) => addedNodes[0]?.className === "lagroom-overlay").length;
      }).observe(document.body, { childList: true })`);
      const sockets = [];
      page.on("websocket", (socket) => sockets.push(socket));
      // Strict Mode mounts a part of the canvas twice only if it comes after the canvas's first render, so the join waits.
      // The first canvas's light may linger, so it is the second that is waited for.
      await page.evaluate("window.firstLights = drawn('').filter((object) => object.isHemisphereLight); 0");
      await page.route("**/matchmake/**", async (route) => {
        await page.waitForFunction(
          "drawn('').some((object) => object.isHemisphereLight && !firstLights.includes(object))",
        );
        await route.continue();
      });
      await page.getByText("Join").click();
      await page.waitForFunction("overlays > 0 && drawn('ball').length > 0");
      assert.equal(await page.evaluate("overlays"), 2);
      assert.equal(await page.locator(".lagroom-overlay").count(), 1);
      assert.equal(await page.evaluate("drawn('ball').length"), 1);

      await page.getByText("Enter VR").click();
      await page.waitForFunction("renderer.xr.isPresenting");
      await page.evaluate("device.position.set(0, 1.4, -1.5)");
      await page.evaluate(takeBall, 1);
      await until(({ bodies }) => bodies.get("ball").holder === 1);
      assert.deepEqual([sockets.length, room.state.shared.players.size, page.faults], [1, 2, []]);
      await room.leave();
    };
    const browser = await launch();
    // A Vite build in an earlier check sets NODE_ENV to production in this process, under which nothing mounts twice.
    const options = { cwd: folder, env: { NODE_ENV: "development" } };
    await serving(["--import=tsx", "server.ts", "--port", "0"], play, options).finally(() => browser.close());
  });
});

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { MockService } from "../../bench/force/service.ts";
import { length, vec } from "../../schema/vector.ts";
import { describeInBrowser, press, until, viewOf } from "./support/index.ts";

describeInBrowser("force feedback in the page", (open) => {
  it("is turned on by the person, and ends the force while the page's thread is stuck", async () => {
    const service = new MockService("3.1");
    const { port, connections, close } = await service.listen();
    const pushing = async () => {
      while (service.force.x < 0.5) await pause(5);
    };
    try {
      const page = await open(`?game=threshold&start=play&forcePort=${port}`, { alsoAt: `localhost:${port}` });
      await press(page, "Force: off");
      assert.equal(connections(), 0);
      await press(page, "Turn on");
      await page.getByRole("button", { name: "Force: on" }).waitFor();
      // The hand goes out to the cube's right, down, and against it.
      for (const [goal, there] of [
        [vec(0.06, 0, 0), () => service.at.x > 0.05],
        [vec(0.06, -0.08, 0), () => service.at.y < -0.07],
      ] as const)
        for (service.goal = goal; !there();) await pause(5);
      service.goal = vec(-0.03, -0.08, 0);
      await until(page, (view) => view.forceDevice?.force.x > 0.5);
      assert.equal((await viewOf(page)).forceDevice.name, "Inverse3");

      // The page says over HTTP that it is stuck, and stays so until the mock has had a zero.
      let ended;
      await page.route("**/stuck", async (route) => {
        const from = service.commands.length;
        while (length(service.force) > 0 || service.commands.length < from + 20) await pause(5);
        ended = true;
        await route.fulfill();
      });
      const forceN = await page.evaluate(
        () =>
          new Promise<number>((resolve) => {
            const stop = (window as any).lagroom.match.events.on("view", ({ forceDevice }) => {
              if (forceDevice.force.x < 0.5) return;
              stop();
              const request = new XMLHttpRequest();
              request.open("GET", "stuck", false);
              request.send();
              resolve(forceDevice.force.x);
            });
          }),
      );
      assert.ok(ended && forceN >= 0.5);

      await pushing();
      await page.keyboard.press("Escape");
      await page.getByRole("button", { name: "Force: off" }).waitFor();
      while (length(service.force) > 0) await pause(5);

      service.status.calibrated = false;
      await press(page, "Force: off");
      await press(page, "Turn on");
      await page.getByText("The Inverse3 is not calibrated").waitFor();
      await page.getByRole("button", { name: "Force: failed" }).waitFor();
    } finally {
      close();
    }
  });
});

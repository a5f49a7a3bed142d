import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { vec } from "../../schema/vector.ts";
import { readStudy } from "../../study/index.ts";
import { planFile, scratch } from "../study/run/support.ts";
import { describeInBrowser, press, serve, until } from "./support/index.ts";
import { act, enterAs } from "./support/profiles.ts";

const step = (page: Page, name: string) => page.waitForFunction(`lagroom.panels.top.text?.[0].endsWith(": ${name}")`);

/** Sockets fail before they open, and with no reason, until the certificate is trusted. */
const UNTRUSTING = `window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (!localStorage.trusted) this.close();
  }
}`;

async function wave(page: Page) {
  await step(page, "Tracking");
  await page.evaluate(`(async () => {
    for (let i = 0; lagroom.panels.top.text[0].endsWith("Tracking"); i++) {
      for (const hand of ["left", "right"]) person.inputs[hand].position.y += i % 2 ? 0.08 : -0.08;
      await person.frames(1);
    }
  })()`);
}

describeInBrowser("the check of a device", (open) => {
  it("walks a Vive's wearer through every step, to a result that can be copied", async () => {
    const page = await open("", { headset: "vive", permissions: ["clipboard-read", "clipboard-write"] });
    await page.goto(`${await page.getByRole("link", { name: "Check this device" }).getAttribute("href")}&draw=off`);
    await page.getByText("In two minutes").waitFor();
    await enterAs(page, "vive");
    await wave(page);
    await act(page, "press", "Yes");
    await act(page, "set", "right", "grip", true);
    await step(page, "Throw");
    await act(page, "throw");
    await step(page, "Flight");
    await act(page, "press", "Yes");
    await act(page, "push", 0, 1);
    await act(page, "push", 0, 0);
    await page.waitForFunction("pulses.length >= 2");
    for (const [name, answer] of Object.entries({ Vibration: "Yes", Sound: "No", Reading: "Yes" })) {
      await step(page, name);
      await act(page, "press", answer);
    }
    void act(page, "press", "Exit VR to copy it").catch(() => undefined);
    await press(page, "Copy the result");
    await page.getByText("Copied.").waitFor();
    const { steps, profiles, gaps, throwMps, clockOffsetMs } = JSON.parse(
      await page.evaluate("navigator.clipboard.readText()"),
    );
    const failed = Object.keys(steps).filter((name) => steps[name] !== "passed");
    assert.deepEqual([Object.keys(steps).length, failed, profiles, gaps], [10, ["sound"], ["htc-vive"], 2]);
    assert.ok(throwMps > 1.5 && Math.abs(clockOffsetMs + 2000) < 100);
  });

  it("runs in short before a study's first trial, and leads an Apple device to trust the server", async () => {
    const dir = scratch();
    const plan = planFile({ seats: 1, conditions: [{ preset: "clean" }] });
    const server = await serve([
      "cli/main.ts",
      "study",
      plan,
      "--data",
      dir,
      "--lan",
      "--host",
      "127.0.0.1",
      "--port",
      "0",
    ]);
    try {
      const desk = await open(server.url, { ignoreHTTPSErrors: true });
      const link = await desk
        .getByRole("row", { name: /g001-p1/ })
        .getByRole("link")
        .getAttribute("href");
      await desk.close();
      const page = await open(link!, {
        ...{ headset: "vision-pro", ignoreHTTPSErrors: true },
        before: (page) => page.addInitScript(UNTRUSTING),
      });
      await page.getByText("Before the first trial").waitFor();
      await enterAs(page, "vision-pro");
      await act(page, "aim", "right", vec(5, 1, -5));
      await act(page, "set", "right", "grip", true);
      await wave(page);
      await step(page, "Throw");
      await act(page, "throw");

      await page.getByRole("link", { name: "Download this server's certificate" }).waitFor();
      await page.waitForFunction("!lagroom.headset.active");
      const checks = () => readStudy(dir).groups[0].entries.flatMap((it) => (it.type === "device" ? it.check : []));
      assert.deepEqual(
        checks().map(({ headset, input, steps }) => [headset, input, Object.values(steps)]),
        [[true, "pinch", Array(4).fill("passed")]],
      );
      await page.evaluate("localStorage.trusted = true");
      await press(page, "Try again");
      await page.getByText("Before the first trial").waitFor();
      await enterAs(page, "vision-pro");
      await until(page, (view) => view.seat === 1);
      assert.equal(checks().length, 1);
    } finally {
      await server.stop();
    }
  });
});

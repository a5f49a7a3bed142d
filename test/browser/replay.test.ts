import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import express from "express";
import { lagroomConsole } from "../../study/server/console/router.ts";
import { readRecording, readStudy } from "../../study/index.ts";
import { pilot, planOf } from "../study/run/support.ts";
import { describeInBrowser, press } from "./support/index.ts";

const TOKEN = "a-token-for-this-test";

describeInBrowser("the replay", (open) => {
  it("shows what each player saw at any moment, from a file or, with the token, from the console", async () => {
    const data = await pilot(planOf({ game: "fire", netcode: "reference", conditions: [{ preset: "fire-3" }] }));
    const [trial] = readStudy(data).trials;
    const recording = await readRecording<any>(join(data, trial.recording));
    const server = express()
      .use("/lab", lagroomConsole({ data, token: TOKEN }))
      .listen(0, "127.0.0.1");
    await once(server, "listening");
    try {
      const page = await open(
        `http://127.0.0.1:${(server.address() as AddressInfo).port}/lab/replay/?trial=${trial.id}`,
      );
      const seek = page.getByRole("slider", { name: "Seek" });
      const timeMs = async () => Number(await seek.inputValue());
      const reaches = (test) => page.waitForFunction(`(${test})(document.querySelector("[type=range]").valueAsNumber)`);
      const choose = (buffer) =>
        page.setInputFiles("[type=file]", { name: "a.mcap", mimeType: "application/octet-stream", buffer });
      await page.getByPlaceholder("Token").fill(TOKEN);
      assert.equal(await page.locator(".pane").count(), 0);
      await press(page, "Open");

      // Half a second after seat 1 saw the first fire go out, the news has not reached seat 2.
      const outMs = Math.round(
        recording.views(1).find(({ firesOut }) => firesOut === 1).nowMs - recording.about.startAtMs,
      );
      await seek.fill(String(outMs + 500));
      const pane = (seat) => page.getByRole("region", { name: new RegExp(`P${seat} saw`) });
      await pane(1).getByText("1 of 9").waitFor();
      assert.match(await pane(2).innerText(), /0 of 9/);
      const lanes = ["Server", "● P1 saw", "■ P2 saw", "▲ P3 saw"].map((name) =>
        page.getByRole("img", { name }).locator(".held").count(),
      );
      for (const held of await Promise.all(lanes)) assert.ok(held > (trial.fields.throws as number));

      await page.getByLabel("Camera").selectOption("Through their eyes");
      await page.getByLabel("Speed").selectOption("4×");
      await press(page, "Play");
      await pane(2)
        .getByText(/[2-9] of 9/)
        .waitFor();
      await press(page, "Reverse");
      await reaches("(ms) => ms < 0");
      await page.getByRole("button", { name: "Play", exact: true }).waitFor();
      const firstMs = await timeMs();
      await seek.press("ArrowRight");
      await reaches(`(ms) => ms > ${firstMs}`);
      assert.ok((await timeMs()) < firstMs + 20);
      await page.getByRole("checkbox", { name: "P2" }).uncheck();
      await page.getByRole("checkbox", { name: "Server" }).check();
      assert.deepEqual(await page.locator(".pane:visible h2").allInnerTexts(), [
        "What ● P1 saw (g001-p1)",
        "What ▲ P3 saw (g001-p3)",
        "What the server got",
      ]);

      await choose(Buffer.from("trial,seat\n1,2\n"));
      await page.getByRole("alert").getByText("This is not a Lagroom recording").waitFor();
      const bytes = readFileSync(join(data, trial.recording));
      await choose(bytes.subarray(0, bytes.length >> 2));
      await page.getByText("simulated: played by bots · cut off").waitFor();
      assert.equal(await page.getByRole("alert").count(), 0);
    } finally {
      server.closeAllConnections();
      server.close();
    }
  });

  // Each fixture has twelve of seat 1's frames, from the start to the result of a trial that 0.1.0's bots played.
  it("draws the frames that 0.1.0 stored of each game in today's scenes", async () => {
    const RESULTS = {
      fire: /All nine out in 43\.1 s/,
      ring: /18\.1 s/,
      cubes: /Player 1: 19/,
      balloon: /Player 1: 13/,
      race: /Player 1: 13\.74 s/,
      threshold: /6 of 6/,
    };
    const page = await open("console/replay/");
    for (const [game, result] of Object.entries(RESULTS)) {
      await page.setInputFiles("[type=file]", `test/fixtures/views-v1/${game}.mcap`);
      await page.getByText(`g001-t001-a1 · ${game} ·`).waitFor();
      const said = await page.evaluate(async () => {
        const slider = document.querySelector<HTMLInputElement>("[type=range]")!;
        slider.value = slider.min;
        slider.dispatchEvent(new Event("input"));
        const lines: string[] = [];
        for (let frame = 0; frame < 12; frame++) {
          await new Promise(requestAnimationFrame);
          lines.push(document.querySelector(".pane p")!.textContent!);
          dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        }
        return lines;
      });
      assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], game);
      assert.doesNotMatch(said.join(), /undefined|NaN/);
      assert.match(said.at(-1)!, result);
    }
  });
});

import assert from "node:assert/strict";
import { join } from "node:path";
import { build } from "vite";
import { readRecording, readStudy } from "../../study/index.ts";
import { planFile, scratch } from "../study/run/support.ts";
import { describeInBrowser, press, serve, until } from "./support/index.ts";

const PLAN = {
  seats: 1,
  start: "console",
  conditions: [{ name: "secret-slow", links: [60] }],
  consent: "May we record <b>you</b>?",
  instructions: "Burst the balloons.",
  questionnaires: [
    { name: "about", when: "before", items: [{ id: "age", type: "number", text: "How old are you?" }] },
    { name: "opinion", when: "trial", items: [{ id: "quality", type: "mos", text: "How was it?" }] },
    { name: "end", when: "after", items: [{ id: "remarks", type: "text", text: "Anything else?" }] },
  ],
};

describeInBrowser("a study in the browser", (open) => {
  it("takes a participant from consent through a trial to a saved answer, while the console drives", async () => {
    const dir = scratch();
    await build({ configFile: "client/console/vite.config.ts" });
    const server = await serve(["cli/main.ts", "study", planFile(PLAN), "--data", dir, "--port", "0"]);
    try {
      const desk = await open(server.url);
      const link = await desk
        .getByRole("row", { name: /g001-p1/ })
        .getByRole("link")
        .getAttribute("href");
      const heard: Promise<string>[] = [];
      const page = await open(link!, {
        before: (page) =>
          page.on("response", (it) => /\/(study|matchmake)\//.test(it.url()) && heard.push(it.text().catch(() => ""))),
      });
      await page.getByText("May we record <b>you</b>?").waitFor();
      await press(page, "I agree");
      await page.getByRole("spinbutton").fill("34");
      await page.keyboard.press("Enter");
      await press(page, "Continue");
      await press(page, "I am ready");

      await desk.getByRole("cell", { name: "ready", exact: true }).waitFor();
      await desk.getByText("Trial 1 of 1: secret-slow").waitFor();
      await desk.locator('svg[aria-label="Delay, ms"]').waitFor();
      await press(desk, "Start trial");
      await until(page, (view) => view.phase === "playing");
      await page.evaluate("dispatchEvent(new Event('blur'))");
      await desk.getByLabel("A note on this trial").fill("<i>Phone rang</i>");
      await press(desk, "Add note");
      await desk.getByText("<i>Phone rang</i>").waitFor();

      await press(page, "Good");
      await press(page, "Next");
      await page.getByRole("textbox").fill("=1+1");
      await press(page, "Next");
      await page.getByText("Your code is g001-p1").waitFor();
      await desk.getByText("Groups that have ended: 1").waitFor();

      const { trials, answers } = readStudy(dir);
      assert.deepEqual(
        answers.map(({ value, trialId }) => [value, trialId]),
        [
          [34, undefined],
          [4, trials[0].id],
          ["=1+1", undefined],
        ],
      );
      const [{ counts, flags, delays, recording }] = trials;
      assert.deepEqual(
        [counts, flags.some(({ kind }) => kind === "blur"), delays[0].down.meanMs >= 60],
        [true, true, true],
      );
      const views = (await readRecording<any>(join(dir, recording))).views(1);
      assert.ok(views.some(({ phase }) => phase === "playing"));
      const text = (await Promise.all(heard)).join();
      assert.deepEqual([text.includes("How was it?"), text.includes("secret")], [true, false]);
    } finally {
      await server.stop();
    }
  });
});

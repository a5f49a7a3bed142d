import assert from "node:assert/strict";
import { join } from "node:path";
import { readRecording, readStudy } from "../../study/index.ts";
import { planFile, scratch } from "../study/run/support.ts";
import { describeInBrowser, press, serve, until } from "./support/index.ts";

const PLAN = {
  seats: 1,
  start: "console",
  order: "fixed",
  conditions: [{ name: "unwanted" }, { name: "secret-slow", links: [60] }],
  consent: "May we record <b>you</b>?",
  instructions: ["Burst the balloons.", "Be quick."],
  questionnaires: [
    { name: "about", when: "before", items: [{ id: "age", type: "number", text: "How old are you?" }] },
    { name: "opinion", when: "trial", items: [{ id: "quality", type: "mos", text: "How was it?" }] },
    { name: "end", when: "after", items: [{ id: "remarks", type: "text", text: "Anything else?" }] },
  ],
};

/** A double click as a person makes it, slow enough for the page to change between the two. */
const twice = (page, name) => page.getByRole("button", { name, exact: true }).dblclick({ delay: 100 });

describeInBrowser("a study in the browser", (open) => {
  it("takes a participant from consent through a trial to a saved answer, while the console drives", async () => {
    const dir = scratch();
    const server = await serve(["cli/main.ts", "study", planFile(PLAN), "--data", dir, "--port", "0"]);
    try {
      const desk = await open(server.url);
      const link = await desk
        .getByRole("row", { name: /g001-p1/ })
        .getByRole("link")
        .getAttribute("href");
      await twice(desk, "Skip trial");
      await desk.getByRole("button", { name: "Bring back trial 1" }).waitFor();
      const heard: Promise<string>[] = [];
      const page = await open(link!, {
        before: (page) =>
          page.on("response", (it) => /\/(study|matchmake)\//.test(it.url()) && heard.push(it.text().catch(() => ""))),
      });
      await page.getByText("May we record <b>you</b>?").waitFor();
      await press(page, "I agree");
      await page.getByRole("spinbutton").fill("34");
      await page.getByRole("button", { name: "Next", disabled: false }).waitFor();
      await page.keyboard.press("Enter");
      await twice(page, "Continue");
      await page.getByText("Be quick.").waitFor();
      await press(page, "Continue");
      await press(page, "I am ready");

      await desk.getByRole("cell", { name: "ready", exact: true }).waitFor();
      await desk.getByText("Trial 2 of 2: secret-slow").waitFor();
      await desk.locator('svg[aria-label="Delay, ms"]').waitFor();
      await press(desk, "Start trial");
      await until(page, (view) => view.phase === "playing");
      await press(page, "Menu");
      await page.getByText("Main hand").waitFor();
      assert.doesNotMatch(await page.innerText("body"), /netcode|network|round trip|\d ms|stats|secret/i);
      await press(page, "Close");
      await page.evaluate("dispatchEvent(new Event('blur'))");
      await desk.getByText("running", { exact: true }).waitFor();
      await desk.getByLabel("A note", { exact: true }).fill("<i>Phone rang</i>");
      await press(desk, "Add note");
      await desk.getByText("trial 2: <i>Phone rang</i>").waitFor();

      await press(page, "Good");
      await press(page, "Next");
      await page.getByRole("textbox").pressSequentially("=1");
      await page.route("**/study/status", (route) => route.abort());
      await page.getByText("The server does not answer").waitFor();
      await page.keyboard.type("+1");
      await page.unroute("**/study/status");
      await press(page, "Next");
      await page.getByText("Your code is g001-p1").waitFor();
      await desk.locator(".badge").getByText("finished").waitFor();

      const { trials, answers } = readStudy(dir);
      assert.deepEqual(
        answers.map(({ value, trialId }) => [value, trialId]),
        [
          [34, undefined],
          [4, trials[0].id],
          ["=1+1", undefined],
        ],
      );
      const [{ counts, flags, delays, devices, recording }] = trials;
      assert.ok(devices![0].input === "mouse" && devices![0].frameHz > 0);
      assert.deepEqual(
        [counts, flags.some(({ kind }) => kind === "blur"), delays[0].down.meanMs >= 60],
        [true, true, true],
      );
      const views = (await readRecording<any>(join(dir, recording))).views(1);
      assert.ok(views.some(({ phase }) => phase === "playing"));
      const text = (await Promise.all(heard)).join();
      assert.deepEqual([text.includes("How was it?"), text.includes("secret")], [true, false]);

      await press(page, "Withdraw");
      await press(page, "Withdraw and delete my data");
      await page.getByText("Your data has been deleted").waitFor();
      assert.deepEqual(readStudy(dir).answers, []);
    } finally {
      await server.stop();
    }
  });
});

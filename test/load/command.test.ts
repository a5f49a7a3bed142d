import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { freePort, here, lagroom } from "./support.ts";

const counter = ["loadtest", "counter", "--script", here("counter.ts")];

describe("lagroom loadtest", function () {
  this.timeout(180_000);

  it("plays a game on a local server, and prints one JSON value", async () => {
    const { code, stdout, stderr } = await lagroom("loadtest fire --rooms 2 --duration 1 --json".split(" ")).ended;
    const result = JSON.parse(stdout);
    assert.deepEqual([code, result.clients, result.joined, result.errors], [0, 6, 6, 0]);
    assert.equal(typeof result.valid, "boolean");
    assert.match(stderr, /^\d+ s: 6 bots, /m);
  });

  it("counts a script's errors, exits with 1 for a broken limit, and keeps their text as text in the report", async () => {
    const folder = mkdtempSync(join(tmpdir(), "lagroom-"));
    const report = join(folder, "report.html");
    const args = ["--rooms", "2", "--duration", "1", "--join-options", '{"mode":"throw"}', "--report", report];
    const { code, stdout, stderr } = await lagroom([...counter, ...args]).ended;
    const { document } = parseHTML(readFileSync(report, "utf8"));
    rmSync(folder, { recursive: true });
    assert.equal(code, 1);
    assert.match(stdout, /Broken: errors is 2, and must be at most 0/);
    assert.match(document.querySelector("ul").textContent, /2 errors: <b>out of ideas<\/b>/);
    const titles = [...document.querySelectorAll("figure h2")].map(({ textContent }) => textContent);
    for (const title of ["Join time", "Traffic of each bot", "Errors and disconnects"])
      assert.ok(titles.includes(title), title);
    assert.doesNotMatch(stderr, /Warning/);
  });

  it("marks a run as not valid when its own bots are the bottleneck, and does not pass it", async () => {
    const args = ["--rooms", "1", "--duration", "1", "--join-options", '{"mode":"slow"}', "--limit", "joined>=2"];
    const { code, stdout } = await lagroom([...counter, ...args, "--json"]).ended;
    assert.deepEqual([code, JSON.parse(stdout).valid], [2, false]);
  });

  it("still reports after Ctrl-C", async () => {
    const run = lagroom([...counter, "--rooms", "1", "--duration", "150", "--json"]);
    await run.printed(/^\d+ s: 2 bots/m);
    run.child.kill("SIGINT");
    const { code, stdout } = await run.ended;
    const { interrupted, joined, errors } = JSON.parse(stdout);
    assert.deepEqual({ code, interrupted, joined, errors }, { code: 130, interrupted: true, joined: 2, errors: 0 });
  });

  it("refuses a report that it could not write, before it runs", async () => {
    const { code, stderr } = await lagroom([...counter, "--report", tmpdir()]).ended;
    assert.equal(code, 1);
    assert.match(stderr, /^lagroom: .* is a folder/);
  });

  it("names a server that it cannot reach", async () => {
    const url = `ws://127.0.0.1:${await freePort()}`;
    const { code, stdout, stderr } = await lagroom(["loadtest", "fire", "--url", url, "--json"]).ended;
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, new RegExp(`^lagroom: Cannot reach ${url} \\(ECONNREFUSED\\)`));
  });
});

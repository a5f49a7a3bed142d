import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { readRecording, readStudy, writeReport } from "../../../study/index.ts";
import { gapsOf } from "../../../study/server/devices.ts";
import kit from "../../../rooms/fire/kit.ts";
import { ORIGIN } from "../../../schema/pose.ts";
import { closeAll, open } from "./people.ts";

const CHECK = {
  ...{ version: 1, browser: "=Wolvic", headset: true, input: "controllers", profiles: ["<b>pico-4"] },
  ...{ frameHz: 71.5, slowShare: 0.01, longestFrameMs: 30, clockOffsetMs: 9000, clockDriftMs: 0 },
  steps: { tracking: "passed", throw: "failed" },
} as any;

describe("a study's devices", () => {
  afterEach(closeAll);

  it("are stored after consent, with each trial's frame rate and gaps, and go with their participant", async () => {
    const { dir, time, host, script, playing, finished, trials } = await open({
      ...{ seats: 1, conditions: [{ preset: "clean" }], consent: "May we?" },
    });
    assert.equal(host.checked("g001-p1", CHECK), false);
    script.batch = (batch) => {
      for (const frame of batch.frames.slice(300, 330)) Object.assign(frame, { untracked: ["right"] });
      return { ...batch, input: "controllers" };
    };
    await playing();
    assert.deepEqual([host.checked("g001-p1", CHECK), host.checked("g001-p1", CHECK)], [true, true]);
    await finished();

    const [{ devices, flags, recording, counts }] = trials();
    const recorded = await time.wait(readRecording<any>(join(dir, recording)));
    const views = recorded.views(1);
    const frameHz = (1000 * (views.length - 1)) / (views.at(-1).nowMs - views[0].nowMs);
    assert.ok(Math.abs(devices![0].frameHz - frameHz) < 0.01);
    assert.deepEqual([counts, flags.map(({ kind }) => kind)], [true, ["tracking"]]);
    assert.deepEqual(
      recorded.read("/event").flatMap(({ value }) => (value.type === "gap" ? value : [])),
      [{ type: "gap", seat: 1, hand: "right", fromMs: views[300].nowMs, toMs: views[329].nowMs }],
    );

    await closeAll();
    await writeReport(dir);
    const rows = (file) => parse(readFileSync(join(dir, file)), { columns: true, bom: true }) as any[];
    assert.deepEqual(
      rows("devices.csv").map(({ participant, browser, frameHz, failed }) => [participant, browser, frameHz, failed]),
      [["g001-p1", "'=Wolvic", "71.5", "throw"]],
    );
    assert.deepEqual(
      rows("seats.csv").map(({ input, gaps }) => [input, gaps]),
      [["controllers", "1"]],
    );
    assert.match(
      /Devices and frame[^]*?<\/table>/.exec(readFileSync(join(dir, "report.html"), "utf8"))![0],
      /controllers, &[#\w]+;b&[#\w]+;pico-4/,
    );

    const again = await open({ seats: 1, conditions: [{ preset: "clean" }], consent: "May we?" }, dir);
    await again.command("delete", { participant: "g001-p1" });
    assert.ok(!JSON.stringify(readStudy(dir).groups[0].entries).includes("Wolvic"));
  });

  it("do not count a throw that was lost to tracking against anyone in fire", () => {
    const measure = (untracked) => {
      const frames = [1, 0, 0, 2].map((holder, i) => ({
        nowMs: 1000 * i,
        bodies: [{ holder, hand: holder ? "right" : undefined, pose: ORIGIN }],
      }));
      const own = frames.map((frame, i) => (i === 1 ? { ...frame, untracked } : frame));
      const { throws, drops, seatDrops, trackingDrops } = kit.measure({ frames: [own, frames, frames] } as any);
      return [throws, drops, seatDrops, trackingDrops, gapsOf(own, 1).map(({ disturbed }) => disturbed)];
    };
    assert.deepEqual(measure(["right"]), [0, 0, [0, 0, 0], 1, [true]]);
    assert.deepEqual(measure(["left"]), [1, 1, [0, 1, 0], 0, [false]]);
  });
});

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { definePlugins } from "@colyseus/core";
import { loadKit } from "../../../loadtest/games/index.ts";
import { openMatch, playTrial } from "../../../loadtest/simulate/match.ts";
import { VirtualTime } from "../../../loadtest/virtual/time.ts";
import { RaceRoom } from "../../../rooms/race/room.ts";
import { RecorderPlugin } from "../../../study/server/recorder.ts";
import { readRecording } from "../../../study/index.ts";
import { loadCompression } from "../../../study/store/recording/zstd.ts";
import { vec } from "../../../schema/vector.ts";
import { useTable } from "../../support/table.ts";
import { scratch } from "./support.ts";

describe("RecorderPlugin outside a study", () => {
  it("writes a file for each trial, with the server's own samples, only where it is given a folder", async () => {
    const dir = scratch();
    class Recorded extends RaceRoom {
      plugins = definePlugins([new RecorderPlugin({ dir })]);
    }
    const [kit] = await Promise.all([loadKit("race"), loadCompression()]);
    const time = await VirtualTime.start({ recorded: Recorded, plain: RaceRoom });
    try {
      for (const name of ["recorded", "plain"])
        await playTrial(time, await openMatch(time, name, kit, { seats: 1, seed: 1, rules: { laps: 1 } }), kit);
    } finally {
      await time.stop();
    }
    const files = readdirSync(dir);
    const recording = await readRecording(join(dir, files[0]));
    assert.deepEqual([files.length, recording.complete, recording.about.game], [1, true, "race"]);
    assert.ok(recording.read("/sample/0").length > 100);
    assert.equal(recording.read("/event").at(-1)!.value.completed, true);
  });
});

describe("RecorderPlugin in a room with bodies", () => {
  const current = useTable();
  before(loadCompression);

  it("records the zones that a body crosses, and the bodies that it meets", async () => {
    const { table } = current;
    const [recorder, file] = [new RecorderPlugin(), join(scratch(), "table.mcap")];
    await table.join(0, 8, "clean");
    recorder.attachTo(table.room);
    recorder.start(file);
    table.authority.addZone("line", { min: vec(0.5, 0, -1), max: vec(0.6, 2, 1) });
    table.authority.add("block", { position: vec(1, 1, 0) });
    table.authority.add("ball", { position: vec(0, 1, 0), velocity: vec(5, 1, 0) });
    await table.time.advance(1000);
    recorder.stop();
    const events = (await table.time.wait(readRecording(file))).read("/event").map(({ value }) => value);
    const told = events.map(({ type, body, zone, other }) => `${body} ${type} ${zone ?? other}`);
    for (const line of ["ball enter line", "ball leave line", "ball hit block"]) assert.ok(told.includes(line), line);
  });
});

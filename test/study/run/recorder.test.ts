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

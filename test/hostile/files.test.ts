// The decoders of files. That of samples is fuzzed in test/schema, and through every room in messages.test.ts.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LagroomError } from "../../core/error.ts";
import { Random } from "../../core/random.ts";
import { readTrace } from "../../impairment/index.ts";
import { gameChecks } from "../../study/server/games.ts";
import { readRecording } from "../../study/index.ts";
import { planFile, readPlan } from "../../study/plan/load.ts";
import { RecordingWriter } from "../../study/store/recording/writer.ts";
import { loadCompression } from "../../study/store/recording/zstd.ts";
import { damaged, SEED } from "./offences.ts";

const lines = (line) => Buffer.from(Array.from({ length: 20 }, (_, i) => line(i)).join("\n"));

describe(`truncated and damaged files (SEED=${SEED})`, () => {
  let dir;
  before(() => (dir = mkdtempSync(join(tmpdir(), "lagroom-files-"))));
  after(() => rmSync(dir, { recursive: true }));

  async function recording() {
    await loadCompression();
    const writer = new RecordingWriter(join(dir, "sound.mcap"), { game: "fire", startAtMs: 0, packageVersion: "0" });
    for (let i = 0; i < 60; i++) {
      writer.write("/view/1", i * 14, { nowMs: i * 14, bodies: [] });
      if (i % 20 === 0) writer.flush();
    }
    writer.close();
    return readFileSync(writer.path);
  }

  const kinds = {
    "ping log": [() => lines((i) => `64 bytes from 127.0.0.1: icmp_seq=${i + 1} ttl=64 time=${20 + i} ms`), readTrace],
    table: [() => lines((i) => (i ? `${i * 100},${20 + i}` : "time_ms,rtt_ms")), readTrace],
    plan: [() => readFileSync(planFile("fire")), (path) => readPlan(path, gameChecks())],
    recording: [recording, async (path) => (await readRecording(path)).views(1)],
  };
  for (const [kind, [make, read]] of Object.entries(kinds))
    it(`are read as a ${kind}, or refused with a message`, async () => {
      const [sound, path, random] = [await make(), join(dir, "file"), new Random(`${SEED} ${kind}`)];
      const outcomes = new Set();
      for (let i = 0; i < 100; i++) {
        writeFileSync(path, i === 0 ? sound : damaged(random, sound));
        try {
          await read(path);
          outcomes.add("read");
        } catch (error) {
          if (!(error instanceof LagroomError)) throw error;
          outcomes.add("refused");
        }
      }
      assert.deepEqual([...outcomes], ["read", "refused"]);
    });
});

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readRecording } from "../../../study/index.ts";

describe("a recording that 0.1.0 stored", () => {
  it("gives every message just as 0.1.0 read it", async () => {
    const recording = await readRecording("test/fixtures/study-v1/groups/g001/g001-t001-a1.mcap");
    const channels = recording.topics.map((topic) => [topic, recording.read(topic)] as const);
    const digest = createHash("sha256").update(JSON.stringify(channels)).digest("hex").slice(0, 16);
    assert.deepEqual([channels.flatMap(([, messages]) => messages).length, digest], [147, "a6e53b4d9bb10647"]);
  });
});

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { normalizePath } from "vite";
import { browserBytes, PAGE_HAS, TARGETS } from "../../bench/package/weight.ts";
import { ROOT } from "./project.ts";

describe("the built /three", () => {
  it("adds at most 40 KB gzipped to three and the SDK, with all that it can load", async () => {
    const scratch = mkdtempSync(join(tmpdir(), "lagroom-three-"));
    const entry = normalizePath(join(ROOT, "dist/api/three.js"));
    const bytes = await browserBytes(scratch, entry, PAGE_HAS).finally(() => rmSync(scratch, { recursive: true }));
    assert.ok(bytes > 10e3 && bytes <= TARGETS.threeBytes, `It is ${bytes} bytes.`);
  });
});

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { presets } from "../../impairment/presets.ts";

describe("PresetName", () => {
  it("is every preset's name, and nothing else", () => {
    const dir = mkdtempSync(join(tmpdir(), "lagroom-"));
    const source = `import type { PresetName } from ${JSON.stringify(resolve("impairment/preset-name.ts"))};
      export const all: Record<PresetName, 1> = { ${Object.keys(presets).map((name) => `"${name}": 1`)} };`;
    writeFileSync(join(dir, "names.ts"), source);
    const flags = ["--noEmit", "--allowImportingTsExtensions", "names.ts"];
    const { status, stdout } = spawnSync(resolve("node_modules/.bin/tsc"), flags, { cwd: dir, encoding: "utf8" });
    rmSync(dir, { recursive: true });
    assert.equal(status, 0, stdout);
  });
});

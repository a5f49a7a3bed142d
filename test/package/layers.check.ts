// Shows that the linter refuses each kind of import that docs/architecture.md forbids.
import assert from "node:assert/strict";
import { ESLint } from "eslint";
import { ROOT } from "./project.ts";

const PATHS = "import-x/no-restricted-paths";
const FORBIDDEN = [
  ["the library importing a game", "gamekit/stylus.ts", "../rooms/fire/state.ts", PATHS],
  ["/three importing the page", "client/three/dom.ts", "../app/storage.ts", PATHS],
  ["the page importing the list of games", "client/app/dom.ts", "../../rooms/index.ts", PATHS],
  ["the library importing the lab", "plugins/guard/refusals.ts", "../../study/store/layout.ts", PATHS],
  ["the library importing an entry", "netcode/ease.ts", "../schema/index.ts", PATHS],
  ["a game importing the library's insides", "rooms/fire/state.ts", "../../schema/bits.ts", PATHS],
  ["a game importing another", "rooms/fire/state.ts", "../ring/state.ts", PATHS],
  ["a game importing the lab", "rooms/fire/paper.ts", "../../study/store/layout.ts", PATHS],
  ["the lab importing a part of a game", "cli/presets.ts", "../rooms/fire/state.ts", PATHS],
  ["a room importing what draws", "rooms/fire/room.ts", "../../api/three.ts", "no-restricted-imports"],
  ["a circle of types", "impairment/model/frame.ts", "./tally.ts", "import-x/no-cycle"],
];

describe("the linter", function () {
  this.timeout(120_000);
  const eslint = new ESLint({ cwd: ROOT });

  for (const [what, filePath, imported, rule] of FORBIDDEN)
    it(`refuses ${what}`, async () => {
      const code = `import type { Some } from "${imported}";\nexport type Other = Some;\n`;
      const [{ messages }] = await eslint.lintText(code, { filePath });
      assert.ok(
        messages.some(({ ruleId }) => ruleId === rule),
        JSON.stringify(messages),
      );
    });
});

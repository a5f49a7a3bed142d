// Games that are given by their path. test/package/adding-a-game.check.ts plays one from an installed package.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { bundleGame } from "../../gamekit/hosting/bundle.ts";
import { Bundles } from "../../gamekit/hosting/games.ts";
import { lagroomRooms } from "../../index.ts";
import { openGame } from "../../loadtest/games/open.ts";
import { simulate } from "../../loadtest/index.ts";
import manifest from "../../package.json" with { type: "json" };
import { GAME_NAMES } from "../../rooms/index.ts";
import { openPlan } from "../../study/plan/open.ts";
import { serve } from "../browser/support/server.ts";
import { here } from "../load/support.ts";
import { lagroom } from "../support/cli.ts";

const root = mkdtempSync(join(tmpdir(), "lagroom games é-"));

function write(name, text) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
  return join(root, name);
}

const PARTS = `client: () => import("./client.ts"), scene: () => import("./scene.ts")`;

/** A game's folder, whose room is written in its definition's file. */
function folder(name, { parts = PARTS, ...files } = {}) {
  const index = `import { defineGame } from "colyseus-lagroom";
    import stand from ${JSON.stringify(here("stand.ts"))};
    class Room extends stand.room { secret = "the room's secret"; }
    export default defineGame({ name: "${name}", title: "Mine", sentence: "Play.", room: Room, ${parts} });`;
  const all = { "index.ts": index, "client.ts": "export default 1;", "scene.ts": "export default 2;", ...files };
  for (const [file, text] of Object.entries(all)) write(`${name}/${file}`, text);
  return join(root, name);
}

describe("a game's path", () => {
  before(() => write("package.json", `{ "type": "module" }`));
  after(() => rmSync(root, { recursive: true }));

  it("is its file or its folder, however that is typed", async () => {
    const game = await openGame(folder("typed"));
    for (const path of ["typed", "./typed/", "typed/index.ts", "typed/index", "../typed"])
      assert.equal(await openGame(path, path.startsWith("..") ? join(root, "plans") : root), game, path);
    const named = write("named.ts", `export { default as mine } from "./typed/index.ts"; export const none = null;`);
    assert.equal(await openGame(named), game);
    assert.equal((await simulate({ game: here("stand.ts") })).trials[0].completed, true);
  });

  it("has its mistakes named", async () => {
    write("empty/notes.txt", "");
    const mistakes = [
      ["chess", /Unknown game "chess". Choose from: fire.*path/],
      ["", /Unknown game ""/],
      ["./chess", /There is no game at .*chess/],
      ["./empty", /The folder .*empty has no index\.ts/],
      [write("none.ts", "export default 3;"), /none\.ts must export one game/],
      [write("typo.ts", "export default {;"), /Cannot load the game [^]*typo\.ts:1/],
      [write("throws.ts", "\nnull.x;"), /Cannot load the game [^]*throws\.ts:2/],
      [write("copy.ts", "export default { room() {}, client() {} };"), /not come from this copy/],
    ];
    for (const [path, message] of mistakes)
      await assert.rejects(openGame(path, root), { name: "LagroomError", message });
    assert.throws(() => lagroomRooms({ games: ["./typed"] }), /Import it, and give its definition/);
  });

  it("starts from a plan's folder, and only the game's name is kept", async () => {
    const planOf = (game) => write("plans/mine.yaml", `name: mine\ngame: ${game}\nconditions: [{ preset: lte }]`);
    const mine = await openGame(folder("planned"));
    const { plan, game } = await openPlan(planOf("../planned"));
    assert.deepEqual([plan.game, game], ["planned", mine]);
    assert.deepEqual((await openPlan(planOf("planned"), mine)).plan, plan);
    await assert.rejects(openPlan(planOf("./planned")), /mine\.yaml:2: game: There is no game at .*plans.planned/);
    await assert.rejects(openPlan(planOf("")), /mine\.yaml:2: game: It is empty/);

    const data = join(root, "data");
    const { stderr } = await lagroom("study", planOf("../planned"), "--bots", "--data", data);
    assert.match(stderr, /planned has no bot/);
    assert.ok(!existsSync(data));
  });

  it("is refused by the bundler with the file, the line and the mend", async () => {
    const mistakes = [
      [
        { "scene.ts": `\nimport "colyseus-lagroom";` },
        /scene\.ts:2: A browser cannot load colyseus-lagroom.*import type/,
      ],
      [{ "client.ts": `import "node:fs";` }, /client\.ts:1: A browser cannot load node:fs/],
      [{ "scene.ts": `\nfetch(new URL("./lost.glb", import.meta.url));` }, /scene\.ts:2: There is no file .*lost\.glb/],
      [
        { parts: `client: stand.client, scene: () => import("./scene.ts")` },
        /cannot find the client.*Put it in a file/,
      ],
      [{ "client.ts": "export const load = 1;" }, /client of bad\d from \.\/client\.ts, which has no default export/],
      [
        { "client.ts": `exports.default = require("three");` },
        /client\.ts:1: A browser cannot require three.*"module"/,
      ],
      [
        { parts: PARTS.replace("./scene", "./elsewhere") },
        /elsewhere\.ts" from .*index\.ts.*file that calls defineGame/,
      ],
      [{ parts: `${PARTS}, picture: new URL("./lost.jpg", import.meta.url)` }, /picture of .*lost\.jpg/],
    ];
    for (const [i, [files, message]] of mistakes.entries())
      await assert.rejects(bundleGame(await openGame(folder(`bad${i}`, files))), { name: "LagroomError", message });
  });

  it("says how to build the page, if a game of the package's has no bundle", async () => {
    const game = await openGame(folder("unbuilt"));
    const message = /files for unbuilt are missing from .*Run: npm run build/;
    await assert.rejects(new Bundles([game]).of(game), { name: "LagroomError", message });
  });

  it("is served with its client, scene and their files, and no request reaches another file", async () => {
    const mine = folder("served", {
      "client.ts": `export default () => import("node:fs/promises");`,
      "scene.ts": `import { Mesh } from "three";
        // As in new URL("./other.glb", import.meta.url).
        export default [Mesh, new URL("./my level.glb", import.meta.url)];`,
      "my level.glb": "glTF",
    });
    const unseen = folder("unseen", { parts: "client: stand.client" });
    const ran = join(root, "ran");
    const trap = write("trap.js", `(await import("node:fs")).writeFileSync(${JSON.stringify(ran)}, "");`);
    const server = await serve([
      "cli/main.ts",
      "serve",
      mine,
      unseen,
      "--port",
      "0",
      "--data",
      join(root, "served-data"),
    ]);
    try {
      const get = (path, options) => fetch(new URL(path, server.url), options);
      const { games, cards } = await (await get("config.json")).json();
      assert.deepEqual([Object.keys(games), cards.map(({ name }) => name)], [["served", "unseen"], ["served"]]);
      const [client, scene] = await Promise.all(
        ["client", "scene"].map(async (part) => (await get(cards[0][part])).text()),
      );
      assert.doesNotMatch(client + scene, /secret/);
      assert.match(scene, /from"\.\.\/\.\.\/shared\/three\.js"/);
      assert.equal(await (await get(`games/served/${/[\w-]+\.glb/.exec(scene)[0]}`)).text(), "glTF");
      assert.equal(await (await get(`console/${cards[0].scene}`)).text(), scene);

      const path = encodeURIComponent(trap);
      for (const other of ["served/index.ts", "served/..%2Ftrap.js", "unseen/client.ts", `${path}/x`, "__proto__/x"])
        assert.equal((await get(`games/${other}`)).status, 404, other);
      const request = {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ game: trap }),
      };
      for (const room of [path, "served"]) await get(`matchmake/create/${room}`, request);
      assert.ok(!existsSync(ran));
      assert.ok(server.output.includes("The page does not offer unseen, which has no scene."));
    } finally {
      await server.stop();
    }
  });

  it("puts the workshop beside our games under npm start", async () => {
    const server = await serve([...manifest.scripts.start.split(" ").slice(1), "--port", "0", "--data", root]);
    try {
      const { cards } = await (await fetch(`${server.url}config.json`)).json();
      assert.deepEqual(
        cards.filter(({ scene }) => scene).map(({ name }) => name),
        [...GAME_NAMES, "workshop"],
      );
    } finally {
      await server.stop();
    }
  });
});

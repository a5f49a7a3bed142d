import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { bundleGame } from "../../gamekit/hosting/bundle.ts";
import { PREBUILT_ENTRIES, prebuiltFolder } from "../../gamekit/hosting/games.ts";
import { GAMES } from "../../rooms/index.ts";

/** Our games import the files of api/, where a user's imports the entries that export them. */
const apiAsEntries: Plugin = {
  name: "api-as-entries",
  setup(build) {
    const filter = /\/api\/(schema|client|three)\.ts$/;
    build.onResolve({ filter }, ({ path, kind }) =>
      build.resolve(`colyseus-lagroom/${filter.exec(path)![1]}`, { kind }),
    );
  },
};

/** Bundles our games as a server does a user's, so that serving them needs no bundler. */
export async function buildGames(): Promise<void> {
  for (const game of GAMES) {
    const { entries, files } = await bundleGame(game, [apiAsEntries]);
    const folder = prebuiltFolder(game);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    for (const [name, bytes] of files) writeFileSync(join(folder, name), bytes);
    writeFileSync(join(folder, PREBUILT_ENTRIES), JSON.stringify(entries));
  }
}

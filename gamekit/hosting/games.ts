// Gives the page and the replay their games. A request only ever picks among the games that the server has defined.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { logger, matchMaker } from "@colyseus/core";
import type { Router } from "express";
import { LagroomError } from "../../core/error.ts";
import { PACKAGE_ROOT } from "../../core/package.ts";
import type { GameCard } from "../../schema/page.ts";
import { gameOfRoom } from "../define.ts";
import type { Game } from "../game.ts";
import type { Bundle } from "./bundle.ts";
import { loadExpress } from "./express.ts";

/** The package's build keeps each of its games' bundles in a folder, where this file has the names of the entries. */
export const PREBUILT_ENTRIES = "entries.json";
export const prebuiltFolder = ({ name }: Game): string => join(PACKAGE_ROOT, "dist/games", name);

const bundles = new WeakMap<Game, Promise<Bundle>>();
const gzipped = new WeakMap<Buffer, Promise<Buffer>>();

/** The games whose rooms this process has defined. */
export const definedGames = (): Game[] => [
  ...new Set(Object.values(matchMaker.getAllHandlers()).flatMap(({ klass }) => gameOfRoom(klass) ?? [])),
];

async function readBundle(game: Game): Promise<Bundle> {
  const folder = prebuiltFolder(game);
  if (!existsSync(join(folder, PREBUILT_ENTRIES)))
    throw new LagroomError(`The page's files for ${game.name} are missing from ${folder}. Run: npm run build -- page`);
  const files = new Map(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))]));
  return { entries: JSON.parse(String(files.get(PREBUILT_ENTRIES))) as Bundle["entries"], files };
}

/** The bundles of a server's games. Each is made once, but for those of `prebuilt`, which come with the package. */
export class Bundles {
  readonly #failed = new WeakSet<Game>();

  constructor(readonly prebuilt: readonly Game[]) {}

  /** Gives nothing for a game without a scene. */
  async of(game: Game): Promise<Bundle | undefined> {
    const built = this.prebuilt.includes(game);
    // The package's own definitions have had their scenes cut out.
    if (!built && !game.scene) return undefined;
    if (!bundles.has(game))
      bundles.set(game, built ? readBundle(game) : import("./bundle.ts").then(({ bundleGame }) => bundleGame(game)));
    return bundles.get(game);
  }

  /** A game that cannot be bundled has a card without addresses, and leaves the others as they are. */
  async cards(games: readonly Game[]): Promise<GameCard[]> {
    const cards = games.map(async (game): Promise<GameCard[]> => {
      const { name, title, sentence, paper } = game;
      try {
        const bundle = await this.of(game);
        if (!bundle) return [];
        const { client, scene, picture } = bundle.entries;
        const at = (file: string): string => `games/${name}/${file}`;
        return [
          { name, title, sentence, paper, client: at(client), scene: at(scene), picture: picture && at(picture) },
        ];
      } catch (error) {
        if (!this.#failed.has(game)) logger.error(error instanceof LagroomError ? error.message : error);
        this.#failed.add(game);
        return [{ name, title, sentence, paper }];
      }
    });
    return (await Promise.all(cards)).flat();
  }

  /** Serves the files that the cards of `games` name. */
  routes(games: () => readonly Game[]): Router {
    return loadExpress()
      .Router()
      .get("/games/:name/:file", async (request, response, next) => {
        const { name, file } = request.params;
        const game = games().find((game) => game.name === name);
        const bytes = game && (await this.of(game).catch(() => undefined))?.files.get(file);
        if (!bytes) return next();
        response
          .type(extname(file))
          .vary("Accept-Encoding")
          .set("Cache-Control", "public, max-age=31536000, immutable");
        if (!/\.(js|json|gltf|glb)$/.test(file) || !request.acceptsEncodings("gzip")) return void response.send(bytes);
        if (!gzipped.has(bytes)) gzipped.set(bytes, promisify(process.getBuiltinModule("node:zlib").gzip)(bytes));
        response.set("Content-Encoding", "gzip").send(await gzipped.get(bytes));
      });
  }
}

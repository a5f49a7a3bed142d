import { join, resolve } from "node:path";
import type { Router } from "express";
import { z } from "zod";
import { LagroomError } from "../../../core/error.ts";
import { PACKAGE_ROOT } from "../../../core/package.ts";
import { parse } from "../../../core/parse.ts";
import { SHORTEST_TOKEN, tokenIn } from "../../store/token.ts";
import type { Game } from "../../../gamekit/game.ts";
import { loadExpress } from "../../../gamekit/hosting/express.ts";
import { requireCalled } from "../../../gamekit/hosting/called.ts";
import { Bundles, definedGames } from "../../../gamekit/hosting/games.ts";
import { GAMES } from "../../../rooms/index.ts";
import type { Study } from "../study.ts";
import { announcing } from "./announce.ts";

export interface ConsoleOptions {
  /** The folder of the file `console-token`, and of any study's data. Default `lagroom-data`. */
  data?: string;
  /** Instead of that file's, for processes that share no disk. At least 16 characters. */
  token?: string;
  /** Does not print the console's link. Default false. */
  quiet?: boolean;
}

export interface ConsoleRouter extends Router {
  /** Stops answering the consoles of other processes. */
  dispose(): Promise<void>;
}

const DEFAULT_DATA = "lagroom-data";
const optionsSchema = z.strictObject({ data: z.string().min(1), token: z.string(), quiet: z.boolean() }).partial();

export function consoleRoutes({ data = DEFAULT_DATA, token: given }: ConsoleOptions, study?: Study): ConsoleRouter {
  if (given !== undefined && given.length < SHORTEST_TOKEN)
    throw new LagroomError(`The console's token has ${given.length} characters. Give at least ${SHORTEST_TOKEN}.`);
  const dir = resolve(data);
  const token = given ?? tokenIn(dir);
  // The API brings YAML, zip files and the study's readers, which a server without a console should not have to load.
  const api = import("./api.ts").then(({ consoleApi }) => consoleApi(dir, token, study));
  const bundles = new Bundles(GAMES);
  // A recording may be of one of our games that this server does not offer.
  const replayed = (): Game[] => [...new Set([...definedGames(), ...GAMES])];
  const express = loadExpress();
  const router = express
    .Router()
    .use("/api", async (request, response, next) => (await api)(request, response, next))
    .get("/games.json", async (_request, response) => void response.json(await bundles.cards(replayed())))
    .use(bundles.routes(replayed))
    .use(
      express.static(join(PACKAGE_ROOT, "dist/console"), {
        setHeaders: (response) => void response.setHeader("content-security-policy", "frame-ancestors 'none'"),
      }),
    );
  return Object.assign(router, { dispose: async () => (await api).dispose() });
}

/** A terminal gets the whole link. A log may be kept and shared, so it is only told where the token is. */
function linkEnding(dir: string, given?: string): string {
  if (given !== undefined) return ", and asks for the token that you gave.";
  return process.stderr.isTTY ? `#token=${tokenIn(dir)}` : `, and its token in ${join(dir, "console-token")}.`;
}

/** The experimenter's console, as Express middleware that works under any path. Mount it in every process. */
export function lagroomConsole(options: ConsoleOptions = {}): ConsoleRouter {
  requireCalled("lagroomConsole", options);
  // The token is a secret, so no message quotes it.
  if (typeof options === "string" || typeof (options?.token ?? "") !== "string")
    throw new LagroomError("lagroomConsole takes { data, token }, and each of those is a string.");
  const { quiet, data = DEFAULT_DATA, token } = parse("lagroomConsole options", optionsSchema, options);
  const routes = consoleRoutes({ data, token });
  return quiet
    ? routes
    : Object.assign(announcing(routes, linkEnding(resolve(data), token)), { dispose: routes.dispose });
}

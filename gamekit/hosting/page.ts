import { join } from "node:path";
import { matchMaker } from "@colyseus/core";
import type { Request, Router } from "express";
import { z } from "zod";
import { PACKAGE_ROOT } from "../../core/package.ts";
import { callback, parse } from "../../core/parse.ts";
import { gameOfRoom } from "../define.ts";
import type { Game } from "../game.ts";
import { presetNamed } from "../../impairment/presets.ts";
import type { PageConfig, ServedGame } from "../../schema/page.ts";
import { PROTOCOL } from "../../schema/protocol.ts";
import { requireCalled } from "./called.ts";
import { loadExpress, loadStaticCompressed } from "./express.ts";
import { Bundles, definedGames } from "./games.ts";
import type { GameRoomOptions } from "../room/deployment.ts";
import { limitRequests } from "./requests.ts";
import { authorityFor, CERTIFICATE } from "./trust.ts";
import { STUDY_ROOM } from "../../schema/study.ts";

export interface PageOptions {
  /** Offers only the rooms whose names start with it. Default: none. */
  prefix?: string;
  /** Where browsers reach matchmaking and the sockets: a URL, or a path on the page's host. Default `/`. */
  endpoint?: string;
  /** The auth token that this visitor's page should join with. One in the link wins. Default: none. */
  token?(request: Request): string | undefined | Promise<string | undefined>;
}

const schema = z.strictObject({
  prefix: z.string().default(""),
  endpoint: z
    .string()
    .refine(
      (text) => !/^[\w.-]+:\d/.test(text) && /^(https?|wss?):$/.test(URL.parse(text, "http://page")?.protocol ?? ""),
      "give a path, or an address such as https://play.example.com",
    )
    .default("/"),
  token: callback<NonNullable<PageOptions["token"]>>().optional(),
});

const EVERYDAY_PRESETS = ["wifi-home", "wifi-congested", "lte", "satellite"];

/** The room of each game: the one under our name for it, or else the first of its class or a subclass. */
function servedGames(prefix: string): Record<string, ServedGame> {
  const handlers = Object.values(matchMaker.getAllHandlers()).filter(({ name }) => name !== STUDY_ROOM);
  const games = definedGames().flatMap((game): [string, ServedGame][] => {
    const ours = handlers.filter(({ klass }) => gameOfRoom(klass) === game);
    const handler =
      ours.find(({ name }) => name === prefix + game.name) ?? ours.find(({ name }) => name.startsWith(prefix));
    if (!handler) return [];
    const { fillSeat, playersChoose } = (handler.options ?? {}) as GameRoomOptions;
    const names = playersChoose ? ["clean", ...(game.presets ?? []), ...EVERYDAY_PRESETS] : [];
    const presets = [...new Set(names)].map((name) => ({ name, description: presetNamed(name).description }));
    return [[game.name, { room: handler.name, bots: fillSeat !== undefined, presets }]];
  });
  return Object.fromEntries(games);
}

/** The games that the page may have to show: those that it offers, and a study's. */
function shownGames(prefix: string): Game[] {
  const [served, studied] = [servedGames(prefix), gameOfRoom(matchMaker.getAllHandlers()[STUDY_ROOM]?.klass)];
  return definedGames().filter((game) => game === studied || Object.hasOwn(served, game.name));
}

/** Serves the page, and each of the server's games to it. The bundles of `prebuilt` come with the package. */
export function pageRoutes(options: PageOptions, prebuilt: readonly Game[]): Router {
  requireCalled("lagroomPage", options);
  const { prefix, endpoint, token } = parse("lagroomPage options", schema, options);
  limitRequests();
  const folder = join(PACKAGE_ROOT, "dist/page");
  const bundles = new Bundles(prebuilt);
  // An asset's name changes with its contents, so it can be kept for good.
  const forGood = { index: false, serveStatic: { immutable: true, maxAge: "1y" } } as const;
  const express = loadExpress();
  return express
    .Router()
    .get("/config.json", async (request, response) => {
      const config: PageConfig = {
        protocol: PROTOCOL,
        endpoint,
        token: parse("result of lagroomPage's token", z.string().nullish(), await token?.(request)) ?? undefined,
        certificate: authorityFor(request) && CERTIFICATE,
        games: servedGames(prefix),
        cards: await bundles.cards(shownGames(prefix)),
      };
      response.set("Cache-Control", "no-store").json(config);
    })
    .get(`/${CERTIFICATE}`, (request, response, next) => {
      const authority = authorityFor(request);
      if (authority) response.type("application/x-x509-ca-cert").send(authority);
      else next();
    })
    .use(bundles.routes(() => shownGames(prefix)))
    .use("/assets", loadStaticCompressed()(join(folder, "assets"), forGood))
    .use("/shared", loadStaticCompressed()(join(folder, "shared"), { index: false }))
    .use(express.static(folder));
}

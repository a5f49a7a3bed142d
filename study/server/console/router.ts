import { createHash, timingSafeEqual } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import express, { type Router } from "express";
import { z } from "zod";
import { LagroomError, quote } from "../../../core/error.ts";
import { parse } from "../../../core/parse.ts";
import { commandSchema, type Overview } from "../../overview.ts";
import { PACKAGE_ROOT } from "../../store/disk.ts";
import { recordingPath, TRIAL_ID } from "../../store/layout.ts";
import { readHeaders, readStudy } from "../../store/read.ts";
import { SHORTEST_TOKEN, tokenIn } from "../../store/token.ts";
import { requireCalled } from "../../../gamekit/hosting/called.ts";
import { bearer, errorsAsJson } from "../http.ts";
import type { Study } from "../study.ts";
import { Agent } from "./agent.ts";
import { dataFiles, dataTables, zipped } from "./archive.ts";

export interface ConsoleOptions {
  /** The folder of the file `console-token`, and of any study's data. Default `lagroom-data`. */
  data?: string;
  /** Instead of that file's, for processes that share no disk. At least 16 characters. */
  token?: string;
}

const optionsSchema = z.strictObject({ data: z.string().min(1), token: z.string() }).partial();

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

export function consoleRoutes({ data = "lagroom-data", token: given }: ConsoleOptions, study?: Study): Router {
  if (given !== undefined && given.length < SHORTEST_TOKEN)
    throw new LagroomError(`The console's token has ${given.length} characters. Give at least ${SHORTEST_TOKEN}.`);
  const dir = resolve(data);
  const token = digest(given ?? tokenIn(dir));
  const agent = new Agent(study);
  const api = express
    .Router()
    .use((request, response, next) => {
      response.set("cache-control", "no-store");
      if (timingSafeEqual(digest(bearer(request)), token)) next();
      else response.status(401).json({ error: "That is not the console's token." });
    })
    .get("/overview", async (_request, response) => {
      response.json({ ...(await agent.overview()), data: existsSync(join(dir, "groups")) } satisfies Overview);
    })
    .post("/command", express.json({ limit: "1mb" }), async (request, response) => {
      await agent.command(parse("command", commandSchema, request.body));
      response.json({});
    })
    .get(
      "/trials",
      (_request, response) => void response.json(readHeaders(dir).length > 0 ? readStudy(dir).trials : []),
    )
    .get("/recordings/:trial", ({ params: { trial } }, response) => {
      if (TRIAL_ID.test(trial) && existsSync(join(dir, recordingPath(trial))))
        response.sendFile(recordingPath(trial), { root: dir, cacheControl: false });
      else response.status(404).json({ error: `There is no recording of trial ${quote(trial)}.` });
    })
    .get("/data.zip", async (request, response) => {
      const files = dataFiles(dir, request.query.recordings !== "no");
      await pipeline(zipped(dir, files, await dataTables(dir)), response.attachment("lagroom-data.zip"));
    })
    .use(errorsAsJson);
  return express
    .Router()
    .use("/api", api)
    .use(
      express.static(join(PACKAGE_ROOT, "dist/console"), {
        setHeaders: (response) => void response.setHeader("content-security-policy", "frame-ancestors 'none'"),
      }),
    );
}

/** The experimenter's console, as Express middleware that works under any path. Mount it in every process. */
export function lagroomConsole(options: ConsoleOptions = {}): Router {
  requireCalled("lagroomConsole", options);
  // The token is a secret, so no message quotes it.
  if (typeof options === "string" || typeof (options?.token ?? "") !== "string")
    throw new LagroomError("lagroomConsole takes { data, token }, and each of those is a string.");
  return consoleRoutes(parse("lagroomConsole options", optionsSchema, options));
}

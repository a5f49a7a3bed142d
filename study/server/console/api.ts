import { createHash, timingSafeEqual } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import express, { type Router } from "express";
import { quote } from "../../../core/error.ts";
import { parse } from "../../../core/parse.ts";
import { commandSchema, type Overview } from "../../overview.ts";
import { recordingPath, TRIAL_ID } from "../../store/layout.ts";
import { readHeaders, readStudy } from "../../store/read.ts";
import { bearer, errorsAsJson } from "../http.ts";
import type { Study } from "../study.ts";
import { Agent } from "./agent.ts";
import { dataFiles, dataTables, zipped } from "./archive.ts";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** What the console's page asks of the server. Every request must carry `secret`. */
export function consoleApi(dir: string, secret: string, study?: Study): Router & { dispose(): Promise<void> } {
  const token = digest(secret);
  const agent = new Agent(study);
  const router = express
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
  return Object.assign(router, { dispose: () => agent.dispose() });
}

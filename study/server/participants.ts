import express, { type Response, type Router } from "express";
import { z } from "zod";
import { parse } from "../../core/parse.ts";
import type { StudyStatus } from "../../schema/study.ts";
import { DiskError } from "../store/disk.ts";
import { checkSchema } from "./devices.ts";
import { bearer, errorsAsJson } from "./http.ts";
import type { Study, Visitor } from "./study.ts";

const reply = z.strictObject({ prompt: z.string(), value: z.unknown() });
const visitorOf = (response: Response): Visitor => response.locals.visitor as Visitor;

/** A `DiskError` has the data folder's path in it, which may name the condition or the experimenter. */
function discreetly<T>(store: () => T): T {
  try {
    return store();
  } catch (error) {
    if (!(error instanceof DiskError)) throw error;
    throw Object.assign(new Error("The server cannot save just now."), { status: 503 });
  }
}

/** What participants' pages talk to. It is plain HTTP, so that none of it crosses the link under test. */
export function participantRoutes(study: Study): Router {
  const statusOf = ({ host, participant }: Visitor): StudyStatus => ({
    participant,
    game: study.plan.game,
    step: host.step(participant),
    data: host.dataOf(participant),
    checked: host.checksOf(participant).map(({ browser, headset }) => ({ browser, headset })),
  });
  const counted = (request: unknown, _response: unknown, body: Buffer): void =>
    void Object.assign(request as object, { bytes: body.length });
  return express
    .Router()
    .use((request, response, next) => {
      response.set("cache-control", "no-store").locals.visitor = study.visitor(bearer(request));
      if (response.locals.visitor) next();
      else response.status(401).json({ error: "This link is not one of the study's. Check it with the experimenter." });
    })
    .get("/status", (_request, response) => void response.json(statusOf(visitorOf(response))))
    .post("/reply", express.json({ limit: "32kb" }), (request, response) => {
      const visitor = visitorOf(response);
      const { prompt, value } = parse("reply", reply, request.body);
      const stored = discreetly(() => visitor.host.reply(visitor.participant, prompt, value));
      response.status(stored ? 200 : 409).json(statusOf(visitor));
    })
    .post("/device", express.json({ limit: "32kb" }), (request, response) => {
      const { host, participant } = visitorOf(response);
      const check = parse("check of the device", checkSchema, request.body);
      response.status(discreetly(() => host.checked(participant, check)) ? 200 : 409).json({});
    })
    .post("/withdraw", (_request, response) => {
      const visitor = visitorOf(response);
      discreetly(() => visitor.host.withdraw(visitor.participant));
      response.json(statusOf(visitor));
    })
    .post("/views/:trial", express.json({ limit: "2mb", verify: counted }), (request, response) => {
      const { host, participant } = visitorOf(response);
      const { bytes = 0 } = request as { bytes?: number };
      response.status(host.upload(participant, request.params.trial, request.body, bytes) ? 200 : 410).json({});
    })
    .use(errorsAsJson);
}

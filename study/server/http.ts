import { logger } from "@colyseus/core";
import type { ErrorRequestHandler, Request } from "express";
import { LagroomError } from "../../core/error.ts";
import { DiskError } from "../store/disk.ts";

/** Secrets travel in this header and not in a cookie, so no other site can have a browser use them. */
export const bearer = (request: Request): string => request.get("authorization")?.replace(/^Bearer /i, "") ?? "";

/** Answers with `{ error }`, and never with a stack. */
export const errorsAsJson: ErrorRequestHandler = (error: Error & { status?: number }, _request, response, _next) => {
  const status = error instanceof DiskError ? 503 : error instanceof LagroomError ? 400 : (error.status ?? 500);
  if (status === 500) logger.error(error);
  if (response.headersSent) response.destroy();
  else response.status(status).json({ error: status === 500 ? "The server failed. Its log says why." : error.message });
};

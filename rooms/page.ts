import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import express, { type Router } from "express";

export interface PageOptions {
  /** The one given to `lagroomRooms`. Default: none. */
  prefix?: string;
}

/** The built page, as Express middleware that works under any path. */
export function lagroomPage({ prefix = "" }: PageOptions = {}): Router {
  const root = dirname(createRequire(import.meta.url).resolve("colyseus-lagroom/package.json"));
  return express
    .Router()
    .get("/config.json", (_request, response) => void response.json({ prefix }))
    .use(express.static(join(root, "dist/page")));
}

import { createRequire } from "node:module";
import type express from "express";
import type staticCompressed from "express-static-gzip";

// Express takes half as long to load as Colyseus does, and a server that uses only the plugins may never need it.
const require = createRequire(import.meta.url);

export const loadExpress = (): typeof express => require("express") as typeof express;

export const loadStaticCompressed = (): typeof staticCompressed =>
  require("express-static-gzip") as typeof staticCompressed;

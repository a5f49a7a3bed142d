// Every entry point for servers imports this first.
import { createRequire } from "node:module";
import * as colyseus from "@colyseus/core";
import { LagroomError } from "./error.ts";

function installedVersion(): string {
  try {
    return (createRequire(import.meta.url)("@colyseus/core/package.json") as { version: string }).version;
  } catch {
    // Older versions do not export that file, and a bundled server does not have it.
    return "RoomPlugin" in colyseus ? "0.18.x" : "another version";
  }
}

const version = installedVersion();
if (!version.startsWith("0.18."))
  throw new LagroomError(
    `colyseus-lagroom needs Colyseus 0.18, and this project's @colyseus/core is ${version}. ` +
      "Run: npm install @colyseus/core@^0.18 @colyseus/schema@^5",
  );

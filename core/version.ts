// Every entry point for servers imports this first. Older versions do not export their package.json.
import * as colyseus from "@colyseus/core";
import { LagroomError } from "./error.ts";

if (!("RoomPlugin" in colyseus))
  throw new LagroomError(
    "colyseus-lagroom needs Colyseus 0.18, and this project's @colyseus/core is older. " +
      "Run: npm install @colyseus/core@^0.18 @colyseus/schema@^5",
  );

// Every entry point for servers imports this first.
import colyseus from "@colyseus/core/package.json" with { type: "json" };
import { LagroomError } from "./error.ts";

if (!colyseus.version.startsWith("0.18."))
  throw new LagroomError(
    `colyseus-lagroom needs Colyseus 0.18, and this project has @colyseus/core ${colyseus.version}. ` +
      "Run: npm install @colyseus/core@^0.18 @colyseus/schema@^5",
  );

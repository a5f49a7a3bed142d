import { lagroomListen } from "colyseus-lagroom";
import { build } from "vite";
import app from "./app.config.ts";

// Vite would otherwise set it to "production", which closes the impairment panel.
process.env.NODE_ENV ??= "development";
await build({ root: "page", logLevel: "error" });
await lagroomListen(app);

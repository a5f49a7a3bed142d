// Serves the project of `lagroom init` from this checkout. Its page is built elsewhere, since `init` copies all of template/.
import { join } from "node:path";
import { build } from "vite";
import { lagroomListen } from "../../../index.ts";
import app from "../../../template/src/app.config.ts";

const scratch = process.argv[2]!;
await build({ root: "template/page", logLevel: "error", build: { outDir: join(scratch, "page/dist") } });
process.chdir(scratch);
await lagroomListen(app, ["--port", "0"]);

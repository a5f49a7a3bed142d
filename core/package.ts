import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder of this package's package.json. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("colyseus-lagroom/package.json"));

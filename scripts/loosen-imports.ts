// The build's step after tsc. Node checks imported names before it runs any module, so under an older Colyseus a user
// would read "does not provide an export named" and never the message of core/version.ts. A namespace has no such check.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const NAMED_IMPORT = /^import \{([^}]*)\} from "@colyseus\/(core|schema)";$/gm;

for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".js")) continue;
  const path = join("dist", name);
  const loose = readFileSync(path, "utf8").replace(
    NAMED_IMPORT,
    (_line, names: string, peer: string, at: number) =>
      `import * as ${peer}$${at} from "@colyseus/${peer}"; const {${names.replaceAll(" as ", ": ")}} = ${peer}$${at};`,
  );
  writeFileSync(path, loose);
}

import { join } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { SHARED } from "../../gamekit/hosting/shared.ts";

const PREFIX = "\0shared/";

/** Our own entries are shared without the six games that they also export. */
const sourceOf = (name: string): string =>
  name.replace(/^colyseus-lagroom\/(.+)/, (_, entry) =>
    normalizePath(join(import.meta.dirname, `../../api/${entry}.ts`)),
  );

/** Has a page's build write `shared/NAME.js` for each package that games' bundles take from it. */
export function sharing(): Plugin {
  return {
    name: "sharing",
    buildStart() {
      for (const [name, file] of Object.entries(SHARED))
        this.emitFile({ type: "chunk", id: PREFIX + name, fileName: `shared/${file}.js`, preserveSignature: "strict" });
    },
    resolveId: (id) => (id.startsWith(PREFIX) ? id : undefined),
    load: (id) =>
      id.startsWith(PREFIX) ? `export * from ${JSON.stringify(sourceOf(id.slice(PREFIX.length)))};` : undefined,
  };
}

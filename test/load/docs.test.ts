// The examples of docs/testing.md are tests, so they are run as they stand.
import { readFileSync } from "node:fs";

const ENTRIES = { "": "index.ts", "/impairment": "impairment/index.ts", "/loadtest": "loadtest/index.ts" };
const root = new URL("../../", import.meta.url);
const resolve = (name) =>
  name.startsWith("colyseus-lagroom")
    ? new URL(ENTRIES[name.slice("colyseus-lagroom".length)], root)
    : import.meta.resolve(name);

for (const [, code] of readFileSync(new URL("docs/testing.md", root), "utf8").matchAll(/```js\n(.*?)```/gs)) {
  const resolved = code.replace(/from "(.*)"/g, (_, name) => `from "${resolve(name)}"`);
  await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
}

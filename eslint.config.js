import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const library = ["core", "schema", "netcode", "impairment", "plugins"];

/** What each folder may import besides itself. docs/architecture.md gives the reasons. */
const mayImport = {
  core: [],
  schema: ["core"],
  impairment: ["core"],
  netcode: ["core", "schema"],
  plugins: library,
};
const everything = [...library, "gamekit", "client", "rooms", "study", "loadtest", "cli", "bench", "test", "scripts"];
const zones = Object.entries(mayImport).map(([target, allowed]) => ({
  target,
  from: everything.filter((other) => other !== target && !allowed.includes(other)),
}));

export default defineConfig(
  { ignores: ["**/dist"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ["**/*.ts"],
    ignores: ["test/**"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts"] },
      "import-x/resolver-next": [createNodeResolver()],
    },
    rules: {
      "import-x/no-restricted-paths": ["error", { zones }],
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
    },
  },
  {
    files: ["{core,schema,impairment,netcode,plugins,gamekit,study,loadtest}/**", "client/net/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: ["three", "three/*"] }],
      "no-restricted-globals": ["error", "window", "document"],
    },
  },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["test/**"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
);

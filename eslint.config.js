import { readdirSync } from "node:fs";
import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

// Imports go down only: from the lab to the games' list, and from both to the library. docs/architecture.md says why.

/** The library's folders from the bottom up, and what each may import besides itself. */
const server = ["core", "schema", "netcode", "impairment", "plugins"];
const browser = ["core", "schema", "netcode", "impairment/preset-name.ts", "gamekit/stylus.ts", "gamekit/game.ts"];
const library = {
  core: [],
  schema: ["core"],
  impairment: ["core"],
  netcode: ["core", "schema"],
  plugins: server,
  "client/net": browser,
  "client/panel": ["core"],
  gamekit: [...server, "client/net"],
  "client/three": [...browser, "client/net"],
  "client/app": [...browser, "client/net", "client/three"],
  api: [...server, "gamekit", "client/net", "client/three", "client/app"],
};
const lab = ["study", "loadtest", "cli", "client/console"];
const foldersIn = (parent) =>
  readdirSync(`${import.meta.dirname}/${parent}`, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${parent}/${name}`);
const [games, examples] = [foldersIn("rooms"), foldersIn("examples")];

/** These join the library to the games, for users. They may import anything, and the layers may not import them. */
const entries = ["index.ts", "schema/index.ts", "client/net/index.ts"];

const only = (target, allowed, message) => ({
  target,
  from: ".",
  except: [...new Set(["node_modules", target, ...allowed])],
  message,
});
const zones = [
  ...Object.entries(library).map(([folder, allowed]) =>
    only(folder, allowed, `The library's ${folder} may import only: ${allowed.join(", ") || "itself"}.`),
  ),
  ...games.map((game) => only(game, ["api"], "A game may import only its own folder and api/.")),
  ...examples.map((example) => only(example, ["dist"], "An example imports the package by name, as its users do.")),
  { target: lab, from: [...games, "bench", "test", "scripts"], message: "The lab finds games in rooms/index.ts." },
  { target: [...Object.keys(library), ...lab], from: entries, message: "Import the module itself, not an entry." },
];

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
      "import-x/no-restricted-paths": ["error", { basePath: import.meta.dirname, zones }],
      "import-x/no-cycle": ["error", { ignoreExternal: true, includeTypes: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
    },
  },
  {
    files: ["api/*.ts"],
    rules: {
      "no-restricted-syntax": ["error", { selector: "ExportAllDeclaration", message: "List each public name." }],
    },
  },
  { files: [...entries, "**/vite.config.ts"], rules: { "import-x/no-restricted-paths": "off" } },
  {
    files: ["{core,schema,impairment,netcode,plugins,gamekit,rooms,study,loadtest}/**", "client/net/**"],
    ignores: ["rooms/*/scene/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: ["three", "three/*", "**/api/three.ts"] }],
      "no-restricted-globals": ["error", "window", "document"],
    },
  },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["test/**"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
);

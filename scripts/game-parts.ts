// A game's definition names its room and its scene, but no bundle may hold both: a browser cannot load a server's
// modules, and a server must not need three. This plugin cuts our definitions down as the package is bundled.
import { readFile } from "node:fs/promises";
import { type ESTree, parseAst, type Plugin, Visitor } from "vite";

const CLIENT_PARTS = ["name", "client"];
const DRAWN_PARTS = ["picture", "scene"];

/**
 * Takes the properties that are not `kept` out of each `defineGame({ ... })`, and the imports that only they used.
 * With `unwrap` the call goes too, and leaves its object. Spaces replace what is cut, so that no position moves.
 */
export function cutParts(code: string, file: string, kept: (part: string) => boolean, unwrap: boolean): string {
  const program = parseAst(code, { lang: "ts" }, file);
  const imports = program.body.filter((node) => node.type === "ImportDeclaration");
  const cuts: ESTree.Span[] = [];
  const names: (ESTree.Span & { name: string })[] = [];
  new Visitor({
    Identifier: (node) => void names.push(node),
    CallExpression({ callee, arguments: [game] }) {
      if (callee.type !== "Identifier" || callee.name !== "defineGame") return;
      const unclear = new Error(`${file}: give defineGame an object literal with plain keys, and no spread.`);
      if (game?.type !== "ObjectExpression") throw unclear;
      if (unwrap) cuts.push(callee);
      game.properties.forEach((part, i) => {
        if (part.type !== "Property" || part.computed || part.key.type !== "Identifier") throw unclear;
        if (!kept(part.key.name)) cuts.push({ start: part.start, end: game.properties[i + 1]?.start ?? game.end - 1 });
      });
    },
  }).visit(program);
  const within = (node: ESTree.Span, spans: ESTree.Span[]): boolean =>
    spans.some(({ start, end }) => start <= node.start && node.end <= end);
  const needed = new Set(names.filter((node) => !within(node, [...cuts, ...imports])).map(({ name }) => name));
  const unused = imports.filter(
    ({ specifiers: all }) => all.length > 0 && !all.some((it) => needed.has(it.local.name)),
  );
  return [...cuts, ...unused].reduce(
    (text, { start, end }) => text.slice(0, start) + text.slice(start, end).replace(/./g, " ") + text.slice(end),
    code,
  );
}

const DEFINITION = /=\s*defineGame\(|default\s+defineGame\(/;

const COPY = "?client";

/**
 * For the package, whose entries share their modules. No definition keeps its scene, and `/client` gets copies of the
 * list and the definitions that have only the clients.
 */
export function packageGameParts(): Plugin {
  return {
    name: "package-game-parts",
    enforce: "pre",
    async resolveId(source, importer = "") {
      if (!importer.endsWith(COPY) && !importer.endsWith("client/net/index.ts")) return undefined;
      const resolved = await this.resolve(source, importer.replace(COPY, ""), { skipSelf: true });
      return resolved && /\/rooms\/([^/]+\/)?index\.ts$/.test(resolved.id) ? resolved.id + COPY : resolved;
    },
    async load(id) {
      if (!id.endsWith(COPY)) return undefined;
      const code = await readFile(id.replace(COPY, ""), "utf8");
      return { code: cutParts(code, id, (part) => CLIENT_PARTS.includes(part), true), moduleType: "ts" };
    },
    transform: {
      filter: { id: /\.ts$/, code: DEFINITION },
      handler: (code, id) => ({ code: cutParts(code, id, (part) => !DRAWN_PARTS.includes(part), false), map: null }),
    },
  };
}

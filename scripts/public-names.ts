// Reads the package's public names from its declarations. `npm run api` writes them to api/names.txt, and
// their doc comments to docs/api.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import manifest from "../package.json" with { type: "json" };
import { apiPages, type Exported, typeNameOf } from "./api-pages.ts";
import { ROOT } from "./build/entries.ts";
import { emitDeclarations } from "./build/types.ts";

export const NAMES_FILE = join(ROOT, "api/names.txt");
export const PAGES_FOLDER = join(ROOT, "docs/api");

export interface PublicNames {
  /** Sorted lines such as `/client Session` and `/client Input (type)`. */
  names: string[];
  /** A line for each of our types that a public signature names, and that no entry exports. */
  unexported: string[];
  /** The text of each page of docs/api, by its file's name. */
  pages: Map<string, string>;
}

/** Each entry of the package, with its declaration file's path from `dist`. */
const ENTRIES = Object.entries(manifest.exports)
  .map(([entry, target]) => [entry.slice(1) || "/", typeof target === "string" ? target : target.types] as const)
  .filter(([, path]) => path.startsWith("./dist/"))
  .map(([entry, path]) => [entry, path.slice("./dist/".length).replace(/\.js$/, ".d.ts")] as const);

/** An alias that its own file keeps to itself only shortens a declaration. */
const isShorthand = ({ declarations = [] }: ts.Symbol): boolean =>
  declarations.every(
    (node) => ts.isTypeAliasDeclaration(node) && !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export),
  );

const isSignature = (node: ts.Node): boolean => ts.isFunctionLike(node) && !ts.isIndexSignatureDeclaration(node);

function read(folder: string): PublicNames {
  const files = ENTRIES.map(([, path]) => join(folder, path));
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"], types: [] });
  const checker = program.getTypeChecker();
  const resolved = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

  const names: string[] = [];
  const all: Exported[] = [];
  for (const [entry, path] of ENTRIES)
    for (const symbol of checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(join(folder, path))!)!,
    )) {
      const typeOnly = symbol.declarations?.some(ts.isTypeOnlyExportDeclaration);
      const isValue = !typeOnly && resolved(symbol).flags & ts.SymbolFlags.Value;
      names.push(`${entry} ${symbol.name}${isValue ? "" : " (type)"}`);
      all.push({ entry, name: symbol.name, symbol: resolved(symbol) });
    }
  const exported = new Set(all.map(({ symbol }) => symbol));

  const unexported = new Map<ts.Symbol, string>();
  const reached = new Set(exported);
  for (const owner of reached) {
    const visit = (node: ts.Node, inSignature: boolean): void => {
      // A base class need not be exported, since its members are checked as inherited.
      const base = ts.isExpressionWithTypeArguments(node) ? node.expression : undefined;
      const name = base ?? (inSignature ? typeNameOf(node) : undefined);
      const found = name && checker.getSymbolAtLocation(name);
      const symbol = found && resolved(found);
      const file = symbol?.declarations?.[0]?.getSourceFile().fileName;
      if (symbol && file?.startsWith(folder) && !(symbol.flags & ts.SymbolFlags.TypeParameter)) {
        reached.add(symbol);
        if (!base && !exported.has(symbol) && !isShorthand(symbol))
          unexported.set(
            symbol,
            `${symbol.name} (${relative(folder, file).replace(".d.ts", ".ts")}), in ${owner.name}`,
          );
      }
      ts.forEachChild(node, (child) => visit(child, inSignature || isSignature(node)));
    };
    // The fields of plain data are no signature. Their types are reached by index, as in `Anova["effects"]`.
    for (const node of owner.declarations ?? [])
      visit(node, !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node));
  }
  const pages = apiPages(checker, all, (node) => node.getSourceFile().fileName.startsWith(folder));
  return { names: names.sort(), unexported: [...unexported.values()].sort(), pages };
}

export async function publicNames(): Promise<PublicNames> {
  // The folder is inside the project, so that the declarations find their packages and are ES modules.
  mkdirSync(join(ROOT, "dist"), { recursive: true });
  const folder = mkdtempSync(join(ROOT, "dist/names-"));
  try {
    await emitDeclarations(folder);
    return read(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) {
  const { names, unexported, pages } = await publicNames();
  writeFileSync(NAMES_FILE, `${names.join("\n")}\n`);
  rmSync(PAGES_FOLDER, { recursive: true, force: true });
  mkdirSync(PAGES_FOLDER);
  for (const [file, text] of pages) writeFileSync(join(PAGES_FOLDER, file), text);
  console.log(`The package exports ${names.length} names.`);
  if (unexported.length > 0) {
    console.error(`Export these types, or mark the members that use them @internal:\n${unexported.join("\n")}`);
    process.exitCode = 1;
  }
}

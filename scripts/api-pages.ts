// Turns the package's declarations and their doc comments into the pages under docs/api, one for each entry.
import ts from "typescript";

/** A name that an entry exports, and what it stands for. */
export interface Exported {
  /** Such as `/client`, or `/` for the root. */
  entry: string;
  name: string;
  symbol: ts.Symbol;
}

/** A longer type says less than its name and comment do. An editor shows it in full. */
const MOST_TYPE_CHARACTERS = 240;

const pageOf = (entry: string): string => `${entry.slice(1) || "server"}.md`;
const packageOf = (entry: string): string => `colyseus-lagroom${entry === "/" ? "" : entry}`;
const code = (text: string): string => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);

const printer = ts.createPrinter({ removeComments: true });

function print(node: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/import\("[^"]*"\)\./g, "")
    .replace(/\s+/g, " ")
    .replace(/FieldBuilder<(\w+), \w+, \w+>/g, "$1")
    .replaceAll("; }", " }")
    .replaceAll("[ ", "[")
    .replaceAll(" ]", "]");
}

/** The name by which a node refers to a type, if it does. */
export function typeNameOf(node: ts.Node): ts.Node | undefined {
  if (ts.isTypeReferenceNode(node)) return node.typeName;
  return ts.isImportTypeNode(node) && !node.isTypeOf ? node.qualifier : undefined;
}

/** A type after its separator, or nothing if it is too long to read or only names a schema. */
function typed(separator: string, type: ts.TypeNode | undefined): string {
  const text = type ? print(type) : "";
  return text && text.length <= MOST_TYPE_CHARACTERS && !/\bz\.|Zod|typeof/.test(text) ? separator + text : "";
}

function called({ parameters, type }: ts.SignatureDeclaration): string {
  const parameter = ({ dotDotDotToken, name, questionToken, type }: ts.ParameterDeclaration): string =>
    `${dotDotDotToken ? "..." : ""}${ts.isIdentifier(name) ? name.text : "options"}${questionToken ? "?" : ""}${typed(": ", type)}`;
  return `(${parameters.map(parameter).join(", ").replace("...none: []", "")})${type?.kind === ts.SyntaxKind.VoidKeyword ? "" : typed(": ", type)}`;
}

/** How a declaration reads under a name: with its parameters if it can be called, and otherwise with its type. */
function signatureOf(name: string, node: ts.Declaration): string {
  if (ts.isTypeAliasDeclaration(node)) return name + (ts.isTypeLiteralNode(node.type) ? "" : typed(" = ", node.type));
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node))
    return [name, ...(node.heritageClauses ?? []).map(print).filter((text) => !text.includes("_base"))].join("");
  if (ts.isFunctionLike(node) && !ts.isAccessor(node)) return name + called(node);
  const { type } = node as { type?: ts.TypeNode };
  return name + (type && ts.isFunctionTypeNode(type) ? called(type) : typed(": ", type));
}

/** Makes each entry's page, by its file's name. `isOurs` tells the package's declarations from those of its peers. */
export function apiPages(
  checker: ts.TypeChecker,
  exported: Exported[],
  isOurs: (node: ts.Node) => boolean,
): Map<string, string> {
  const symbols = new Set(exported.map(({ symbol }) => symbol));

  const commentOf = (symbol: ts.Symbol): string =>
    ts
      .displayPartsToString(symbol.getDocumentationComment(checker))
      // A list keeps its lines.
      .replace(/\s+(- )?/g, (space, dash = "") => (dash && space.includes("\n") ? "\n" : " ") + dash)
      .replace(/\bdocs\/([\w/-]+\.md(?:#[\w-]+)?)/g, "[$1](../$1)");

  /** Whether a member belongs under this owner, and not under another exported name from which it is inherited. */
  function isOwn(member: ts.Symbol, owner: ts.Symbol): boolean {
    const node = member.declarations?.[0];
    if (!node || !isOurs(node) || /^(#|__|prototype$)/.test(member.name)) return false;
    if (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) return false;
    // An override with no comment of its own adds nothing to what its base says.
    const overrides = ts.isClassLike(node.parent) && ts.getJSDocCommentsAndTags(node).length === 0;
    if (overrides && commentOf(member)) return false;
    const parentName = ts.getNameOfDeclaration(node.parent as ts.Declaration);
    const parent = parentName && checker.getSymbolAtLocation(parentName);
    return !parent || parent === owner || !symbols.has(parent);
  }

  function memberLines(type: ts.Type, owner: ts.Symbol, prefix: string): string[] {
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [];
    return type
      .getProperties()
      .filter((member) => isOwn(member, owner))
      .map((member) => {
        const name = prefix + member.name + (member.flags & ts.SymbolFlags.Optional ? "?" : "");
        const comment = commentOf(member);
        return `- ${code(signatureOf(name, member.declarations![0]!))}${comment && ` ${comment}`}`;
      });
  }

  /** The type as the compiler works it out, for a name whose declaration shows nothing. */
  const inferredOf = (symbol: ts.Symbol): string =>
    checker
      .typeToString(
        symbol.flags & ts.SymbolFlags.Value ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol),
        undefined,
        ts.TypeFormatFlags.InTypeAlias,
      )
      .replace(/"[^"]*node_modules\/((@[^/]+\/)?[^/"]+)[^"]*"/g, '"$1"');

  function sectionOf({ name, symbol }: Omit<Exported, "entry">): string {
    const declarations = symbol.declarations ?? [];
    const isValue = symbol.flags & ts.SymbolFlags.Value;
    const value = isValue ? checker.getTypeOfSymbol(symbol) : undefined;
    const constructors = declarations
      .flatMap((node) => (ts.isClassDeclaration(node) ? node.members.filter(ts.isConstructorDeclaration) : []))
      .filter((node) => !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private))
      .map((node) => `new ${name}${called(node)}`);
    const signatures = new Set([...declarations.map((node) => signatureOf(name, node)), ...constructors]);
    signatures.delete(name);
    const members = [
      ...(value ? memberLines(value, symbol, `${name}.`) : []),
      ...(symbol.flags & ts.SymbolFlags.Type ? memberLines(checker.getDeclaredTypeOfSymbol(symbol), symbol, "") : []),
    ];
    const parts = [...[...signatures].map(code), commentOf(symbol), members.join("\n")].filter(Boolean);
    return [`## ${name}`, ...(parts.length > 0 ? parts : [code(inferredOf(symbol))])].join("\n\n");
  }

  /** A name that several entries export is described under `/schema` if that has it, and otherwise under the first. */
  function homeOf(symbol: ts.Symbol): string {
    const entries = exported.filter((other) => other.symbol === symbol).map(({ entry }) => entry);
    return entries.includes("/schema") ? "/schema" : entries[0]!;
  }

  /** The package's types that a symbol's section shows by name. */
  function typesIn(section: string, symbol: ts.Symbol): ts.Symbol[] {
    const words = new Set(section.match(/(?<=^(?:- )?`+ ?)[^`]+/gm)?.flatMap((text) => text.split(/\W+/)));
    const found: ts.Symbol[] = [];
    const visit = (node: ts.Node): void => {
      const name = ts.isExpressionWithTypeArguments(node) ? node.expression : typeNameOf(node);
      const named = name && checker.getSymbolAtLocation(name);
      const type = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
      if (type?.declarations?.some(isOurs) && !(type.flags & ts.SymbolFlags.TypeParameter) && words.has(type.name))
        found.push(type);
      ts.forEachChild(node, visit);
    };
    const members = [checker.getTypeOfSymbol(symbol), checker.getDeclaredTypeOfSymbol(symbol)]
      .flatMap((type) => type.getProperties())
      .filter((member) => isOwn(member, symbol));
    for (const { declarations = [] } of [symbol, ...members]) declarations.forEach(visit);
    return found;
  }

  /** The sections of the types that a page's own sections name, directly or not, and that no entry exports. */
  function unexportedSections(own: Exported[]): string[] {
    const sections = new Map(own.map((it) => [it.symbol, sectionOf(it)]));
    for (const [symbol, section] of sections)
      for (const type of typesIn(section, symbol))
        if (!symbols.has(type) && !sections.has(type)) sections.set(type, sectionOf({ name: type.name, symbol: type }));
    return [...sections.values()]
      .slice(own.length)
      .map((section) => `#${section}`)
      .sort();
  }

  function page(entry: string): string {
    const all = exported.filter((it) => it.entry === entry).sort((a, b) => a.name.localeCompare(b.name, "en"));
    const borrowed = all
      .filter(({ symbol }) => homeOf(symbol) !== entry)
      .map(({ name, symbol }) => `[${code(name)}](${pageOf(homeOf(symbol))}#${name.toLowerCase()})`);
    const own = all.filter(({ symbol }) => homeOf(symbol) === entry);
    const unexported = unexportedSections(own);
    const parts = [
      `# ${code(packageOf(entry))}`,
      "`npm run api` makes this page from the doc comments. [The API](../mounting.md#the-api) lists the entries.",
      ...(borrowed.length > 0 ? [`This entry also exports ${borrowed.join(", ")}.`] : []),
      ...own.map(sectionOf),
      ...(unexported.length > 0
        ? ["## Other types", "These are named above, and cannot be imported.", ...unexported]
        : []),
    ];
    return `${parts.join("\n\n")}\n`;
  }

  return new Map([...new Set(exported.map(({ entry }) => entry))].map((entry) => [pageOf(entry), page(entry)]));
}

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import type { Game } from "../../gamekit/game.ts";
import { GAMES } from "../../rooms/index.ts";
import { expand, type Games, type KeyPath, PlanError } from "./expand.ts";
import { plansOf } from "./named.ts";
import { type Plan, planJsonSchema, planSchema } from "./schema.ts";

const MOST_BYTES = 1e6;
const MOST_MISTAKES = 10;

/** The names of the plans that the games bring. */
export const shippedPlans = (games: readonly Game[] = GAMES): string[] => [...plansOf(games).keys()].sort();

/** The file of a plan that is given by its path, or by the name of a game's plan. */
export function planFile(given: string, games: readonly Game[] = GAMES): string {
  if (existsSync(given) && statSync(given).isFile()) return given;
  const file = plansOf(games).get(given);
  if (file) return file;
  throw new LagroomError(
    `There is no plan ${quote(given)}. Give a file, or one of: ${shippedPlans(games).join(", ")}.`,
  );
}

/** Where the deepest part of `path` that the file has begins. */
function offsetOf(yaml: Document, path: KeyPath): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = yaml.getIn(path.slice(0, depth - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path[depth - 1])?.key
      : yaml.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

interface JsonSchema {
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
  oneOf?: JsonSchema[];
}

function keysAt(path: KeyPath): string[] {
  let nodes = [planJsonSchema() as JsonSchema];
  for (const step of path)
    nodes = nodes
      .flatMap((node) => (typeof step === "number" ? node.items : node.properties?.[String(step)]) ?? [])
      .flatMap((node) => node.oneOf ?? node);
  return [...new Set(nodes.flatMap((node) => Object.keys(node.properties ?? {})))].filter((key) => key !== "$schema");
}

function mistakesOf(issue: z.core.$ZodIssue): PlanError[] {
  const { path } = issue;
  if (issue.code === "unrecognized_keys") {
    const mend = `Remove it, or choose from: ${keysAt(path).join(", ")}.`;
    return issue.keys.map((key) => new PlanError([...path, key], `Unknown key. ${mend}`));
  }
  if (issue.input === undefined) return [new PlanError(path, "It is missing. Add it.")];
  if (issue.input === null || issue.input === "") return [new PlanError(path, "It is empty. Give it a value.")];
  const message = issue.code === "invalid_key" ? issue.issues[0]!.message : issue.message;
  return [new PlanError(path, `${typeof issue.input === "object" ? "" : `It is ${quote(issue.input)}: `}${message}.`)];
}

// Text that is copied from a web page is often indented with no-break spaces.
const documentOf = (text: string, lineCounter?: LineCounter): Document.Parsed =>
  parseDocument(text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " "), {
    lineCounter,
    prettyErrors: false,
    merge: true,
  });

/** Reads YAML or JSON. The error has a line for each mistake: `file:line: field: what is wrong, and the mend`. */
export function parsePlan(text: string, file: string, games: Games): Plan {
  const lines = new LineCounter();
  const yaml = documentOf(text, lines);
  const where = (offset: number): string => `${file}:${lines.linePos(offset).line}`;
  const [broken] = yaml.errors;
  if (broken) {
    const mend = "Check the indentation, and put quotes around text that has a colon.";
    throw new LagroomError(`${where(broken.pos[0])}: ${broken.message}. ${mend}`);
  }
  if (!isMap(yaml.contents)) throw new LagroomError(`${file}:1: A plan needs at least name, game and conditions.`);

  let mistakes: PlanError[];
  try {
    const result = planSchema.safeParse(yaml.toJS(), { reportInput: true });
    if (result.success) return expand(result.data, games, dirname(file));
    mistakes = result.error.issues.flatMap(mistakesOf);
  } catch (error) {
    // The YAML library finds a bad alias only as it makes the values.
    if (error instanceof ReferenceError) mistakes = [new PlanError([], `${error.message}.`)];
    else if (error instanceof PlanError) mistakes = [error];
    else throw error;
  }
  const told = mistakes.map(
    ({ path, message }) => `${where(offsetOf(yaml, path))}: ${path.join(".") || "plan"}: ${message}`,
  );
  throw new LagroomError(told.slice(0, MOST_MISTAKES).join("\n"));
}

function textOf(file: string): string {
  if (statSync(file).size > MOST_BYTES) throw new LagroomError(`${file} is over 1 MB, too large for a plan.`);
  return legacyHookDecode(readFileSync(file));
}

/** A plan's `game` as it is written, before anything is checked. It is empty if the plan has none. */
export function writtenGame(file: string): string {
  const game = documentOf(textOf(file)).get("game");
  return typeof game === "string" ? game : "";
}

export function readPlan(given: string, games: Games): Plan {
  const file = planFile(given, games.known);
  return parsePlan(textOf(file), file, games);
}

import { LagroomError } from "../core/error.ts";
import { parseLink } from "./parse.ts";
import type { Link } from "./profile.ts";

/** Reads a `--link` argument. */
export function linkFromText(text: string): Link {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return parseLink(Number(text));
  if (!text.trim().startsWith("{")) return parseLink(text);
  try {
    return parseLink(JSON.parse(text));
  } catch (error) {
    throw error instanceof SyntaxError ? new LagroomError(`The link is not valid JSON: ${error.message}.`) : error;
  }
}

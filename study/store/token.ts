import { createHmac, randomBytes } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LagroomError } from "../../core/error.ts";
import { writing } from "./disk.ts";

export const SHORTEST_TOKEN = 16;
/** Keys are typed in headsets, so no two of these look alike. */
const KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz023456789";
const KEY_LENGTH = 10;

/** The console's token, which is made the first time that it is asked for. */
export function tokenIn(dir: string): string {
  const path = join(dir, "console-token");
  const token = writing(path, () => {
    mkdirSync(dir, { recursive: true });
    const read = (): string => (existsSync(path) ? readFileSync(path, "utf8").trim().split(/\s/)[0]! : "");
    // Processes that start together may each add a line, and all then take the first.
    if (!read()) appendFileSync(path, `${randomBytes(24).toString("base64url")}\n`, { mode: 0o600, flush: true });
    return read();
  });
  if (token.length < SHORTEST_TOKEN) throw new LagroomError(`The token in ${path} is too short. Delete that file.`);
  return token;
}

/** The secret in one person's link. It follows from the token, so the data holds none, and a restart keeps them all. */
export function keyFor(token: string, name: string): string {
  const digest = createHmac("sha256", token).update(name).digest();
  return Array.from(digest.subarray(0, KEY_LENGTH), (byte) => KEY_LETTERS[byte % KEY_LETTERS.length]).join("");
}

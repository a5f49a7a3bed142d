import type { Command } from "../../study/overview.ts";

const STORED = "lagroom-console-token";
/** The console's own folder, seen from the page or from its replay. */
const ROOT = new URL(location.pathname.replace(/(replay\/)?[^/]*$/, ""), location.href);

/** The server refused the token. */
export class Unauthorised extends Error {}

export function keepToken(token: string): void {
  localStorage.setItem(STORED, token.trim());
}

/** Takes the token from the address, where it would otherwise stay on the screen and in the history. */
export function takeToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  keepToken(token);
  history.replaceState(null, "", location.pathname + location.search);
}

/** Asks the console's server, with the token: `overview`, `trials`, `recordings/ID` or `data.zip`. */
export async function request(path: string, body?: unknown): Promise<Response> {
  // Anything else cannot be the token, and would not fit in a header.
  const token = (localStorage.getItem(STORED) ?? "").replace(/[^ -~]/g, "");
  const response = await fetch(new URL(`api/${path}`, ROOT), {
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    ...(body !== undefined && { method: "POST", body: JSON.stringify(body) }),
  });
  if (response.ok) return response;
  const { error } = (await response.json()) as { error: string };
  throw response.status === 401 ? new Unauthorised(error) : new Error(error);
}

export async function send(command: Command): Promise<void> {
  await request("command", command);
}

export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(path)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

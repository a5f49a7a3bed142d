// Today's code and the release, behind the public API that they share.
import { execFileSync } from "node:child_process";
import { type Entry, importFrom, importRelease, importReleasePeer, type Peer, ROOT } from "./release.ts";

/** `lagroom` is today's source. `build` is what users install of it, which a server whose CPU is measured runs. */
export type Version = "lagroom" | "build" | "release";

let built = false;

/** Call it before starting a process that loads `build`. */
export function buildOnce(): void {
  if (!built)
    execFileSync("npm", ["run", "--silent", "build", "--", "library"], { cwd: ROOT, stdio: ["ignore", 2, 2] });
  built = true;
}

const TODAY = {
  "@colyseus/core": () => import("@colyseus/core"),
  "@colyseus/schema": () => import("@colyseus/schema"),
  "@colyseus/sdk": () => import("@colyseus/sdk"),
  "@colyseus/ws-transport": () => import("@colyseus/ws-transport"),
  ".": () => import("../index.ts"),
  "./client": () => import("../client/net/index.ts"),
  "./impairment": () => import("../impairment/index.ts"),
  "./loadtest": () => import("../loadtest/index.ts"),
};

export function load<Name extends keyof typeof TODAY>(version: Version, name: Name): ReturnType<(typeof TODAY)[Name]> {
  const isPeer = name.startsWith("@");
  let loading: Promise<unknown>;
  if (version === "release") loading = isPeer ? importReleasePeer(name as Peer) : importRelease(name as Entry);
  else loading = version === "build" && !isPeer ? importFrom(ROOT, name) : TODAY[name]();
  return loading as ReturnType<(typeof TODAY)[Name]>;
}

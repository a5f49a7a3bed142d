// Today's code and the release, behind the public API that they share.
import { type Entry, importRelease, importReleasePeer, type Peer } from "./release.ts";

export type Version = "lagroom" | "release";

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
  const released = (): Promise<unknown> =>
    name.startsWith("@") ? importReleasePeer(name as Peer) : importRelease(name as Entry);
  const loading = version === "lagroom" ? TODAY[name]() : released();
  return loading as ReturnType<(typeof TODAY)[Name]>;
}

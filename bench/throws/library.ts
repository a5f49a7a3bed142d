// The public entries that the scenes use, from today's code or from the release.
import * as colyseus from "@colyseus/core";
import * as schema from "@colyseus/schema";
import * as client from "../../client/net/index.ts";
import * as impairment from "../../impairment/index.ts";
import * as server from "../../index.ts";
import * as loadtest from "../../loadtest/index.ts";
import { importRelease, importReleasePeer, RELEASE } from "../release.ts";

/** Today's code under the papers' netcode, the release under its default one, and today's code under its default one. */
export const BUILDS = ["reference", RELEASE, "adaptive"] as const;
export type Build = (typeof BUILDS)[number];

export type Library = Pick<typeof colyseus, "Room" | "definePlugins"> &
  Pick<typeof schema, "schema" | "t"> &
  Pick<typeof client, "Bodies" | "Carried" | "Session" | "rapierPhysics"> &
  Pick<typeof impairment, "ImpairmentPlugin"> &
  Pick<typeof server, "AuthorityPlugin" | "MotionPlugin" | "SharedState" | "REFERENCE"> &
  Pick<typeof loadtest, "VirtualTime">;

export async function loadLibrary(build: Build): Promise<Library> {
  if (build !== RELEASE) return { ...colyseus, ...schema, ...client, ...impairment, ...server, ...loadtest };
  const entries = await Promise.all([
    ...(["@colyseus/core", "@colyseus/schema"] as const).map((name) => importReleasePeer<object>(name)),
    ...(["./client", "./impairment", ".", "./loadtest"] as const).map((entry) => importRelease<object>(entry)),
  ]);
  return Object.assign({}, ...entries) as Library;
}

import { Server } from "@colyseus/core";
import { requirePart, requireUse } from "./missing.ts";

requireUse(Server, ".current");

/** The process's Colyseus server, once it has been created. It has its `transport` and `router` only later. */
export function currentServer(): Partial<Pick<Server, "options" | "router" | "transport">> {
  const server = Server.current as Server | undefined;
  requirePart(!server || server.options, "Server.options");
  return server ?? {};
}

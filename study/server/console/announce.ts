import type { AddressInfo } from "node:net";
import { Server as TlsServer } from "node:tls";
import type { Express, Router } from "express";
import { currentServer } from "../../../core/colyseus/server.ts";
import { loadExpress } from "../../../gamekit/hosting/express.ts";

const LOCAL = ["0.0.0.0", "127.0.0.1", "::", "::1"];

/** Calls back with the origin of this process's Colyseus server once that listens, or with "" if it has no port. */
function withOrigin(done: (origin: string) => void): void {
  const server = currentServer().transport?.server;
  if (!server) return done("");
  const listening = (): void => {
    const { address, family, port } = server.address() as AddressInfo;
    const host = LOCAL.includes(address) ? "localhost" : family === "IPv6" ? `[${address}]` : address;
    done(port ? `${server instanceof TlsServer ? "https" : "http"}://${host}:${port}` : "");
  };
  if (server.listening) listening();
  else server.once("listening", listening);
}

/**
 * Wraps the console so that it prints its link on standard error, which ends in `ending`. Express tells an app where it is mounted, but not
 * a router, and tells neither when they are mounted on a router.
 */
export function announcing(router: Router, ending: string): Express {
  const app = loadExpress()().disable("x-powered-by").use(router);
  const unplaced = setImmediate(() =>
    console.error(`Lagroom's console is at the path where you mounted it, then /${ending}`),
  );
  return app.once("mount", () => {
    clearImmediate(unplaced);
    const path = `${app.path()}/`.replace(/\/+$/, "/");
    withOrigin((origin) => console.error(`Lagroom's console is at ${origin}${path}${ending}`));
  });
}

import { createServer, type Server as HttpServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import type { Server } from "@colyseus/core";
import { Command, Option } from "commander";
import { renderUnicodeCompact } from "uqr";
import { LagroomError } from "../core/error.ts";
import { limitRequests } from "../gamekit/hosting/requests.ts";
import { authorities } from "../gamekit/hosting/trust.ts";
import { filePath, whole } from "./arguments.ts";

export interface ListenOptions {
  port: number;
  lan?: boolean;
  host?: string;
  cert?: string;
  key?: string;
  /** Where a generated certificate is kept. */
  data: string;
}

const EVERYWHERE = ["0.0.0.0", "::"];
const LAST_PORT = 65535;

/** The options of every command that serves, but for `--data`. */
export const listenOptions = (): Option[] => [
  new Option("--port <n>", "the port; 0 takes a free one").env("PORT").argParser(whole).default(2567),
  new Option("--lan", "serve https to the local network, which headsets need"),
  new Option("--host <address>", "the address to listen on (default: 127.0.0.1, or every one with --lan)"),
  new Option("--cert <file>", "serve https with this certificate, as PEM").argParser(filePath),
  new Option("--key <file>", "its private key, as PEM").argParser(filePath),
];

/** The addresses by which others can reach a listener. A home or office network's comes before a container bridge's. */
export function hostsFor(bound: string, interfaces = networkInterfaces()): string[] {
  if (!EVERYWHERE.includes(bound)) return [bound];
  const outer = Object.values(interfaces).flatMap((list = []) =>
    list.filter((it) => it.family === "IPv4" && !it.internal),
  );
  const rank = (address: string): number => (address.startsWith("192.168.") ? 0 : address.startsWith("10.") ? 1 : 2);
  const addresses = outer.map(({ address }) => address).sort((a, b) => rank(a) - rank(b));
  return addresses.length > 0 ? addresses : ["localhost"];
}

async function webServer({ lan, cert, key, data }: ListenOptions, hosts: string[]): Promise<HttpServer> {
  if ((cert === undefined) !== (key === undefined)) throw new LagroomError("Give --cert and --key together.");
  if (!lan && !cert) return createServer();
  const { authorityOf, keptCertificate, readCertificate } = await import("./certificate.ts");
  const names = [...new Set(["localhost", "127.0.0.1", ...hosts])];
  if (cert && key) return createSecureServer(await readCertificate(cert, key));
  const kept = await keptCertificate(data, names);
  const server = createSecureServer(kept);
  authorities.set(server, authorityOf(kept)!);
  return server;
}

/** Starts the Colyseus server that `define` builds on a web server, and returns its addresses, the likeliest first. */
export async function listen(options: ListenOptions, define: (server: HttpServer) => Server): Promise<string[]> {
  const { port, lan, cert, host = lan ? "0.0.0.0" : "127.0.0.1" } = options;
  if (port < 0 || port > LAST_PORT) throw new LagroomError(`There is no port ${port}. Choose from 0 to ${LAST_PORT}.`);
  const hosts = hostsFor(host);
  const server = await webServer(options, hosts);
  // Colyseus only logs a failure to listen, and then waits for ever.
  await new Promise((resolve, reject) => {
    const colyseus = define(server);
    server.removeAllListeners("error").on("error", (error: NodeJS.ErrnoException) => {
      if (server.listening) console.error(error);
      reject(
        error.code === "EADDRINUSE" ? new LagroomError(`Port ${port} is in use. Choose another with --port.`) : error,
      );
    });
    colyseus.listen(port, host).then(resolve, reject);
  });
  const shown = (name: string): string =>
    name === "127.0.0.1" && !lan ? "localhost" : isIPv6(name) ? `[${name}]` : name;
  return hosts.map(
    (name) => `${lan || cert ? "https" : "http"}://${shown(name)}:${(server.address() as AddressInfo).port}/`,
  );
}

export const qrCode = (url: string): string => renderUnicodeCompact(url, { border: 2 });

/** Says how headsets and phones get to a server that has these addresses. */
export function printWayIn([url, ...others]: string[], { lan, cert }: ListenOptions): void {
  if (!lan) return console.log("For headsets and phones on your network, add --lan.");
  if (others.length > 0) console.log(`Or, on another of this machine's networks: ${others.join(" ")}`);
  console.log(qrCode(url!));
  if (!cert) console.log("Each browser warns once about the certificate. Choose Advanced, then Proceed.");
}

/** Serves a user's own server as `lagroom serve` does ours. A mistake in `args` ends the process, with its cause. */
export async function listenByFlags(define: (server: HttpServer) => Server, args: string[]): Promise<string[]> {
  if (typeof define !== "function")
    throw new LagroomError(
      "lagroomListen needs a function: (server) => defineServer({ transport: new WebSocketTransport({ server }) }).",
    );
  const command = new Command().option("--data <folder>", "where a generated certificate is kept", "lagroom-data");
  for (const option of listenOptions()) command.addOption(option);
  const options = command.parse(args, { from: "user" }).opts<ListenOptions>();
  limitRequests();
  const urls = await listen(options, define).catch((error: unknown) => {
    if (error instanceof LagroomError) command.error(error.message);
    throw error;
  });
  console.log(`Play at ${urls[0]}`);
  printWayIn(urls, options);
  return urls;
}

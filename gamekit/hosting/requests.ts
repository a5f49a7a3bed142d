import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage, ServerResponse } from "node:http";
import { matchMaker } from "@colyseus/core";
import proxyAddress from "proxy-addr";
import { currentServer } from "../../core/colyseus/server.ts";
import { LagroomError, quote } from "../../core/error.ts";
import { Teardown, type Undo } from "../../core/events.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { ADDRESS_OPTION } from "../room/capacity.ts";
import { GameRoom } from "../room/room.ts";
import { admitRequest, REDIS_AWAY } from "./outage.ts";

interface Emitter {
  emit(event: string, ...args: unknown[]): boolean;
}

/** Our rooms' options are a few hundred bytes. */
const OUR_OPTIONS_BYTES = 16_384;
/** For the host's own rooms: what Colyseus allows under its Vite plugin. */
const OTHER_OPTIONS_BYTES = 1_048_576;
let privateRanges: ReturnType<typeof proxyAddress.compile> | undefined;
const isPrivate = (address: string, hop: number): boolean =>
  (privateRanges ??= proxyAddress.compile(["loopback", "linklocal", "uniquelocal"]))(address, hop);
const guarded = new WeakSet<Emitter>();
/** The calls of `limitRequests` that have not been undone. */
const callers = new Set<object>();
const teardown = new Teardown();

/**
 * Turns away the HTTP requests by which any client could end this process's Colyseus server, or fill its memory.
 * `lagroomRooms` and `lagroomPage` call it. Requests for the host's Express routes are left alone. It returns its undo,
 * and the limits end when every call has been undone. An app given as `createServer(app)` cannot be told from none, so
 * there `TRACE` and malformed requests are refused, and `X-Forwarded-Proto` keeps only its first scheme. The options of
 * Lagroom's rooms gain the visitor's `lagroomAddress`.
 */
export function limitRequests(...none: []): Undo {
  const [given] = none as unknown[];
  if (given !== undefined) throw new LagroomError(`limitRequests takes no options, and was given ${quote(given)}.`);
  const caller = {};
  if (callers.add(caller).size === 1) {
    // Rooms are defined before their server exists. Node reports each connection before it reads from it.
    subscribe("net.server.socket", guardCurrentServer);
    teardown.add(() => unsubscribe("net.server.socket", guardCurrentServer));
  }
  return () => {
    if (callers.delete(caller) && callers.size === 0) teardown.run();
  };
}

function guardCurrentServer(): void {
  const server = currentServer().transport?.server;
  if (server && !guarded.has(server)) guard(server);
}

function guard(server: Emitter): void {
  guarded.add(server);
  // Colyseus puts its own listener first, and no listener can stop another.
  const { original: emit, lift } = shadow(server, "emit", (event, ...args): boolean => {
    const [request, response] = args as [IncomingMessage, ServerResponse];
    if (event === "upgrade" && !URL.canParse(`ws://server${request.url}`)) request.socket.destroy();
    else if (event === "request" && isForColyseus(request)) screen(request, response, () => emit(event, ...args));
    else return emit(event, ...args);
    return true;
  });
  teardown.add(lift, () => guarded.delete(server));
}

/** Colyseus answers its own routes, and every other request too if there is no Express app. */
function isForColyseus({ method = "", url = "" }: IncomingMessage): boolean {
  const { options, router } = currentServer();
  return !options?.express || router?.findRoute(method, url.split("?")[0]) !== undefined;
}

function screen(request: IncomingMessage & { body?: string }, response: ServerResponse, pass: () => void): void {
  const refuse = (code: number, error: string): void => {
    // Without Colyseus's CORS headers, a page of another origin could not read the reason.
    const { controller } = matchMaker;
    const cors = controller.getCorsHeaders(new Headers(request.headers as Record<string, string>));
    response.writeHead(code, {
      ...{ ...controller.DEFAULT_CORS_HEADERS, ...cors },
      ...{ "content-type": "application/json", connection: "close" },
    });
    response.end(JSON.stringify({ code, error }));
  };
  const path = pathOf(request);
  if (path === undefined) return refuse(400, "The request's method, path, Host or X-Forwarded-Proto is malformed.");
  // Under Colyseus's Vite plugin the router has no such route, and the body must stay in its stream.
  const route = path.startsWith("/matchmake/") ? currentServer().router?.findRoute(request.method, path) : undefined;
  const target: string | undefined = route?.params?.roomName;
  if (target === undefined) return pass();
  if (!admitRequest()) return refuse(503, REDIS_AWAY);

  const room = matchMaker.getRoomClass(target)?.prototype ?? matchMaker.getLocalRoomById(target);
  const limit = room instanceof GameRoom ? OUR_OPTIONS_BYTES : OTHER_OPTIONS_BYTES;
  // A connection that was reset has lost its address, so its room would count against nobody.
  const overTcp = typeof currentServer().transport?.server?.address() !== "string";
  if (overTcp && request.socket.remoteAddress === undefined) return void request.socket.destroy();
  // Colyseus takes `request.body` in place of the stream.
  void readText(request, response, limit, (error) => {
    if (error?.status === 413) return refuse(413, `Room and join options may take at most ${limit} bytes.`);
    if (error || (room instanceof GameRoom && !addAddress(request))) return refuse(400, "The options are not JSON.");
    pass();
  });
}

let express: Promise<{ default: typeof import("express") }> | undefined;

/** Express is imported on first use, and in a way that a bundler of the host's server can follow. */
async function readText(
  request: IncomingMessage,
  response: ServerResponse,
  limit: number,
  done: (error?: { status?: number }) => void,
): Promise<void> {
  const { text } = (await (express ??= import("express"))).default;
  text({ limit, type: () => true, inflate: false })(request, response, done);
}

/** Colyseus builds this `Request` outside any `try`, so one that cannot be built ends the process. */
function pathOf({ method, headers, url = "" }: IncomingMessage): string | undefined {
  // Each proxy of a chain adds its own, and Colyseus takes the whole list for a scheme.
  const schemes = headers["x-forwarded-proto"];
  if (schemes) headers["x-forwarded-proto"] = String(schemes).split(",")[0]!.trim();
  const address = `${headers["x-forwarded-proto"] || "http"}://${headers.host}${url}`;
  try {
    return new URL(new Request(address, { method, headers: headers as Record<string, string> }).url).pathname;
  } catch {
    return undefined;
  }
}

/** Colyseus does not tell a room who creates it, so the address goes among the options, over any that the client gave. */
function addAddress(request: IncomingMessage & { body?: string }): boolean {
  // Only a proxy on a private network, or on a Unix socket, which has no address, is believed.
  const address = proxyAddress(request, (hop, i) => hop === undefined || isPrivate(hop, i));
  try {
    request.body = JSON.stringify({ ...JSON.parse(request.body || "{}"), [ADDRESS_OPTION]: address });
    request.headers["content-type"] = "application/json";
    return true;
  } catch {
    return false;
  }
}

import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { shadow } from "../impairment/shadow.ts";

/** Room and join options are a few hundred bytes. */
const MATCHMAKING_BYTES = 16_384;

/** Colyseus builds this from each request, outside any `try`: one that cannot be built ends the process. */
function isWellFormed({ headers, url = "" }: IncomingMessage): boolean {
  const address = `${String(headers["x-forwarded-proto"] || "http")}://${headers.host}${url}`;
  try {
    return url.startsWith("/") && Boolean(new Request(address, { headers: headers as Record<string, string> }));
  } catch {
    return false;
  }
}

function refusalOf(request: IncomingMessage): [code: number, error: string] | undefined {
  // Each proxy of a chain adds its own, and Colyseus takes the whole list for a scheme.
  const schemes = request.headers["x-forwarded-proto"];
  if (schemes) request.headers["x-forwarded-proto"] = String(schemes).split(",")[0]!.trim();
  if (!isWellFormed(request)) return [400, "The request's Host, X-Forwarded-Proto or path is malformed."];
  if (!request.url!.includes("matchmake")) return undefined;
  if (Number(request.headers["content-length"]) > MATCHMAKING_BYTES)
    return [413, `Room and join options may take at most ${MATCHMAKING_BYTES} bytes.`];
  // A body that is sent in chunks states no length.
  let bytes = 0;
  const { original: push } = shadow(request, "push", (chunk: Buffer | null): boolean => {
    if ((bytes += chunk?.length ?? 0) <= MATCHMAKING_BYTES) return push(chunk);
    request.destroy();
    return false;
  });
  return undefined;
}

/** Turns away the HTTP requests by which any client could end a Colyseus process, or fill its memory. Returns `server`. */
export function limitRequests<T extends Server>(server: T): T {
  // Colyseus puts its own listener first, and no listener can stop another.
  const emitter: { emit(event: string, ...args: unknown[]): boolean } = server;
  const { original: emit } = shadow(emitter, "emit", (event, ...args): boolean => {
    const [request, response] = args as [IncomingMessage, ServerResponse];
    if (event === "upgrade" && !isWellFormed(request)) return Boolean(request.socket.destroy());
    const refusal = event === "request" && refusalOf(request);
    if (!refusal) return emit(event, ...args);
    const [code, error] = refusal;
    response.writeHead(code, { "content-type": "application/json", connection: "close" });
    response.end(JSON.stringify({ code, error }));
    return true;
  });
  return server;
}

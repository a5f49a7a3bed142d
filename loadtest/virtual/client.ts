import { CloseCode, connectClientToRoom, createAuthContext, matchMaker, type ServerError } from "@colyseus/core";
import { Client, type Room } from "@colyseus/sdk";
import { replaceTransport } from "../../core/colyseus/sdk.ts";
import { WebSocketClient } from "@colyseus/ws-transport";
import type { WebSocket } from "ws";
import { MemorySocket } from "./socket.ts";

type Connection = Room["connection"];
type Transport = Connection["transport"];

/** The stock SDK's client, joined to rooms of this process through memory instead of the network. */
export class MemoryClient extends Client {
  constructor() {
    super("ws://memory", { fetchFn: matchmake });
  }

  protected override createRoom<T>(
    ...args: [string, (new () => T)?]
  ): ReturnType<Client["createRoom"]> & Room<unknown, T> {
    const room = super.createRoom<T>(...args);
    // The SDK makes a connection and opens it in one call, so its transport is swapped as it is assigned.
    Object.defineProperty(room, "connection", {
      configurable: true,
      set(connection: Connection) {
        replaceTransport(connection, (events) => new MemoryTransport(events));
        Object.defineProperty(room, "connection", { value: connection, writable: true });
      },
    });
    return room as ReturnType<Client["createRoom"]> & Room<unknown, T>;
  }
}

async function matchmake(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const [, , method = "", name = ""] = new URL(String(url)).pathname.split("/");
  const context = createAuthContext({ headers: new Headers(init?.headers) });
  try {
    return Response.json(
      await matchMaker.controller.invokeMethod(method, name, JSON.parse(String(init?.body)), context),
    );
  } catch (error) {
    const { code, message } = error as ServerError;
    return Response.json({ code, error: message }, { status: code >= 400 && code < 600 ? code : 500 });
  }
}

class MemoryTransport implements Transport {
  /** Named as in the SDK's WebSocket transport. */
  ws: MemorySocket | undefined;

  constructor(readonly events: Connection["events"]) {}

  get isOpen(): boolean {
    return this.ws?.readyState === 1;
  }

  connect(address: string): void {
    const { pathname, searchParams } = new URL(address);
    const [near, far] = MemorySocket.pair();
    this.ws = near;
    near.on("message", (data: Buffer) => this.events.onmessage?.({ data }));
    near.on("close", (code: number, reason: Buffer) => this.events.onclose?.({ code, reason: String(reason) }));

    const client = new WebSocketClient(searchParams.get("sessionId") ?? "", far as unknown as WebSocket);
    const reconnectionToken = searchParams.get("reconnectionToken") ?? undefined;
    const room = matchMaker.getLocalRoomById(pathname.split("/").pop() ?? "");
    const context = createAuthContext({ headers: {}, token: searchParams.get("_authToken") });
    connectClientToRoom(room, client, context, {
      reconnectionToken,
      skipHandshake: searchParams.has("skipHandshake"),
    }).catch((error: ServerError) =>
      client.error(error.code, error.message, () =>
        far.close(reconnectionToken ? CloseCode.FAILED_TO_RECONNECT : CloseCode.WITH_ERROR),
      ),
    );
  }

  send(data: Uint8Array): void {
    this.ws?.send(data);
  }

  sendUnreliable(data: Uint8Array): void {
    this.send(data);
  }

  close(code?: number, reason?: string): void {
    // As in the SDK's WebSocket transport, a client that means to reconnect does not wait for the server's answer.
    if (code === CloseCode.MAY_TRY_RECONNECT) {
      this.ws?.removeAllListeners();
      this.events.onclose?.({ code, reason });
    }
    this.ws?.close(code, reason);
  }
}

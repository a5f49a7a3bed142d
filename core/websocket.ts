import { WebSocket } from "ws";

/** Colyseus reads the global `WebSocket` when a client reconnects, and Node 20 has none. */
export function provideWebSocket(): void {
  if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });
}

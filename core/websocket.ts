/** Colyseus reads the global `WebSocket` when a client reconnects, and Node 20 has none. */
export async function provideWebSocket(): Promise<void> {
  if ("WebSocket" in globalThis) return;
  const { WebSocket } = await import("ws");
  if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });
}

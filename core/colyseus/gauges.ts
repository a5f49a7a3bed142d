import type { Client } from "@colyseus/core";

/** What a transport's socket can say about data that waits to be sent. WebTransport's has none of it, so none is required. */
interface Gauges {
  /** The unsent bytes, as `ws` counts them. */
  bufferedAmount?: number;
  /** Node's own timeouts read this to tell a slow reader from a dead one. */
  _socket?: { _handle?: { writeQueueSize?: number } | null };
  /** The unsent bytes, as uWebSockets.js counts them. */
  ws?: { getBufferedAmount?(): number };
}

const OPEN = 1;

/** The bytes that wait for a client. They fall only when a whole write has left, and Node joins all that waits into one write. */
export function unsentBytes(client: Client & { readyState?: number }): number {
  // A closed socket of uWebSockets.js throws when it is asked.
  if (client.readyState !== OPEN) return 0;
  const { bufferedAmount, ws } = client.ref as Gauges;
  return bufferedAmount ?? ws?.getBufferedAmount?.() ?? 0;
}

/** The bytes that are left of the write in progress. */
export const writingBytes = (client: Client): number => (client.ref as Gauges)._socket?._handle?.writeQueueSize ?? 0;

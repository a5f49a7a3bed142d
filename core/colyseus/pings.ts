import type { Client } from "@colyseus/core";

/** The transport for `ws` ends a socket that has missed a few pings. This forgives those so far. Others have no such count. */
export function forgivePings({ ref }: Client): void {
  if ("pingCount" in ref) ref.pingCount = 0;
}

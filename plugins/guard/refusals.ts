import type { Client } from "@colyseus/core";
import { MESSAGE, type Refusal } from "../../schema/messages.ts";

const REPEAT_MS = 500;
const lastSent = new WeakMap<Client, Map<string, number>>();

/** Tells a client what was refused and why. A stream of bad samples gets two answers a second, not one for each. */
export function refuse(client: Client, refusal: Refusal): void {
  if (refusal.act === undefined) {
    const sent = lastSent.get(client) ?? new Map<string, number>();
    const nowMs = performance.now();
    if (nowMs - (sent.get(refusal.reason) ?? -Infinity) < REPEAT_MS) return;
    lastSent.set(client, sent.set(refusal.reason, nowMs));
  }
  client.send(MESSAGE.refused, refusal);
}

// A room encodes every patch into one buffer, so a patch that is not sent at once must be copied.
import type { ISendOptions } from "@colyseus/core";

/** The options with which a copy is sent, which spare the layers below from making another. */
export const COPIED: ISendOptions = Object.freeze({});

let last: { patch: Uint8Array; copy: Uint8Array } | undefined;

/** Each client is given the same view of a patch, so one copy serves them all. */
export function copyOfPatch(patch: Uint8Array): Uint8Array {
  if (last?.patch !== patch) last = { patch, copy: Buffer.from(patch) };
  return last.copy;
}

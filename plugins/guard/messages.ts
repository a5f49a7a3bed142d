import type { Client } from "@colyseus/core";
import type { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { refuse } from "./refusals.ts";

/** Wraps a message's handler. A payload that does not fit `schema`, or a `LagroomError` from `handle`, is refused. */
export function checkedHandler<T>(
  type: string | number,
  schema: z.ZodType<T>,
  handle: (client: Client, payload: T) => void,
): (client: Client, raw: unknown) => void {
  return (client, raw) => {
    let reason: "malformed" | "not-allowed" = "malformed";
    try {
      const payload = parse(`message ${type}`, schema, raw);
      reason = "not-allowed";
      handle(client, payload);
    } catch (error) {
      if (!(error instanceof LagroomError)) throw error;
      refuse(client, { reason, message: error.message });
    }
  };
}

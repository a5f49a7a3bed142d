// The verdicts that several of the arbiter's parts give.
import type { RefusalReason } from "../../schema/messages.ts";
import type { Body, Verdict } from "./body.ts";

/** Ends a throw that has landed without being caught. */
export function miss(body: Body): Verdict[] {
  const seat = Math.max(0, body.thrower);
  body.thrower = 0;
  return [{ type: "drop", body, seat, cause: "missed" }];
}

export function refusal(body: Body, seat: number, act: number | undefined, reason: RefusalReason): Verdict[] {
  return [{ type: "refused", body, seat, act, reason }];
}

import { z } from "zod";
import { LagroomError, quote } from "./error.ts";

const MOST_ISSUES = 3;

/** An option that is a function. */
export const callback = <T>(): z.ZodType<T> => z.custom<T>((value) => typeof value === "function", "give a function");

/** Checks `value` against a zod schema. The error names each bad field and its value. */
export function parse<T extends z.ZodType>(what: string, schema: T, value: unknown): z.output<T> {
  // Options are checked seldom, so compiling a fast check for each schema would cost more than it saves.
  const result = schema.safeParse(value, { reportInput: true, jitless: true });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MOST_ISSUES).map((issue) => {
    const field = issue.path.join(".");
    if (issue.code === "unrecognized_keys") {
      const mend = issue.message.startsWith("Unrecognized") ? "" : ` (${issue.message})`;
      return `${field && `${field}: `}unknown key ${quote(issue.keys[0])}${mend}`;
    }
    return `${field || "it"} is ${quote(issue.input)} (${issue.message})`;
  });
  throw new LagroomError(`Bad ${what}: ${issues.join("; ")}.`);
}

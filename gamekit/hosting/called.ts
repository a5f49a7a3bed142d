import { IncomingMessage } from "node:http";
import { LagroomError } from "../../core/error.ts";

/** Throws if a function that makes a handler was itself mounted as one, and so was given a request for its options. */
export function requireCalled(name: string, options: unknown): void {
  if (options instanceof IncomingMessage) throw new LagroomError(`Mount ${name}(), with the brackets, not ${name}.`);
}

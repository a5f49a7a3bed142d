import { logger } from "@colyseus/core";
import { LagroomError } from "../../core/error.ts";

/**
 * Runs the room's own code, such as a listener. A `LagroomError` means that one of its calls was turned down and changed
 * nothing, so the error is logged for the developer, and the result is undefined. Any other error is thrown on.
 */
export function callHost<T>(what: string, task: () => T): T | undefined {
  try {
    return task();
  } catch (error) {
    if (!(error instanceof LagroomError)) throw error;
    logger.error(`The room's ${what} failed:`, error);
    return undefined;
  }
}

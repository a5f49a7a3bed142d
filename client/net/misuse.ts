// The mistakes that are easy to make with anything that is built on a session.
import { LagroomError } from "../../core/error.ts";
import type { Session } from "./session.ts";

/**
 * This asks for a session's methods and not for its class, since a process may have loaded the class twice. Mocha with
 * tsx does: once for `require`, and once for the `import()` of a game's client.
 */
export function checkSession(user: string, session: unknown): void {
  if (typeof (session as Partial<Session> | undefined)?.begin !== "function")
    throw new LagroomError(`The first argument of ${user} is not a Session. Give it \`await Session.open(room)\`.`);
}

export function checkFrame(user: string, session: Session): void {
  if (session.nowMs === 0) throw new LagroomError(`Call session.begin before the update of ${user}, in each frame.`);
}

// The mistakes that are easy to make with anything that is built on a session.
import { LagroomError } from "../../core/error.ts";
import { Session } from "./session.ts";

export function checkSession(user: string, session: unknown): void {
  if (!(session instanceof Session))
    throw new LagroomError(`The first argument of ${user} is not a Session. Give it \`await Session.open(room)\`.`);
}

export function checkFrame(user: string, session: Session): void {
  if (session.nowMs === 0) throw new LagroomError(`Call session.begin before the update of ${user}, in each frame.`);
}

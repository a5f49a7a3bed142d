// A player acts on what the server has told them: a catch follows the news of a throw. A replay must keep that order
// however late the news is, so a tape notes the news that each act followed.
import type { GameState } from "../../../schema/game.ts";
import type { SharedState } from "../../../schema/shared.ts";

/** A room's state. Only a game's has trials. */
export type RoomState = { shared: SharedState } & Partial<Pick<GameState, "trial" | "phase" | "startAtMs">>;

/** How far one thing in a room had got. */
export interface News {
  kind: "trial" | "body" | "contest";
  /** The body's or the contest's id. */
  id: string;
  /** It rises with each step: a trial's start or end, a body's hand-over or rest, a contest's opening. */
  step: number;
  /** The room time of that step. It is undefined where the state does not say. */
  atMs: number | undefined;
}

/** Returns undefined if the state has no such thing. */
export function readNews(state: RoomState, kind: News["kind"], id = ""): News | undefined {
  if (kind === "trial") {
    const ended = state.phase === "results";
    if (!state.trial) return undefined;
    return { kind, id, step: 2 * state.trial + Number(ended), atMs: ended ? undefined : state.startAtMs };
  }
  if (kind === "contest") {
    const contest = state.shared.contests.get(id);
    return contest && { kind, id, step: contest.serial, atMs: contest.opensAtMs };
  }
  const body = state.shared.bodies.get(id);
  // A body that the server has placed keeps the time of its last hand-over.
  return (
    body && { kind, id, step: 2 * body.tenure + Number(body.mode === "rest"), atMs: body.by ? body.atMs : undefined }
  );
}

import type { Involvement } from "../../netcode/ranks.ts";
import { type BodyState, readMotion, type SharedState } from "../../schema/shared.ts";
import { add, scale, type Vec3 } from "../../schema/vector.ts";
import type { Player } from "./player.ts";

/** A body in flight concerns those whom it may reach within this time. */
const AHEAD_S = 1.5;

/** Whom and what place a change of one body concerns. */
export function involvementOf(body: BodyState, player: (seat: number) => Player | undefined): Involvement {
  const { position, velocity } = readMotion(body);
  const from = (body.mode === "held" && player(body.holder)?.avatar()?.[body.hand].position) || position;
  const to = body.mode === "flight" ? add(from, scale({ ...velocity, y: 0 }, AHEAD_S)) : from;
  return { seat: body.holder || body.by, from, to };
}

/** Who is holding, throwing or carrying a body, and where. */
export function involvements(shared: SharedState, player: (seat: number) => Player | undefined): Involvement[] {
  const involved: Involvement[] = [];
  const at = (seat: number, point: Vec3 | undefined): void => {
    if (point && seat !== 0) involved.push({ seat, from: point, to: point });
  };
  shared.bodies.forEach((body) => {
    if (body.mode === "held" || (body.mode === "flight" && body.by !== 0)) involved.push(involvementOf(body, player));
  });
  shared.carried.forEach(({ first, second }) => {
    // Each carrier counts as being at both ends, however long the body is.
    for (const end of [first, second])
      for (const seat of [first, second]) at(seat, player(end)?.avatar()?.head.position);
  });
  return involved;
}

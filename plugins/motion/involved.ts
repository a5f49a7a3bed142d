import type { Involvement } from "../../netcode/ranks.ts";
import { readAttitude } from "../../schema/attitude.ts";
import type { BodyState, SharedState } from "../../schema/shared.ts";
import { vec, type Vec3, ZERO } from "../../schema/vector.ts";
import type { Player } from "./player.ts";

/** A body in flight concerns those whom it may reach within this time. */
const AHEAD_S = 1.5;

/** Whom and what place a change of one body concerns. */
export function involvementOf(body: BodyState, player: (seat: number) => Player | undefined): Involvement {
  const { mode, x, y, z } = body;
  const from = (mode === "held" && player(body.holder)?.avatar()?.[body.hand].position) || vec(x, y, z);
  const velocity = mode === "flight" ? readAttitude(body.attitude).velocity : ZERO;
  const to = vec(from.x + velocity.x * AHEAD_S, from.y, from.z + velocity.z * AHEAD_S);
  return { seat: body.holder || body.by, from, to };
}

/** Who is holding or throwing one of `bodies`, or carrying a body, and where. */
export function involvements(
  bodies: readonly BodyState[],
  { carried }: SharedState,
  player: (seat: number) => Player | undefined,
): Involvement[] {
  const involved: Involvement[] = [];
  const at = (seat: number, point: Vec3 | undefined): void => {
    if (point && seat !== 0) involved.push({ seat, from: point, to: point });
  };
  for (const body of bodies)
    if (body.mode === "held" || (body.mode === "flight" && body.by !== 0)) involved.push(involvementOf(body, player));
  carried.forEach(({ first, second }) => {
    // Each carrier counts as being at both ends, however long the body is.
    for (const end of [first, second])
      for (const seat of [first, second]) at(seat, player(end)?.avatar()?.head.position);
  });
  return involved;
}

// Which bodies a live physics world can do without.
import type { Solids } from "../../../netcode/strike/solid.ts";
import { distance } from "../../../schema/vector.ts";
import type { SeenBody } from "./body.ts";
import type { Decks } from "./decks.ts";

/** A moving body joins the world this far, and this many frames, before it could touch anything there. */
const MARGIN_M = 0.3;
const MARGIN_FRAMES = 3;

/** The radius of a ball that holds a body for the next few frames. */
const boundM = ({ solid, before, pose }: SeenBody): number =>
  solid!.radiusM + (before === pose ? 0 : MARGIN_FRAMES * distance(before.position, pose.position));

function isInPlay(body: SeenBody, bodies: readonly SeenBody[], decks: Decks, solids: Solids): boolean {
  const { position } = body.pose;
  const flying = body.current.mode === "flight";
  const reachM = boundM(body) + MARGIN_M;
  for (const other of bodies) {
    if (other === body || distance(position, other.pose.position) > reachM + boundM(other)) continue;
    if (other.current.mode === "rest" || (flying && other.current.mode === "flight")) return true;
  }
  if (flying)
    for (const platform of decks.platforms.all)
      if (
        decks.shaped(platform) &&
        distance(position, platform.pose.position) <= reachM + solids.of(platform.state.kind).radiusM
      )
        return true;
  return false;
}

/**
 * The moving bodies that are far from all that they could knock or be knocked by. A held body disturbs only what rests,
 * since it meets a flight by a strike.
 */
export function outOfPlay(bodies: readonly SeenBody[], decks: Decks, solids: Solids): SeenBody[] {
  return bodies.filter((body) => body.current.mode !== "rest" && !isInPlay(body, bodies, decks, solids));
}

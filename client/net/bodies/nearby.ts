// Which bodies a live physics world can do without.
import type { Solids } from "../../../netcode/strike/solid.ts";
import { distance, type Vec3 } from "../../../schema/vector.ts";
import type { SeenBody } from "./body.ts";
import type { Decks } from "./decks.ts";

/** A moving body joins the world this far, and this many frames, before it could touch anything there. */
const MARGIN_M = 0.3;
const MARGIN_FRAMES = 3;

/** A ball that holds something for the next few frames. */
interface Bound {
  centre: Vec3;
  radiusM: number;
}

/**
 * The moving bodies that are far from all that they could knock or be knocked by. A held body disturbs only what rests,
 * since it meets a flight by a strike.
 */
export function outOfPlay(bodies: readonly SeenBody[], decks: Decks, solids: Solids): Set<SeenBody> {
  const boundsOf = (mode: string): (Bound & { body: SeenBody })[] =>
    bodies
      .filter(({ current }) => current.mode === mode)
      .map((body) => {
        const aheadM = MARGIN_FRAMES * distance(body.before.position, body.pose.position);
        return { body, centre: body.pose.position, radiusM: solids.of(body.state.kind).radiusM + aheadM };
      });
  const [resting, flying, held] = [boundsOf("rest"), boundsOf("flight"), boundsOf("held")];
  const platforms = decks.platforms.all
    .filter(decks.shaped)
    .map(({ pose, state }) => ({ centre: pose.position, radiusM: solids.of(state.kind).radiusM }));
  const clear = (a: Bound, others: Bound[]): boolean =>
    others.every((b) => a === b || distance(a.centre, b.centre) > a.radiusM + b.radiusM + MARGIN_M);
  const apart = [...held, ...flying.filter((bound) => clear(bound, flying) && clear(bound, platforms))];
  return new Set(apart.filter((bound) => clear(bound, resting)).map(({ body }) => body));
}

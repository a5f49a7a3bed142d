import type { PlayerState, SharedState } from "../../schema/shared.ts";
import { SCHEME_NAMES, SCHEMES, type SchemeTraits } from "./index.ts";
import type { Delays, Links, Timing } from "./policy.ts";

/** The room's sync scheme. */
export const schemeOf = ({ scheme }: SharedState): SchemeTraits => SCHEMES[SCHEME_NAMES[scheme]!];

/** A player's one-way delays: the configured ones if the netcode is told them, or else half of the round trip each. */
export function delaysOf({ netcode }: SharedState, { upMs, downMs, rttMs }: PlayerState): Delays {
  return netcode.configuredDelays ? { upMs, downMs } : { upMs: rttMs / 2, downMs: rttMs / 2 };
}

/** The links as one seat sees them. The server does not time a spectator, who gives their own `rttMs`. */
export function linksOf(shared: SharedState, seat: number, rttMs = 0): Links {
  const links: Links = { own: { upMs: rttMs / 2, downMs: rttMs / 2 }, others: [] };
  shared.players.forEach((player) => {
    if (player.seat === seat) links.own = delaysOf(shared, player);
    else links.others.push(delaysOf(shared, player));
  });
  return links;
}

/** The timing that the room's scheme gives a seat, on links without jitter. */
export function timingOf(shared: SharedState, seat: number): Timing {
  return schemeOf(shared).policy({ transitMs: 0, safeMs: 0 }, linksOf(shared, seat));
}

import { NETCODES, type PlayerState, type SharedState } from "../../schema/shared.ts";
import { policies, type Scheme, SCHEMES } from "./index.ts";
import type { Delays, Links, Timing } from "./policy.ts";

export const schemeOf = ({ scheme }: SharedState): Scheme => SCHEMES[scheme]!;

/** `reference` is told the configured delays. `adaptive` has only the round trip that the server measures. */
export function delaysOf({ netcode }: SharedState, { upMs, downMs, rttMs }: PlayerState): Delays {
  return NETCODES[netcode] === "reference" ? { upMs, downMs } : { upMs: rttMs / 2, downMs: rttMs / 2 };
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

/** What the room's scheme makes a seat wait, jitter apart. */
export function timingOf(shared: SharedState, seat: number): Timing {
  return policies[schemeOf(shared)]({ transitMs: 0, safeMs: 0 }, linksOf(shared, seat));
}

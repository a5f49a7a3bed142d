import { playout, skipping } from "./basic.ts";
import { boundedCausality, deltaCausality, groupSync, localLag, virtualTime } from "./equalising.ts";
import type { SyncPolicy } from "./policy.ts";
import { adaptiveDelay, deadReckoning, hybrid, staticDelay } from "./presentation.ts";

/** The sync schemes by name. The state names one by its place here, so new ones go last. */
export const policies = {
  playout,
  skipping,
  "virtual-time": virtualTime,
  // Its work is all on the server: see `ORDERED`.
  "server-ordering": skipping,
  "group-sync": groupSync,
  "local-lag": localLag,
  "delta-causality": deltaCausality,
  "bounded-causality": boundedCausality,
  "static-delay": staticDelay,
  "adaptive-delay": adaptiveDelay,
  "dead-reckoning": deadReckoning,
  hybrid,
} satisfies Record<string, SyncPolicy>;

export type Scheme = keyof typeof policies;
export const SCHEMES = Object.keys(policies) as Scheme[];

/** The schemes in which the server simulates, and clients draw what it sends. */
export const SERVED: Scheme[] = ["skipping", "virtual-time", "server-ordering", "group-sync"];
/** The schemes in which each client simulates, from input that it has held. */
export const LAGGED: Scheme[] = ["local-lag", "delta-causality", "bounded-causality"];
/** The schemes in which the server takes inputs in the order of their timestamps. */
export const ORDERED: Scheme[] = [...SERVED.filter((scheme) => scheme !== "skipping"), ...LAGGED];
/** The schemes in which every screen shows the outcome of a first-come contest at the same moment. */
export const TOGETHER: Scheme[] = ["group-sync", ...LAGGED];

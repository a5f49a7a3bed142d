import { playout, skipping } from "./basic.ts";
import { boundedCausality, deltaCausality, groupSync, localLag, virtualTime } from "./equalising.ts";
import type { SyncPolicy } from "./policy.ts";
import { adaptiveDelay, deadReckoning, hybrid, staticDelay } from "./presentation.ts";

/** Everything that the library and the games need to know about one sync scheme. */
export interface SchemeTraits {
  /** Gives the input delay, the interpolation buffer and the prediction. */
  policy: SyncPolicy;
  /**
   * `server`: the server simulates, and clients draw what it sends. `lagged`: each client simulates, from input that
   * it has delayed until the others have it. `client`: each client simulates without waiting for the others.
   */
  simulation: "server" | "lagged" | "client";
  /** The server takes inputs in the order of their timestamps. */
  ordersInputs?: boolean;
  /** Every screen shows the outcome of a first-come contest at the same moment. */
  delaysVerdicts?: boolean;
  /** Every screen draws all players for one instant, and the server's news waits until it has reached the slowest. */
  samePicture?: boolean;
  /** Remote motion is predicted along a straight line, even by a game that has a model of it. */
  linearPrediction?: boolean;
}

const table = {
  playout: { policy: playout, simulation: "client" },
  skipping: { policy: skipping, simulation: "server" },
  "virtual-time": { policy: virtualTime, simulation: "server", ordersInputs: true },
  "server-ordering": { policy: skipping, simulation: "server", ordersInputs: true },
  "group-sync": { policy: groupSync, simulation: "server", ordersInputs: true, delaysVerdicts: true },
  "local-lag": { policy: localLag, simulation: "lagged", ordersInputs: true, delaysVerdicts: true },
  "delta-causality": { policy: deltaCausality, simulation: "lagged", ordersInputs: true, delaysVerdicts: true },
  "bounded-causality": { policy: boundedCausality, simulation: "lagged", ordersInputs: true, delaysVerdicts: true },
  "static-delay": { policy: staticDelay, simulation: "client", samePicture: true },
  "adaptive-delay": { policy: adaptiveDelay, simulation: "client", samePicture: true },
  "dead-reckoning": { policy: deadReckoning, simulation: "client", linearPrediction: true },
  hybrid: { policy: hybrid, simulation: "client", samePicture: true },
} satisfies Record<string, SchemeTraits>;

export type Scheme = keyof typeof table;

/** The sync schemes by name. The state gives a scheme by its place here, so a new one goes last. */
export const SCHEMES: Record<Scheme, SchemeTraits> = table;
export const SCHEME_NAMES = Object.keys(SCHEMES) as Scheme[];

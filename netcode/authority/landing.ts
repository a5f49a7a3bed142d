// When a throw is known to have been missed. A ball may roll on for many seconds, so the room does not wait for its rest.
import type { Body, Passing, Verdict } from "./body.ts";
import { isBeyondRecall } from "./journey.ts";
import { elapsedS } from "./paths.ts";
import type { Registry } from "./registry.ts";
import { miss } from "./verdicts.ts";

/** Returns the drop of a thrown body that has landed, once no delayed player can have taken it before that. */
export function judgeLanding(registry: Registry, body: Body, nowMs: number): Verdict[] {
  if (body.landing?.epoch !== body.state.tenure) body.landing = landingOf(body, nowMs);
  return body.landing && isBeyondRecall(body, body.landing, registry.live(body, nowMs), nowMs) ? miss(body) : [];
}

function landingOf({ state, flight, sample }: Body, nowMs: number): Passing | undefined {
  const epoch = state.tenure;
  if (state.mode !== "flight") return undefined;
  if (sample) return sample.landed ? { epoch, flightS: -1, heardMs: nowMs } : undefined;
  const landed = flight?.epoch === epoch && elapsedS(flight, nowMs) > flight.path.landS;
  return landed ? { epoch, flightS: flight.path.landS, heardMs: nowMs } : undefined;
}

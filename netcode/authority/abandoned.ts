import { inside } from "../../schema/vector.ts";
import { GONE_MS } from "../link.ts";
import type { Body, PublishedFlight, Verdict } from "./body.ts";
import { letFall } from "./epoch.ts";
import { bestPlaced } from "./commands.ts";
import { elapsedS } from "./paths.ts";
import type { Registry } from "./registry.ts";
import type { Reports } from "./reports.ts";

/** An owner whose path has run out, and who has added nothing for this long, is taken to be unable to. */
const STARVED_MS = 3000;

/** The bodies whose owner has vanished, or cannot go on with their flight. */
export class Abandoned {
  constructor(
    readonly registry: Registry,
    readonly reports: Reports,
  ) {}

  /** A flight needs someone to simulate it now. A held body needs nobody, so it waits for its holder to come back. */
  includes(body: Body, nowMs: number): boolean {
    const { owner, mode } = body.state;
    const flight = openFlight(body);
    if (flight && elapsedS(flight, nowMs) > flight.path.knownS && nowMs - flight.heardMs > STARVED_MS + body.silenceMs)
      flight.unable.add(owner);
    if (this.registry.isLive(body, owner, nowMs)) return flight?.unable.has(owner) ?? false;
    const holder = mode === "held" ? this.registry.witness(owner) : undefined;
    return !holder || holder.link.silenceMs(nowMs) > GONE_MS;
  }

  /** The body's owner if they are live, and the earliest time at which they could have abandoned it by saying nothing. */
  tending(body: Body, nowMs: number): Body["tended"] {
    const owner = this.registry.witness(body.state.owner);
    if (!owner) return undefined;
    const starvedMs = (openFlight(body)?.heardMs ?? Infinity) + STARVED_MS;
    return { owner, untilMs: Math.min(nowMs - owner.link.silenceMs(nowMs), starvedMs) + body.silenceMs };
  }

  /** Gives the simulation of an abandoned body to another player's client, so that the server needs no physics. */
  reassign(body: Body, nowMs: number): Verdict[] {
    const { state } = body;
    const { holder } = state;
    const [flight, live] = [openFlight(body), this.registry.live(body, nowMs)];
    const owner = bestPlaced(live.filter(({ seat }) => !flight?.unable.has(seat)));
    if (flight && owner === 0 && live.length > 0) return this.#strand(body, flight, nowMs);
    if (flight) flight.heardMs = nowMs;
    if (owner === state.owner) return [];
    if (state.mode === "flight" && !state.streamed) state.owner = owner;
    else letFall(body, owner, this.registry.platforms, nowMs);
    return holder
      ? [{ type: "drop", body, seat: holder, cause: this.registry.witness(holder) ? "silent" : "left" }]
      : [];
  }

  /** Ends a flight that nobody can continue, once it has been flown as far as it is known. */
  #strand(body: Body, flight: PublishedFlight, nowMs: number): Verdict[] {
    const { last, knownS } = flight.path;
    if (elapsedS(flight, nowMs) < knownS) return [];
    if (inside(this.registry.options.bounds, last.position)) return this.reports.rest(body, { pose: last }, nowMs);
    return this.reports.overrule(body, undefined, "outside-world", nowMs);
  }
}

/** The body's published flight, if it is on it now and the path has yet to reach its end. */
function openFlight({ state, flight }: Body): PublishedFlight | undefined {
  return flight && !flight.path.ended && flight.epoch === state.tenure && state.mode === "flight" ? flight : undefined;
}

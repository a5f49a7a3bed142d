import type { Contender } from "../../netcode/claims.ts";
import type { Player } from "./player.ts";

/** Two frames, a tick and a busy server, on the steadiest of links. */
const TOLERANCE_MS = 80;
/** A stall is half forgotten after this long. */
const HALF_LIFE_MS = 15_000;

/** Measures how unsteady each player's link is, from the gaps in their stream of samples. */
export class Gauge {
  readonly #links = new WeakMap<Player, { heardMs: number; stallMs: number }>();

  /** No link is given more slack than `capMs`. */
  constructor(readonly capMs: number) {}

  hear(player: Player, nowMs: number): void {
    this.#links.set(player, { heardMs: nowMs, stallMs: this.#stallMs(player, nowMs) });
  }

  /** Dropped, or silent for longer than anyone is waited for. */
  absent(player: Player, nowMs: number): boolean {
    return !player.connected || nowMs - (this.#links.get(player)?.heardMs ?? nowMs) > this.capMs;
  }

  contender(player: Player, nowMs: number): Contender {
    return { seat: player.seat, rttMs: player.rttMs, slackMs: TOLERANCE_MS + this.#stallMs(player, nowMs) };
  }

  #stallMs(player: Player, nowMs: number): number {
    const { heardMs = nowMs, stallMs = 0 } = this.#links.get(player) ?? {};
    const gapMs = nowMs - heardMs;
    return Math.min(this.capMs, Math.max(gapMs, stallMs * 0.5 ** (gapMs / HALF_LIFE_MS)));
  }
}

import { rounded } from "../../core/rounded.ts";
import { type LinkStats, nominalDelays, type PathStats } from "../../impairment/index.ts";
import type { DirectionDelay, SeatDelay } from "../../study/store/types.ts";
import type { GameRoom } from "../game/room.ts";

interface Watched {
  first: LinkStats;
  last: LinkStats;
  sumRttMs: number;
  count: number;
}

function direction(first: PathStats, last: PathStats, nominalMs: number): DirectionDelay {
  const [frames, held, lost] = [last.frames - first.frames, last.held - first.held, last.lost - first.lost];
  return { nominalMs, meanMs: last.meanDelayMs, maxMs: last.maxDelayMs, frames, held, lost };
}

/** Works out the delay that each seat really had in a trial. */
export class DelayMeter {
  readonly #seats = new Map<number, Watched>();

  constructor(readonly room: GameRoom) {}

  sample(): void {
    for (const { seat, client, rttMs } of this.room.motion.players) {
      const last = this.room.impairment.stats(client.sessionId);
      if (!last) continue;
      const { first = last, sumRttMs = 0, count = 0 } = this.#seats.get(seat) ?? {};
      this.#seats.set(seat, { first, last, sumRttMs: sumRttMs + rttMs, count: count + 1 });
    }
  }

  get delays(): SeatDelay[] {
    return [...this.#seats].map(([seat, { first, last, sumRttMs, count }]) => {
      const { upMs, downMs } = nominalDelays(this.room.settings.links[seat - 1] ?? {});
      const [up, down] = [direction(first.up, last.up, upMs), direction(first.down, last.down, downMs)];
      return rounded({ seat, rttMs: sumRttMs / count, up, down });
    });
  }
}

import { rounded } from "../../core/rounded.ts";
import { type LinkStats, nominalDelays } from "../../impairment/index.ts";
import type { PathStats } from "../../impairment/model/tally.ts";
import { DatagramPlugin } from "../../plugins/datagrams/plugin.ts";
import type { DirectionDelay, SeatDelay } from "../store/types.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";

interface Watched {
  first: LinkStats;
  last: LinkStats;
  /** What the link asked for as the trial began. */
  nominal: { upMs: number; downMs: number };
  /** The link's own maximum starts again whenever the link is changed. */
  maxMs: { up: number; down: number };
  sumRttMs: number;
  count: number;
  /** How many of the samples found the seat on the datagram channel. */
  onChannel: number;
}

const arrived = ({ frames, queued, dropped }: PathStats): number => frames - queued - dropped;

function direction(first: PathStats, last: PathStats, nominalMs: number, maxMs: number): DirectionDelay {
  const [frames, held, lost] = [last.frames - first.frames, last.held - first.held, last.lost - first.lost];
  const count = arrived(last) - arrived(first);
  const meanMs = count > 0 ? (last.totalDelayMs - first.totalDelayMs) / count : last.meanDelayMs;
  return { nominalMs, meanMs, maxMs, frames, held, lost };
}

/** Works out the delay that each seat really had, from its first sample to its last. */
export class DelayMeter {
  readonly #seats = new Map<number, Watched>();

  constructor(readonly room: GameRoom) {}

  sample(): void {
    for (const { seat, client, rttMs } of this.room.motion.players) {
      const last = this.room.impairment.stats(client.sessionId);
      if (!last) continue;
      const watched = this.#seats.get(seat) ?? {
        ...{ first: last, last, maxMs: { up: 0, down: 0 }, sumRttMs: 0, count: 0, onChannel: 0 },
        nominal: nominalDelays(this.room.settings.links[seat - 1] ?? {}),
      };
      for (const way of ["up", "down"] as const)
        watched.maxMs[way] = Math.max(watched.maxMs[way], last[way].maxDelayMs);
      if (DatagramPlugin.pathOf(this.room, client) === "datagrams") watched.onChannel++;
      this.#seats.set(seat, { ...watched, last, sumRttMs: watched.sumRttMs + rttMs, count: watched.count + 1 });
    }
  }

  get delays(): SeatDelay[] {
    return [...this.#seats].map(([seat, { first, last, nominal, maxMs, sumRttMs, count, onChannel }]) => {
      const up = direction(first.up, last.up, nominal.upMs, maxMs.up);
      const down = direction(first.down, last.down, nominal.downMs, maxMs.down);
      return rounded({ seat, rttMs: sumRttMs / count, datagramShare: onChannel / count, up, down });
    });
  }
}

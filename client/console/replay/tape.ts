// A recording, unpacked so that any moment of it is at hand.
import { LagroomError } from "../../../core/error.ts";
import { type Avatar, avatarTrack } from "../../../schema/tracks.ts";
import type { About, AuthorityMessage, EventMessage, Timed } from "../../../study/store/recording/format.ts";
import type { Recording } from "../../../study/store/recording/parse.ts";
import type { AvatarView, GameView } from "../../net/view.ts";

/** The viewer that stands for what the server knew. */
export const SERVER = 0;

/** The last frame at or before a time, or else the first. */
export function indexAt(frames: readonly GameView[], timeMs: number): number {
  let [low, high] = [0, frames.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (frames[middle]!.nowMs <= timeMs) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The heads and hands as they reached the server. It keeps no picture of the game, so these frames have no bodies. */
function serverFrames(recording: Recording<GameView>): GameView[] {
  const seats = recording.topics.flatMap((topic) => /^\/sample\/([1-9]\d*)$/.exec(topic)?.[1] ?? []).map(Number);
  const samples = seats.flatMap((seat) => recording.read(`/sample/${seat}`).map(({ value }) => ({ seat, ...value })));
  const latest = new Map<number, AvatarView>();
  return samples
    .filter(({ track }) => track === avatarTrack.id)
    .sort((a, b) => a.arrivedMs - b.arrivedMs)
    .map(({ seat, arrivedMs: nowMs, value }) => ({
      ...{ nowMs, seat: SERVER, phase: "playing", trial: 1, elapsedS: (nowMs - recording.about.startAtMs) / 1000 },
      ...{ players: [], avatars: [...latest.set(seat, { ...(value as Avatar), seat }).values()], bodies: [] },
    }));
}

export class Tape {
  readonly about: About;
  readonly complete: boolean;
  /** What each viewer was shown, in time order: the seats, and then `SERVER`. */
  readonly frames: Map<number, GameView[]>;
  readonly authority: Timed<AuthorityMessage>[];
  readonly events: Timed<EventMessage>[];
  /** Room time. */
  readonly fromMs: number;
  readonly toMs: number;

  constructor(recording: Recording<GameView>) {
    ({ about: this.about, complete: this.complete } = recording);
    const shown = recording.viewers.map(
      (seat) => [seat, recording.views(seat).sort((a, b) => a.nowMs - b.nowMs)] as const,
    );
    this.frames = new Map([...shown, [SERVER, serverFrames(recording)] as const].filter(([, own]) => own.length > 0));
    if (this.frames.size === 0) throw new LagroomError("This recording ended before anyone moved.");
    this.authority = recording.read("/authority");
    this.events = recording.read("/event");
    this.fromMs = Math.min(...[...this.frames.values()].map((own) => own[0]!.nowMs));
    this.toMs = Math.max(...[...this.frames.values()].map((own) => own.at(-1)!.nowMs));
  }
}

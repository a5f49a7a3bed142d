import type { GameClient } from "../../client/net/game.ts";
import type { GameView } from "../../client/net/view.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import type { GameState } from "../../schema/game.ts";
import { type Bot, FRAME_MS } from "./bot.ts";

/** How long a bot looks at the results before it is ready again, and waits before it repeats that. */
const PAUSE_MS = 2000;

export interface DriveOptions<View> {
  onFrame?(view: View): void;
  /** Called with an error from the bot or its client, which then leaves. Default: the error is thrown. */
  onError?(error: unknown): void;
  /** The share of a frame by which this bot's frames are late. Default 0. */
  phase?: number;
  /** Says that it is ready whenever a trial could start. Default true. */
  ready?: boolean;
}

/** Runs a bot's frames at 72 Hz until its room is left or the returned function is called. */
export function drive<View extends GameView>(
  client: GameClient<GameState, View>,
  bot: Bot<View>,
  { onFrame, onError, phase = 0, ready = true }: DriveOptions<View> = {},
): Cancel {
  let view = client.frame(performance.now());
  let readyAtMs = 0;
  const frame = (localMs: number): void => {
    view = client.frame(localMs, bot.act(view));
    onFrame?.(view);
    const waiting = view.phase === "lobby" || view.phase === "results";
    if (!waiting) readyAtMs = localMs + PAUSE_MS;
    if (!ready || localMs < readyAtMs || bot.inPlace === false) return;
    if (view.players.some(({ seat, ready }) => seat === view.seat && !ready)) client.ready();
    readyAtMs = localMs + PAUSE_MS;
  };
  const guarded = (localMs: number): void => {
    try {
      frame(localMs);
    } catch (error) {
      stop();
      if (!onError) throw error;
      void client.leave();
      onError(error);
    }
  };
  const stop = scheduler.every(FRAME_MS, guarded, performance.now() + (1 + phase) * FRAME_MS);
  client.session.room.onLeave(stop);
  return stop;
}

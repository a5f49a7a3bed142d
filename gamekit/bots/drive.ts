import { z } from "zod";
import type { GameClient } from "../../client/net/game.ts";
import type { Session } from "../../client/net/session.ts";
import type { GameView } from "../../client/net/view.ts";
import { listen } from "../../core/colyseus/sdk.ts";
import { Teardown } from "../../core/events.ts";
import { LagroomError } from "../../core/error.ts";
import { callback, parse } from "../../core/parse.ts";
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

const schema = z
  .strictObject({ onFrame: callback(), onError: callback(), phase: z.number().min(0).max(1), ready: z.boolean() })
  .partial();

/** Runs a bot's frames at 72 Hz until its room is left or the returned function is called. */
export function drive<View extends GameView>(
  client: GameClient<GameState, View>,
  bot: Bot<View>,
  options: DriveOptions<View> = {},
): Cancel {
  parse("drive options", schema, options);
  if (typeof client?.frame !== "function")
    throw new LagroomError("drive needs a client, as `await kit.open(room)` gives.");
  if (typeof bot?.act !== "function") throw new LagroomError("drive needs a bot, as `kit.bot(random)` gives.");
  const { onFrame, onError, phase = 0, ready = true } = options;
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
  return runFrames(client.session, frame, phase, (error) => {
    if (!onError) throw error;
    void client.leave();
    onError(error);
  });
}

/** Calls `frame` at 72 Hz until it throws, the session ends or the returned function is called. */
export function runFrames(
  session: Session,
  frame: (localMs: number) => void,
  phase: number,
  onError: (error: unknown) => void,
): Cancel {
  const guarded = (localMs: number): void => {
    try {
      frame(localMs);
    } catch (error) {
      stop();
      onError(error);
    }
  };
  const teardown = new Teardown();
  const stop = teardown.run;
  teardown.add(
    scheduler.every(FRAME_MS, guarded, performance.now() + (1 + phase) * FRAME_MS),
    listen(session.room.onLeave, stop),
    session.on("disposed", stop),
  );
  return stop;
}

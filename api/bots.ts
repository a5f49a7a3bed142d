// What a game's bots may import: senses, a body, and ways to throw and catch.
export type { Cancel } from "../core/scheduler.ts";
export { type Bot, FRAME_MS, FRAME_S, Senses } from "../gamekit/bots/bot.ts";
export { Catch, type CatchOptions, WATCH_MS } from "../gamekit/bots/catch.ts";
export { drive, type DriveOptions } from "../gamekit/bots/drive.ts";
export { Echo } from "../gamekit/bots/echo.ts";
export { Figure, type Intent, Mover } from "../gamekit/bots/figure.ts";
export type { GameKit, TrialRecord } from "../gamekit/bots/kit.ts";
export { type Doing, SKILLS, StrokeBot } from "../gamekit/bots/strokes.ts";
export { Throw } from "../gamekit/bots/throw.ts";

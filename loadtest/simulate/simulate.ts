import { defineRoom, type Room } from "@colyseus/core";
import { z } from "zod";
import { oneOf } from "../../core/error.ts";
import { callback, parse } from "../../core/parse.ts";
import { Random } from "../../core/random.ts";
import { rounded } from "../../core/rounded.ts";
import type { Game } from "../../gamekit/game.ts";
import { type Condition, settle } from "../../gamekit/room/settings.ts";
import type { TrialFields } from "../../gamekit/room/trials.ts";
import type { Netcode } from "../../schema/game.ts";
import { loadKit } from "../games/index.ts";
import { openGame } from "../games/open.ts";
import type { TrialRecord } from "../../gamekit/bots/kit.ts";
import { VirtualTime } from "../virtual/time.ts";
import { type Match, openMatch, playTrial } from "./match.ts";

export interface SimulateOptions extends Condition {
  /** The name of one of Lagroom's games, a definition, or the path of its file or folder. */
  game: string | Game;
  /** Default 1. */
  trials?: number;
  /** The bots' skill levels by seat, in games that have several. The last one repeats. */
  skills?: string[];
  /** Gives each client a datagram channel, on which a loss drops a frame and stalls nothing. Default false. */
  datagrams?: boolean;
  /** Called before each trial, once its clients have joined. */
  onMatch?(match: Match): void;
  /** Called after each trial, numbered from 1, with everything that was drawn. Timers are virtual while it runs. */
  onTrial?(record: TrialRecord, trial: number): void;
}

export type Trial = { completed: boolean; completionS: number } & TrialFields;

export interface Simulation {
  game: string;
  netcode: Netcode;
  trials: Trial[];
}

/** The other keys are the condition, which the room checks. */
const schema = z.looseObject({
  trials: z.int().min(1).max(10_000).default(1),
  seed: z.int().default(1),
  skills: z.array(z.string()).optional(),
  datagrams: z.boolean().optional(),
  onMatch: callback().optional(),
  onTrial: callback().optional(),
});

/**
 * Has bots play a game in virtual time, each trial in a room of its own. One seed (default 1) gives one result.
 * A single link is every seat's.
 */
export async function simulate(options: SimulateOptions): Promise<Simulation> {
  const { trials: count, seed } = parse("simulation", schema, options);
  const { game: given, trials: _trials, skills, datagrams, onMatch, onTrial, ...condition } = options;
  const definition = await openGame(given);
  const { name: game, room } = definition;
  const kit = await loadKit(definition);
  for (const skill of skills ?? []) oneOf("skill", skill, kit.skills ?? ["usual"]);
  const { links } = condition;
  if (links?.length === 1) {
    const config = new room().game;
    const { seats } = settle(config, { seats: condition.seats ?? config.seats.min, seed });
    condition.links = Array.from({ length: seats }, () => links[0]!);
  }
  const trials: Trial[] = [];
  for (let trial = 1; trial <= count; trial++) {
    const time = await VirtualTime.start({ [game]: defineRoom(room as unknown as new () => Room, { datagrams }) });
    try {
      const trialSeed = Math.floor(new Random(seed).fork(trial).uniform(0, 2 ** 31));
      const match = await openMatch(time, game, kit, { ...condition, seed: trialSeed });
      onMatch?.(match);
      const record = await playTrial(time, match, kit, skills);
      const { completed, completionS } = record.result;
      trials.push(rounded({ completed, completionS, ...kit.measure(record) }));
      onTrial?.(record, trial);
    } finally {
      await time.stop();
    }
  }
  return { game, netcode: condition.netcode ?? "adaptive", trials };
}

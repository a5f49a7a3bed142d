import { z } from "zod";
import { callback } from "../../core/parse.ts";
import type { Win } from "../../netcode/claims.ts";
import { LONGEST_WAIT_MS } from "../../netcode/link.ts";
import { type Scheme, SCHEME_NAMES } from "../../netcode/policies/index.ts";
import type { Player } from "../motion/player.ts";

export interface SyncOptions {
  /** Default: `playout`, or in a `GameRoom` the room's own. */
  scheme?: Scheme;
  /** The longest that a claim waits for a better one from a slower link. The measured links decide within it. Default 5000. */
  capMs?: number;
}

export interface ContestOptions {
  /** Each round follows the last at once. Default 1; `Infinity` goes on until the contest closes. */
  rounds?: number;
  /** Who may claim. Default: every player. */
  seats?: number[];
  /** Room times. A later opening is shown on every screen at the same moment. Default: now, and never. */
  opensAtMs?: number;
  closesAtMs?: number;
  /** A quicker reaction is refused. Default 0. */
  quickestMs?: number;
  /** False gives each round to the first claim, in the scheme's order, and has players wait to hear. Default true. */
  fair?: boolean;
  /** Asked as each claim arrives, with the player's samples up to that moment. Default: every claim is believed. */
  plausible?(player: Player, round: number): boolean;
  /**
   * Turns on right of way in a fair contest (docs/sync.md#right-of-way). It is asked as a player announces their
   * arrival, and says whether their samples show them near enough. It bounds what a feint or a lie can gain.
   */
  near?(player: Player, round: number): boolean;
}

export interface SyncEvents {
  /** Once for each round that is won, in order. The winner may have left meanwhile. */
  win(event: Win & { id: string }): void;
  /** Every round is won, or the time is up and the slowest link's last claim has been judged. */
  end(event: { id: string }): void;
}

export const MOST_ROUNDS = 2 ** 32 - 1;
export const idSchema = z.string().min(1).max(64);
export const serialSchema = z.int().min(0);
export const schemeSchema = z.enum(SCHEME_NAMES);

export const syncSchema = z.strictObject({
  scheme: schemeSchema.optional(),
  capMs: z.number().min(0).max(10_000).default(LONGEST_WAIT_MS),
});

export const contestSchema = z.strictObject({
  rounds: z.union([z.int().min(1).max(MOST_ROUNDS), z.literal(Infinity)]).default(1),
  seats: z.array(z.int().min(1).max(255)).min(1).optional(),
  opensAtMs: z.number().optional(),
  closesAtMs: z.number().positive().optional(),
  quickestMs: z.number().min(0).default(0),
  fair: z.boolean().default(true),
  plausible: callback<NonNullable<ContestOptions["plausible"]>>().optional(),
  near: callback<NonNullable<ContestOptions["near"]>>().optional(),
});

export const shownSchema = z.strictObject({
  id: idSchema,
  serial: z.int(),
  round: z.int().min(0),
  shownMs: z.number(),
});

export const answerSchema = z.strictObject({
  id: idSchema,
  serial: z.int(),
  round: z.int().min(0),
  reactionMs: z.number().min(0).max(1e9).optional(),
  foreseen: z.boolean().optional(),
});

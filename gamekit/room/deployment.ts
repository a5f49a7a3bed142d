import type { matchMaker } from "@colyseus/core";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { callback, parse } from "../../core/parse.ts";
import { type DatagramOptions, datagramSwitch } from "../../plugins/datagrams/options.ts";
import { samplesPerFrame } from "../../plugins/motion/plugin.ts";
import { type Condition, CONDITION_KEYS } from "./settings.ts";

/** Plays a reserved seat with a bot, and resolves once the bot has joined. */
export type FillSeat = (
  game: string,
  reservation: Awaited<ReturnType<typeof matchMaker.reserveSeatFor>>,
  seed: string,
) => Promise<unknown>;

/** How a server runs our rooms. No client can set these. */
export interface DeploymentOptions {
  /** Default: there are no bots. */
  fillSeat?: FillSeat;
  /** Lets the room's first player choose its condition, and every player their own link. Default false. */
  playersChoose?: boolean;
  /** How long a dropped player's seat is kept, up to an hour. Default 120. */
  reconnectS?: number;
  /** From 1 to 4: more costs the server less, and makes poses older. Default 1. */
  samplesPerFrame?: number;
  /** Gives each client a datagram channel, which needs the package node-datachannel. Default false. */
  datagrams?: boolean | DatagramOptions;
  /** No room is created while the process has this many of our games' rooms. Default 2000. */
  maxRooms?: number;
  /** The most bots in all the process's rooms. A room that needs more waits for them. Default 40. */
  maxBots?: number;
}

/** What a deployment gives `defineRoom`, which would not take an interface. */
export type GameRoomOptions = Pick<Condition & DeploymentOptions, keyof Condition | keyof DeploymentOptions>;

export const deploymentSchema = z.object({
  fillSeat: callback<FillSeat>().optional(),
  playersChoose: z.boolean().default(false),
  reconnectS: z.number().min(0).max(3600).default(120),
  samplesPerFrame,
  datagrams: datagramSwitch,
  maxRooms: z.int().min(1).default(2000),
  maxBots: z.int().min(0).default(40),
});

export type Deployment = z.output<typeof deploymentSchema>;

const KEYS: readonly string[] = [...Object.keys(deploymentSchema.shape), ...CONDITION_KEYS, "bots", "private"];
const spelling = (key: string): string => key.toLowerCase().replace(/[\W_]/g, "");

/**
 * Checks what a server gave `defineRoom`. A room that is `extended` with an `onCreate` of its own may have other
 * options, so there only another spelling of one of ours is a mistake.
 */
export function parseDeployment(roomName: string, defined: Record<string, unknown>, extended: boolean): Deployment {
  const what = `options of room ${roomName}`;
  const deployment = parse(what, deploymentSchema, defined);
  for (const key of Object.keys(defined).filter((key) => !KEYS.includes(key))) {
    const meant = KEYS.find((ours) => spelling(ours) === spelling(key));
    const mend = meant ? `Write ${meant}` : `Choose from: ${KEYS.join(", ")}`;
    if (meant || !extended) throw new LagroomError(`Bad ${what}: unknown key ${quote(key)}. ${mend}.`);
  }
  if (defined.bots === true && !deployment.fillSeat)
    throw new LagroomError(`Bad ${what}: bots need the option fillSeat, which colyseus-lagroom exports.`);
  return deployment;
}

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { type Link, parseLink, seatProfile } from "../../impairment/index.ts";
import { looksLikePath, openGame } from "../games/open.ts";
import { type Limit, parseLimit } from "./limits.ts";

export const MOST_ROOMS = 20_000;
const ROOMS_PER_S = 20;
const ROOMS_PER_WORKER = 10;
const LIGHT_ROOMS_PER_WORKER = 60;
const FULL_ROOMS = 2;

export interface LoadOptions {
  /** One of our games, the path of your own, or with `script` the name of any room. */
  game: string;
  /** Default: a local server, in a process of its own. */
  url?: string;
  /** The name under which the server defines the room. Default: the game's name. */
  room?: string;
  /** The path of a module that exports a `BotScript` as its default. */
  script?: string;
  /** Default 10. */
  rooms?: number;
  /** All rooms but `fullRooms` get light clients, which replay what bots played. Default: true if that is given. */
  light?: boolean;
  /** With `light`, how many of the rooms get full bots, which judge the play. Default 2. */
  fullRooms?: number;
  /** In each room. Default: the script's `clients`, or else as many as the room has seats. */
  clients?: number;
  /** From the end of the ramp. Default 30. */
  durationS?: number;
  /** The time over which the rooms open. Default: a second for each 20 rooms. */
  rampS?: number;
  /** Changes a minute in each room: by turns, one bot is replaced, and the whole room is. Default 0. */
  churn?: number;
  /** Default: one for each 10 rooms of bots or 60 of light clients, up to one fewer than the machine has cores. */
  workers?: number;
  /** Each bot draws one, by weight (default 1). Default: clean links. */
  links?: { link: Link; weight?: number }[];
  /** `dedicated` gives every seat a preset's link, even one that hosted in the paper. Default `hosted`. */
  seating?: "hosted" | "dedicated";
  /** The bots take a datagram channel where the room has one, and a local server's games have one. Default false. */
  datagrams?: boolean;
  /** Sent with each create and join, for a deployment's `onAuth` or `onCreate`. */
  joinOptions?: Record<string, unknown>;
  /** Such as `extraTripMs.p99=50` or `trials>=1`. `errors=0` applies unless one names `errors`. */
  limits?: string[];
  /** Where the deployment serves `lagroomVitals()`. */
  vitals?: string;
  /** Default 1. */
  seed?: number;
}

const address = (protocol: RegExp, example: string): z.ZodOptional<z.ZodURL> =>
  z.url({ protocol, error: `give an address such as ${example}` }).optional();

const schema = z.strictObject({
  game: z.string().min(1),
  url: address(/^(ws|http)s?$/, "ws://localhost:2567"),
  room: z.string().min(1).optional(),
  script: z.string().optional(),
  rooms: z.int().min(1).max(MOST_ROOMS).default(10),
  light: z.boolean().optional(),
  fullRooms: z.int().min(0).max(MOST_ROOMS).optional(),
  clients: z.int().min(1).max(255).optional(),
  durationS: z.number().min(1).max(86_400).default(30),
  rampS: z.number().min(0).max(3600).optional(),
  churn: z.number().min(0).max(600).default(0),
  workers: z.int().min(1).max(128).optional(),
  links: z.array(z.strictObject({ link: z.unknown(), weight: z.number().positive().default(1) })).default([]),
  seating: z.enum(["hosted", "dedicated"]).default("hosted"),
  datagrams: z.boolean().default(false),
  joinOptions: z.record(z.string(), z.unknown()).default({}),
  limits: z.array(z.string()).default([]),
  vitals: address(/^https?$/, "http://localhost:2567/vitals"),
  seed: z.int().default(1),
});

/** Checked options, with their defaults filled in. */
export interface Plan extends Omit<z.output<typeof schema>, "links" | "limits" | "light"> {
  room: string;
  /** The name or path that `game` was given as, for the child processes. A script's room has none. */
  source?: string;
  /** The other rooms are light. */
  fullRooms: number;
  rampS: number;
  workers: number;
  links: { link: Link; weight: number }[];
  limits: Limit[];
}

export async function planOf(options: LoadOptions): Promise<Plan> {
  const { light, ...given } = parse("load test", schema, options);
  const { rooms } = given;
  const isGame = given.script === undefined || (looksLikePath(given.game) && existsSync(given.game));
  const game = isGame ? (await openGame(given.game)).name : given.game;
  if (given.vitals && !given.url)
    throw new LagroomError("A local server gives its own vitals. Add a url, or leave vitals out.");
  const limits = given.limits.map(parseLimit);
  if (!limits.some(({ figure }) => figure === "errors")) limits.push(parseLimit("errors=0"));
  if (light === false && given.fullRooms !== undefined)
    throw new LagroomError("Without light clients every room is full. Set light, or leave fullRooms out.");
  const fullRooms = Math.min(rooms, given.fullRooms ?? (light ? FULL_ROOMS : rooms));
  const needed = Math.ceil(fullRooms / ROOMS_PER_WORKER + (rooms - fullRooms) / LIGHT_ROOMS_PER_WORKER);
  const workers = given.workers ?? Math.min(needed, Math.max(1, availableParallelism() - 1));
  return {
    ...given,
    game,
    source: isGame ? given.game : undefined,
    room: given.room ?? game,
    fullRooms,
    rampS: given.rampS ?? rooms / ROOMS_PER_S,
    workers: Math.min(workers, rooms),
    links: given.links.map(({ link, weight }) => ({ link: parseLink(link), weight })),
    limits,
  };
}

/** A seat's link, for a `draw` from 0 to 1 in which each of the plan's links has its weight's share. */
export function linkAt({ links, seating }: Plan, seat: number, draw: number): Link | undefined {
  let left = draw * links.reduce((sum, { weight }) => sum + weight, 0);
  const link = links.find(({ weight }) => (left -= weight) < 0)?.link;
  return typeof link === "string" ? seatProfile(link, seat, seating) : link;
}

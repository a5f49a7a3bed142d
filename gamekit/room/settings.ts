import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { parseLink } from "../../impairment/parse.ts";
import type { PresetName } from "../../impairment/preset-name.ts";
import { presetNamed, seatProfile } from "../../impairment/presets.ts";
import type { Link } from "../../impairment/profile.ts";
import type { Scheme } from "../../netcode/policies/index.ts";
import { type Netcode, NETCODES } from "../../schema/game.ts";
import type { MotionOptions } from "../../plugins/motion/plugin.ts";
import type { GameNetcode } from "./netcodes.ts";

/** What `GameRoom` needs to know about a game. */
export interface GameRoomConfig<Rules extends object = object> extends Pick<
  MotionOptions,
  "tickHz" | "bounds" | "tracks"
> {
  /** Only for a room that no `defineGame` names. */
  name?: string;
  seats: { min: number; max: number; usual: number };
  netcodes: Record<Netcode, GameNetcode>;
  /** The sync schemes that the game supports, besides its netcodes' own. */
  otherSchemes?: Scheme[];
  /** The game's own options, each with a default. */
  rules: z.ZodType<Rules>;
  /** A trial that lasts this long ends, not completed. */
  limitS: number;
  /** Default 3. */
  countdownS?: number;
}

/** The condition under which a room is played. */
export interface Condition {
  /** Default `adaptive`. */
  netcode?: Netcode;
  /** Default: the netcode's own. */
  scheme?: Scheme;
  /** A network preset. A paper's preset gives each seat the link that it had in the paper. */
  preset?: PresetName;
  /**
   * `dedicated` gives every seat the preset's link, even one that hosted in the paper. `chooser` is as `hosted`, but
   * whoever chose the preset trades places with its slowest seat, and spectators get that link too. Default `hosted`.
   */
  seating?: "hosted" | "dedicated" | "chooser";
  /** In seat order, instead of a preset. */
  links?: Link[];
  seats?: number;
  /** The game's own options. */
  rules?: Record<string, unknown>;
  /** Default: a new one for each room. */
  seed?: number;
}

/** A checked condition with its defaults filled in. */
export interface Settings<Rules> extends Required<
  Pick<Condition, "netcode" | "scheme" | "seating" | "seats" | "seed">
> {
  preset: string | undefined;
  /** Each seat's link, with seat 1 at index 0. */
  links: (Link | undefined)[];
  rules: Rules;
}

export const CONDITION_KEYS = ["netcode", "scheme", "preset", "seating", "links", "seats", "rules", "seed"] as const;

function presetLinks(preset: string, seats: number, seating: Condition["seating"], chosenBy: number): Link[] {
  const paper = seating === "dedicated" ? seating : "hosted";
  const links = Array.from({ length: seats }, (_, i) => seatProfile(preset, i + 1, paper));
  const [own, slowest] = [links[chosenBy - 1], presetNamed(preset).profile];
  if (seating !== "chooser" || !own || isDeepStrictEqual(own, slowest)) return links;
  const traded = links.findIndex((link) => isDeepStrictEqual(link, slowest));
  return links.map((link, i) => (i === chosenBy - 1 ? slowest : i === traded ? own : link));
}

/** `chosenBy` is the seat that chose the preset, or 0. */
export function settle<Rules extends object>(
  game: GameRoomConfig<Rules>,
  condition: unknown,
  chosenBy = 0,
): Settings<Rules> {
  const schemes = [...NETCODES.map((name) => game.netcodes[name].scheme), ...(game.otherSchemes ?? [])];
  const schema = z.strictObject({
    netcode: z.enum(NETCODES).default("adaptive"),
    scheme: z.enum([...new Set(schemes)]).optional(),
    preset: z.string().optional(),
    seating: z.enum(["hosted", "dedicated", "chooser"]).default("hosted"),
    links: z.array(z.unknown()).min(1).max(game.seats.max).optional(),
    seats: z.int().min(game.seats.min).max(game.seats.max).optional(),
    rules: z.unknown().default({}),
    seed: z.int(),
  });
  const { netcode, scheme, preset, seating, seed, ...given } = parse(`options for ${game.name}`, schema, condition);
  if (preset !== undefined && given.links) throw new LagroomError("Give a preset or links, not both.");
  const seats = given.seats ?? Math.max(game.seats.min, given.links?.length ?? game.seats.usual);
  if (given.links && given.links.length !== seats) {
    throw new LagroomError(`${game.name} has ${seats} seats and needs a link for each, not ${given.links.length}.`);
  }
  const links =
    given.links?.map(parseLink) ??
    (preset === undefined ? Array<undefined>(seats).fill(undefined) : presetLinks(preset, seats, seating, chosenBy));
  const rules = parse(`rules for ${game.name}`, game.rules, given.rules);
  return { netcode, scheme: scheme ?? game.netcodes[netcode].scheme, preset, seating, links, seats, rules, seed };
}

/** `change` on top of `condition`. A preset replaces links and the reverse, and a netcode brings its own scheme. */
export function amend(condition: Condition, change: Condition): Condition {
  const relinked = "preset" in change || "links" in change;
  return {
    ...condition,
    ...(relinked && { preset: undefined, links: undefined }),
    ...("netcode" in change && { scheme: undefined }),
    ...change,
  };
}

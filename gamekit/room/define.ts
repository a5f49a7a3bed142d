import { type AuthContext, defineRoom, type RegisteredHandler, type Room } from "@colyseus/core";
import { z } from "zod";
import { callback, parse } from "../../core/parse.ts";
import { LagroomError } from "../../core/error.ts";
import { type Game, pickGame } from "../game.ts";
import { deploymentSchema, type DeploymentOptions, type FillSeat } from "./deployment.ts";

export interface RoomsOptions<Prefix extends string = string, Given extends string | Game = string | Game> extends Omit<
  DeploymentOptions,
  "fillSeat"
> {
  /** Goes before each room's name. Default: none. */
  prefix?: Prefix;
  /** Names of Lagroom's games, and definitions of your own. Default: all of Lagroom's. */
  games?: readonly Given[];
  /** Bots take the empty seats, and give them up to people. Default false. */
  bots?: boolean;
  /** A room's static `onAuth`: it runs before any room is created or joined. Default: Colyseus's own. */
  onAuth?(token: string, options: unknown, context: AuthContext): unknown;
}

export type LagroomRooms<Prefix extends string, Games extends Game> = {
  [One in Games as `${Prefix}${One["name"]}`]: RegisteredHandler<InstanceType<One["room"]>>;
};

const schema = z.strictObject({
  ...deploymentSchema.omit({ fillSeat: true }).shape,
  prefix: z
    .string()
    .regex(/^[\w-]*$/, "use letters, digits, - and _")
    .default(""),
  games: z.array(z.custom<string | Game>()).optional(),
  bots: z.boolean().default(false),
  onAuth: callback<typeof Room.onAuth>().optional(),
});

/** A handler for each game, by the name of its room. A bad option throws here, and not at the first join. */
export function defineRooms(
  options: RoomsOptions,
  known: readonly Game[],
  fillSeat: FillSeat,
): Record<string, RegisteredHandler> {
  const { prefix, games: given = known, bots, onAuth, ...deployment } = parse("lagroomRooms options", schema, options);
  const games = given.map((game) => pickGame(known, game));
  const clash = games.find((game) => games.some((other) => other !== game && other.name === game.name));
  if (clash) throw new LagroomError(`Bad lagroomRooms options: two games are named ${clash.name}. Rename one.`);
  const rooms = games.map((game): [string, RegisteredHandler] => {
    const Plain = game.room as unknown as new () => Room;
    const room = onAuth ? Object.assign(class extends Plain {}, { onAuth }) : Plain;
    return [prefix + game.name, defineRoom(room, { ...deployment, ...(bots && game.bot && { fillSeat }) })];
  });
  return Object.fromEntries(rooms);
}

import { type AuthContext, defineRoom, type RegisteredHandler, type Room } from "@colyseus/core";
import { z } from "zod";
import { callback, parse } from "../../core/parse.ts";
import { GAME_NAMES, type GameName } from "../../rooms/index.ts";
import { ROOMS } from "../../rooms/catalogue.ts";
import { deploymentSchema, type DeploymentOptions, type FillSeat } from "./deployment.ts";

export interface RoomsOptions<Prefix extends string = string, Game extends GameName = GameName> extends Omit<
  DeploymentOptions,
  "fillSeat"
> {
  /** Goes before each room's name. Default: none. */
  prefix?: Prefix;
  /** Default: all of them. */
  games?: readonly Game[];
  /** Bots take the empty seats, and give them up to people. Default false. */
  bots?: boolean;
  /** A room's static `onAuth`: it runs before any room is created or joined. Default: Colyseus's own. */
  onAuth?(token: string, options: unknown, context: AuthContext): unknown;
}

export type LagroomRooms<Prefix extends string, Game extends GameName> = {
  [Name in Game as `${Prefix}${Name}`]: RegisteredHandler<InstanceType<(typeof ROOMS)[Name]>>;
};

const schema = z.strictObject({
  ...deploymentSchema.omit({ fillSeat: true }).shape,
  prefix: z
    .string()
    .regex(/^[\w-]*$/, "use letters, digits, - and _")
    .default(""),
  games: z.array(z.enum(GAME_NAMES)).default(GAME_NAMES),
  bots: z.boolean().default(false),
  onAuth: callback<typeof Room.onAuth>().optional(),
});

/** A handler for each game, by the name of its room. A bad option throws here, and not at the first join. */
export function defineRooms(options: RoomsOptions, fillSeat: FillSeat): Record<string, RegisteredHandler> {
  const { prefix, games, bots, onAuth, ...deployment } = parse("lagroomRooms options", schema, options);
  const rooms = games.map((game): [string, RegisteredHandler] => {
    const Plain = ROOMS[game] as unknown as new () => Room;
    const room = onAuth ? Object.assign(class extends Plain {}, { onAuth }) : Plain;
    return [prefix + game, defineRoom(room, { ...deployment, ...(bots && { fillSeat }) })];
  });
  return Object.fromEntries(rooms);
}

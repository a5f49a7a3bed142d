import type { Room as ClientRoom } from "@colyseus/sdk";
import type { GameView } from "../../client/net/view.ts";
import type { Random } from "../../core/random.ts";

export type Shown = Pick<GameView, "nowMs" | "seat" | "avatars" | "bodies">;
/** Has a bot play in a room, and tells of each frame that it was shown. */
export type Play = (room: ClientRoom, random: Random, onFrame: (view: Shown) => void) => Promise<unknown>;

import type { GameView, PlayerView } from "../net/view.ts";

/** What there is to draw in a frame of any room with the plugins. A game's view is one. */
export interface SharedView extends Pick<GameView, "nowMs" | "seat" | "avatars" | "bodies" | "platforms"> {
  players: Pick<PlayerView, "seat" | "name" | "away">[];
}

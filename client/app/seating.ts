import type { Choice } from "../net/game.ts";
import type { Server } from "./server.ts";

/** A network that a visitor chooses applies to that visitor, unless the page's link asks for another seating. */
export const seatingFor = ({ link }: Server): Choice["seating"] =>
  (link.get("seating") ?? "chooser") as Choice["seating"];

import { type SchemaType, t } from "@colyseus/schema";
import { GameState } from "../../api/schema.ts";

export const FireState = GameState.extend(
  {
    /** The nine locations, in the order in which they burn. */
    order: t.array("uint8"),
    /** When each fire so far was put out, in room time. Its length is the index in `order` of the one that burns. */
    outAtMs: t.array("float64"),
    throws: t.uint16().default(0),
    drops: t.uint16().default(0),
    trackingDrops: t.uint16().default(0),
  },
  "LagroomFire",
);
export type FireState = SchemaType<typeof FireState>;

/** The holder reports that a fire is out. The payload is its index in `order`. */
export const DOUSED = "lagroom:doused";

/** A player reports that a throw passed a hand of theirs in a gap of its tracking. It has no payload. */
export const CATCH_GAP = "lagroom:catch-gap";

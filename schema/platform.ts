import { schema, type SchemaType, t } from "@colyseus/schema";

/** A rider's sample has room to name this many platforms. */
export const MOST_PLATFORMS = 63;

export const PlatformState = schema(
  {
    /** From 1. Riders' samples name the platform by it. */
    index: t.uint8().default(0),
    /** Tells clients which shape and look to use. */
    kind: t.string().default(""),
    /** Its `Deck`, as JSON. */
    deck: t.string().default(""),
    /** Its latest `Move`s, oldest first, each as JSON. */
    moves: t.array("string"),
  },
  "LagroomPlatform",
);
export type PlatformState = SchemaType<typeof PlatformState>;

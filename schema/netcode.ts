import { type Schema, schema, type SchemaType, t } from "@colyseus/schema";

/**
 * The netcode options that both ends obey. To add one, add its field here: its type, its check and its default all
 * follow from that line. The defaults are Lagroom's own netcode.
 */
export const NetcodeState = schema(
  {
    /** The sync scheme uses each player's `upMs` and `downMs`, instead of half of the measured round trip. */
    configuredDelays: t.boolean().default(false),
    /** A body's owner streams it while it is held or thrown. Otherwise every client works out where it is. */
    streamBodies: t.boolean().default(false),
    /** A hand-over is shown when the new owner's motion is, and corrections are eased. Otherwise both show at once. */
    easeBodies: t.boolean().default(true),
    /**
     * Both hands on a carried body are taken at the same instant, and each holder predicts the body. Otherwise the
     * server uses each hand's latest position, and clients use its latest pose and force.
     */
    alignHands: t.boolean().default(true),
    /** Under the `playout` scheme, avatars are drawn ahead of their buffer, and a still player sends fewer samples. */
    predictAvatars: t.boolean().default(true),
    /** Frames of samples count on all arriving, as over a WebSocket, which makes them smaller on a slow link. */
    reliableFrames: t.boolean().default(false),
  },
  "LagroomNetcode",
);
export type NetcodeState = SchemaType<typeof NetcodeState>;
/** The values of `NetcodeState`, without a schema's methods. */
export type NetcodeOptions = Omit<NetcodeState, keyof Schema>;

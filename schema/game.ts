import { schema, type SchemaType, t } from "@colyseus/schema";
import { SharedState } from "./shared.ts";

/** The names of a game's two netcodes: Lagroom's own, and its paper's. */
export const NETCODES = ["adaptive", "reference"] as const;
export type Netcode = (typeof NETCODES)[number];

export type Phase = "lobby" | "countdown" | "playing" | "results";

/** Who played a seat in a trial. It outlasts their stay in the room. */
export const PlayedState = schema(
  {
    seat: t.uint8().default(0),
    /** The session id and the name are those of whoever had the seat last. */
    sessionId: t.string().default(""),
    name: t.string().default(""),
    /** The name of whoever had the seat when the trial started. */
    starter: t.string().default(""),
  },
  "LagroomPlayed",
);
export type PlayedState = SchemaType<typeof PlayedState>;

/** What every game's state has. A game adds its own fields with `GameState.extend`. */
export const GameState = schema(
  {
    shared: t.ref(SharedState),
    /** The game's name, whatever name the room was defined under. */
    game: t.string().default(""),
    seats: t.uint8().default(0),
    spectators: t.uint8().default(0),
    phase: t.string<Phase>().default("lobby"),
    /** The trial's number, counted from 1. */
    trial: t.uint32().default(0),
    /** When the countdown ends, in room time, so that every screen starts at the same moment. */
    startAtMs: t.float64().default(0),
    /** The last trial's result. */
    completed: t.boolean().default(false),
    completionS: t.float32().default(0),
    /** A sentence that says why it was not completed, or "". */
    whyStopped: t.string().default(""),
    /** Who plays the running trial, or played the last. */
    played: t.array(PlayedState),
    /** The seats that are ready, but not where the game needs them for the start. */
    outOfPlace: t.array("uint8"),
    /** By seat: the room time until which it is kept, while its player is disconnected. */
    keptUntilMs: t.map("float64"),
    /** Bots can fill the empty seats. */
    bots: t.boolean().default(false),
    /** The empty seats wait for bots, since the server's are all in other rooms. */
    botsBusy: t.boolean().default(false),
    /** Where players may choose: the seat that chooses for the room, and its preset. Otherwise 0 and "". */
    chooser: t.uint8().default(0),
    preset: t.string().default(""),
    /** Where players may choose: the network in words, and the sync scheme if it is not the netcode's own. */
    network: t.string().default(""),
    otherScheme: t.string().default(""),
    /** The netcode's place in `NETCODES`, for the page to show. What it does is in `shared.netcode`. */
    netcode: t.uint8().default(0),
  },
  "LagroomGame",
);
export type GameState = SchemaType<typeof GameState>;

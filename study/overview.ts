// What the console's page and its server say to each other.
import { z } from "zod";
import type { LinkStats } from "../impairment/wire.ts";
import type { ReadTrial } from "./store/types.ts";

export interface ClientOverview {
  sessionId: string;
  /** Absent for a spectator, and in a room without seats. */
  player?: { seat: number; name: string; bot: boolean; ready: boolean; away: boolean; rttMs: number };
  /** Absent in a room without `ImpairmentPlugin`. */
  link?: { profile: string; stats: LinkStats };
}

export interface RoomOverview {
  roomId: string;
  processId: string;
  name: string;
  /** In our games. */
  phase?: string;
  clients: ClientOverview[];
}

export interface GroupOverview {
  id: string;
  closed: boolean;
  /** It is closed, but its last trial can still be repeated. */
  finished: boolean;
  paused: boolean;
  /** Why the study cannot go on by itself. */
  problem?: string;
  /** Trials played or skipped, and all that are planned. */
  done: number;
  planned: number;
  /** The trial that is running or next. */
  current?: { trial: number; condition: string; running: boolean; roomId?: string };
  watchKey: string;
  participants: { id: string; key: string; online: boolean; seat?: number; doing: string }[];
  /** The last few. */
  trials: Pick<ReadTrial, "id" | "trial" | "attempt" | "condition" | "status" | "completionS" | "flags" | "counts">[];
  notes: { at: string; text: string }[];
}

export interface StudyOverview {
  processId: string;
  title: string;
  groups: GroupOverview[];
}

export interface Overview {
  rooms: RoomOverview[];
  study?: StudyOverview;
  /** There is a data folder to download. */
  data: boolean;
  /** Processes that did not answer. */
  silent: string[];
}

const id = z.string().min(1).max(100);

export const commandSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("link"), roomId: id, sessionId: id, link: z.unknown() }),
  z.strictObject({ type: z.enum(["start", "pause", "resume", "repeat", "skip", "end"]), group: id }),
  z.strictObject({ type: z.literal("note"), group: id, text: z.string().trim().min(1).max(2000) }),
  z.strictObject({ type: z.literal("add") }),
  z.strictObject({ type: z.literal("delete"), participant: id }),
]);

export type Command = z.output<typeof commandSchema>;

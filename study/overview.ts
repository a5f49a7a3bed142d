// What the console's page and its server say to each other.
import { z } from "zod";
import type { LinkStats } from "../impairment/wire.ts";
import type { NetworkPath } from "../netcode/datagrams/health.ts";
import type { ReadTrial } from "./store/types.ts";

export interface ClientOverview {
  sessionId: string;
  path: NetworkPath;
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

/** An attempt at a trial, or a trial that was skipped. */
export interface HistoryRow extends Pick<ReadTrial, "trial" | "condition" | "flags"> {
  status: ReadTrial["status"] | "repeated" | "skipped";
  /** Absent where the trial was skipped. */
  attempt?: Pick<ReadTrial, "id" | "attempt" | "completionS">;
  /** The command that the experimenter may send about it now. */
  offer?: "repeat" | "restore" | "unskip";
}

export interface GroupOverview {
  id: string;
  closed: boolean;
  /** It is closed because it played to its end. */
  finished: boolean;
  paused: boolean;
  /** Why the study cannot go on by itself. */
  problem?: string;
  /** Trials played or skipped, and all that are planned. */
  done: number;
  planned: number;
  /** The trial that is running or next. `runningId` is that of the attempt, while it runs. */
  current?: { trial: number; condition: string; roomId?: string; runningId?: string };
  /** The trial that began last, which a note is about unless it names another. */
  latest?: number;
  watchKey: string;
  participants: { id: string; key: string; online: boolean; seat?: number; doing: string }[];
  /** Oldest first: the last few, and every one that is skipped. */
  history: HistoryRow[];
  notes: { at: string; text: string; trial?: number }[];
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

const trial = z.int().min(1);

/** A command names the trial or the attempt that it is about, so one that is sent twice is carried out once. */
export const commandSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("link"), roomId: id, sessionId: id, link: z.unknown() }),
  z.strictObject({ type: z.enum(["pause", "resume", "end"]), group: id }),
  z.strictObject({ type: z.enum(["start", "skip", "unskip"]), group: id, trial }),
  z.strictObject({ type: z.enum(["stop", "repeat", "restore"]), group: id, trialId: id }),
  z.strictObject({
    type: z.literal("note"),
    group: id,
    text: z.string().trim().min(1).max(2000),
    /** Null is the group as a whole. */
    trial: trial.nullish(),
  }),
  z.strictObject({ type: z.literal("add") }),
  z.strictObject({ type: z.literal("delete"), participant: id }),
]);

export type Command = z.output<typeof commandSchema>;

import { median } from "./median.ts";
import type { PresetName } from "./preset-name.ts";

/** `up` is towards the server. */
export type Direction = "up" | "down";

/** While no hold is open, each frame opens one with this `chance`. A hold stops every frame, then lets them all go. */
export interface Burst {
  holdMs: number;
  chance: number;
  /** A hold that has run its time ends only at the next frame or the next poll, as in Clumsy (40). */
  pollMs?: number;
}

export interface Loss {
  /** The share of the time, from 0 to 1, in which frames are lost. */
  rate: number;
  /** The mean length of a bad period. Without it, each frame is lost or not by itself. */
  burstMs?: number;
  /**
   * How a lost reliable frame gets through in the end. Default: `tcp`. That follows Linux under BBR, packet by
   * packet. A lone loss is mended max(frame interval, RTT/4) + RTT later. Repeats and acknowledgements are lost too, and
   * then it waits for a time-out of at least RTT + 200 ms, which doubles with each try, so at 30% loss a stall can last
   * 20 s. `redundant` delivers it with the next frame that gets through, or after 150 ms of silence, as a datagram
   * protocol that repeats itself would.
   */
  recovery?: "tcp" | "redundant";
}

/** Recorded one-way delays. Each holds until the next, and `null` is a lost sample. It repeats after `periodMs`. */
export interface DelayTrace {
  version: 1;
  kind: "delay";
  timesMs: number[];
  delaysMs: (number | null)[];
  periodMs: number;
}

/** Each time is a chance to deliver 1500 bytes, as in mahimahi. It repeats after the last. */
export interface CapacityTrace {
  version: 1;
  kind: "capacity";
  timesMs: number[];
}

export type Trace = DelayTrace | CapacityTrace;

/** What one direction suffers. */
export interface Conditions {
  /** The delay in this one direction, and not the round trip. */
  delayMs?: number;
  /**
   * Each frame's delay varies evenly by up to this much either way. Frames keep their order. So dense traffic sees the
   * top of the range.
   */
  jitterMs?: number;
  burst?: Burst;
  loss?: Loss;
  /** A bottleneck that queues payload bytes, and drops a datagram that meets a backlog of over 1 s. */
  rateKbps?: number;
  /** A recorded network, whose effect is added to that of the other keys. */
  trace?: Trace;
  /** The chance that a datagram comes 100 ms late, behind later ones. */
  reorder?: number;
  /** The chance that a datagram comes twice. */
  duplicate?: number;
}

/** One client's network. The keys apply to each direction, and `up` and `down` override them. */
export interface Profile extends Conditions {
  up?: Conditions;
  down?: Conditions;
}

/** One step of a scenario. A spike adds to the last `link`, each way. A disconnect is followed by an outage of `forMs`. */
export type Step =
  | { link: PresetName | Profile; forMs?: number }
  | { spikeMs: number; forMs: number }
  | { outage: true; forMs: number }
  | { disconnect: true; forMs?: number };

/** Profiles over time. Unless it loops, its last `link` stays. */
export interface Scenario {
  steps: Step[];
  loop?: boolean;
}

/** A preset's name, a profile or a scenario. */
export type Link = PresetName | Profile | Scenario;

export function conditionsOf(profile: Profile, direction: Direction): Conditions {
  const overrides = Object.entries(profile[direction] ?? {}).filter(([, value]) => value !== undefined);
  return { ...profile, ...Object.fromEntries(overrides) };
}

const mediansMs = new WeakMap<DelayTrace, number>();

/** The configured one-way delay, with a trace's median. */
export function nominalDelayMs({ delayMs = 0, trace }: Conditions): number {
  if (trace?.kind !== "delay") return delayMs;
  if (!mediansMs.has(trace)) mediansMs.set(trace, median(trace.delaysMs.filter((ms) => ms !== null)) || 0);
  return delayMs + mediansMs.get(trace)!;
}

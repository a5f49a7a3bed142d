import "../core/version.ts";

export { LagroomError } from "../core/error.ts";
export { impairRoom, type ImpairRoomOptions, type RoomImpairment } from "./client.ts";
export { linkFromText, MAX_TRACE_BYTES, readTrace } from "./files.ts";
export { QUEUE_CAP } from "./model/network.ts";
export type { PathStats } from "./model/tally.ts";
export { parseLink, parsePlayerLink } from "./parse.ts";
export { type ImpairmentOptions, ImpairmentPlugin } from "./plugin.ts";
export { type Preset, presetNamed, presets } from "./presets.ts";
export type { Burst, Conditions, Link, Loss, Profile, Scenario, Step, Trace } from "./profile.ts";
export { nominalDelays } from "./scenario.ts";
export { parseTrace, type Recording } from "./trace/parse.ts";
export type { LinkStats } from "./wire.ts";

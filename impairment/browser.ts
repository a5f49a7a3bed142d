// What `colyseus-lagroom/impairment` gives a browser: all that needs neither Node nor a server.
export { LagroomError } from "../core/error.ts";
export { impairRoom, type ImpairRoomOptions, type RoomImpairment } from "./client.ts";
export { parseLink, parsePlayerLink } from "./parse.ts";
export type { PresetName } from "./preset-name.ts";
export { type Preset, presetName, presetNamed, presets, seatProfile } from "./presets.ts";
export type { Link, Loss, Profile, Scenario, Trace } from "./profile.ts";
export { nominalDelays } from "./scenario.ts";
export type { LinkStats } from "./wire.ts";

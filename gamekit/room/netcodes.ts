import type { GrabPolicy } from "../../netcode/authority/body.ts";
import type { Scheme } from "../../netcode/policies/index.ts";
import type { NetcodeOptions } from "../../schema/netcode.ts";

/** One of a game's netcodes. `GameRoom` passes these options to the plugins, which never learn the netcode's name. */
export interface GameNetcode extends Partial<NetcodeOptions> {
  /** The sync scheme, unless the room's condition gives another. */
  scheme: Scheme;
  /** The least `samplesPerFrame` under this netcode's own scheme. Default 1. */
  samplesPerFrame?: number;
  /** Who gets a body that two players grab. The game gives it to the bodies that it chooses. */
  grabPolicy?: GrabPolicy;
}

/** What the papers' systems have in common: they know their links, and show each update as it arrives. */
export const REFERENCE: Partial<NetcodeOptions> = {
  configuredDelays: true,
  streamBodies: true,
  easeBodies: false,
  alignHands: false,
  predictAvatars: false,
  reliableFrames: true,
};

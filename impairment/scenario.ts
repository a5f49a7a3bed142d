import { presetNamed } from "./presets.ts";
import { conditionsOf, type Direction, type Link, nominalDelayMs, type Profile } from "./profile.ts";

/** A stretch of time in which a link does not change. */
export interface Stretch {
  profile: Profile;
  forMs: number;
  /** Its trace starts from the beginning. A spike or an outage leaves the trace running. */
  fresh?: boolean;
  outage?: boolean;
  disconnect?: boolean;
}

/** Any link as phases, which repeat. One that does not loop ends in a phase that lasts for ever. */
export function phasesOf(link: Link): Stretch[] {
  if (typeof link === "string") return phasesOf(presetNamed(link).profile);
  if (!("steps" in link)) return [{ profile: link, forMs: Infinity, fresh: true }];
  let profile: Profile = {};
  const phases = link.steps.map((step): Stretch => {
    const forMs = step.forMs ?? 0;
    if ("link" in step && step.link) {
      profile = typeof step.link === "string" ? presetNamed(step.link).profile : step.link;
      return { profile, forMs, fresh: true };
    }
    if ("spikeMs" in step && step.spikeMs !== undefined) return { profile: slowed(profile, step.spikeMs), forMs };
    return { profile, forMs, outage: true, disconnect: "disconnect" in step && step.disconnect };
  });
  return link.loop ? phases : [...phases, { profile, forMs: Infinity }];
}

function slowed(profile: Profile, byMs: number): Profile {
  const slow = (direction: Direction): Profile => ({
    ...profile[direction],
    delayMs: (conditionsOf(profile, direction).delayMs ?? 0) + byMs,
  });
  return { ...profile, up: slow("up"), down: slow("down") };
}

/** The configured one-way delays, without jitter, bursts or loss. A scenario gives those of its first `link`. */
export function nominalDelays(link: Link): { upMs: number; downMs: number } {
  const profile = phasesOf(link).find((phase) => phase.fresh)?.profile ?? {};
  return { upMs: nominalDelayMs(conditionsOf(profile, "up")), downMs: nominalDelayMs(conditionsOf(profile, "down")) };
}

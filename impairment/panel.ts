// The links that a room offers to the impairment panel. A page sends only a name, so it can ask for no other link.
import { parseLink } from "./parse.ts";
import type { PresetName } from "./preset-name.ts";
import { presetNamed } from "./presets.ts";
import type { Link } from "./profile.ts";

export interface Offer {
  link: Link;
  description: string;
}

const EVERYDAY: PresetName[] = ["clean", "cable", "5g", "wifi-home", "wifi-congested", "lte", "satellite", "3g", "2g"];
const OUTAGES: Offer = {
  link: {
    loop: true,
    steps: [
      { link: "wifi-home", forMs: 8000 },
      { outage: true, forMs: 2000 },
    ],
  },
  description: "wifi-home, but dead for 2 s in every 10",
};

const offer = (link: Link): Offer => ({
  link: parseLink(link),
  description: typeof link === "string" ? presetNamed(link).description : "",
});

/** The everyday links, and then the room's own, by name. */
export function offersOf(own: Record<string, Link>): Map<string, Offer> {
  return new Map([
    ...EVERYDAY.map((name) => [name, offer(name)] as const),
    ["outages", OUTAGES],
    ...Object.entries(own).map(([name, link]) => [name, offer(link)] as const),
  ]);
}

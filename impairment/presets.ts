import { LagroomError, oneOf, quote } from "../core/error.ts";
import type { PresetName } from "./preset-name.ts";
import type { Profile } from "./profile.ts";

export interface Preset {
  description: string;
  source: string;
  /** What `set(sessionId, name)` applies. Where seats differ, it is the worst of them. */
  profile: Profile;
  /** How the paper seated the links, where seats differ. A seat beyond the array gets the last. */
  seats?: Profile[];
}

/** Presets that are listed as one line. */
export interface PresetFamily {
  /** A name, or a pattern such as `race-D`. */
  pattern: string;
  /** What the pattern's letters may be. */
  values?: string;
  description: string;
  source: string;
  members: Record<string, Omit<Preset, "source">>;
}

type Member = [name: string, description: string, profile: Profile, seats?: Profile[]];

const FIRE = "Milef et al. 2021";
const RING = "Qin et al. 2013";
const CUBES = "Ishibashi and Kaneoka 2005";
const BALLOON = "Sithu et al. 2015";
const RACE = "Pantel and Wolf 2002";
const WEB_PAGE_TEST = "WebPageTest";
const UNITY = "Unity's network simulator";

const upTo = (last: number, step: number): number[] => Array.from({ length: last / step + 1 }, (_, i) => i * step);

function family(about: Omit<PresetFamily, "members">, members: Member[]): PresetFamily {
  const entries = members.map(([name, description, profile, seats]) => [
    name,
    { description, profile, ...(seats && { seats }) },
  ]);
  return { ...about, members: Object.fromEntries(entries) as PresetFamily["members"] };
}

function single(source: string, member: Member): PresetFamily {
  return family({ pattern: member[0], description: member[1], source }, [member]);
}

function access(name: string, source: string, roundTripMs: number, downKbps: number, upKbps: number): PresetFamily {
  const delayMs = roundTripMs / 2;
  const description = `${delayMs} ms each way, ${downKbps} kbit/s down, ${upKbps} up`;
  return single(source, [name, description, { delayMs, up: { rateKbps: upKbps }, down: { rateKbps: downKbps } }]);
}

function radio(name: string, delayMs: number, jitterMs: number, lossPercent: number): PresetFamily {
  const description = `${delayMs} ± ${jitterMs} ms each way, ${lossPercent}% loss`;
  return single(UNITY, [name, description, { delayMs, jitterMs, loss: { rate: lossPercent / 100 } }]);
}

const FIRE_BURSTS = { none: [0, 0], mild: [15, 0.25], heavy: [30, 0.5] } as const;
type Bursts = keyof typeof FIRE_BURSTS;

function fire(name: string, delayMs: number, level: Bursts = "none"): Member {
  const [holdMs, chance] = FIRE_BURSTS[level];
  const profile = { delayMs, ...(chance > 0 && { burst: { holdMs, chance, pollMs: 40 } }) };
  const bursts = chance > 0 ? `, ${holdMs} ms bursts with chance ${chance}` : "";
  return [name, `${delayMs} ms each way${bursts}`, profile, [{}, profile, profile]];
}

function ring(name: string, percent: number, delayMs: number): Member {
  const profile: Profile = { delayMs, loss: { rate: percent / 100, burstMs: 60.18, recovery: "redundant" } };
  return [name, `${percent}% loss in 60.18 ms bursts, ${delayMs} ms each way`, profile, [{}, profile]];
}

function pair(game: string, direction: "up" | "down", firstMs: number, secondMs: number): Member {
  const late = (delayMs: number): Profile => ({ [direction]: { delayMs } });
  const [lessMs, moreMs] = [Math.min(firstMs, secondMs), Math.max(firstMs, secondMs)];
  const description = `${moreMs} ms ${direction}${lessMs < moreMs ? `, against ${lessMs} ms` : ""}`;
  const seats = [late(firstMs), late(secondMs)];
  return [`${game}-${firstMs}-${secondMs}`, description, late(moreMs), seats];
}

export const presetFamilies: readonly PresetFamily[] = [
  single("Lagroom", ["clean", "no impairment", {}]),
  access("fibre", WEB_PAGE_TEST, 4, 20000, 5000),
  access("cable", WEB_PAGE_TEST, 28, 5000, 1000),
  access("dsl", WEB_PAGE_TEST, 50, 1500, 384),
  radio("wifi-home", 32, 12, 2),
  radio("wifi-congested", 50, 50, 1),
  access("2g", WEB_PAGE_TEST, 1300, 35, 32),
  access("3g", WEB_PAGE_TEST, 300, 1600, 768),
  access("lte", "sitespeed.io", 70, 12000, 12000),
  radio("5g", 30, 20, 4),
  radio("satellite", 100, 10, 0),
  single(FIRE, fire("fire-1", 0)),
  single(FIRE, fire("fire-2", 500)),
  single(FIRE, fire("fire-3", 1000)),
  single(FIRE, fire("fire-4", 500, "mild")),
  single(FIRE, fire("fire-5", 500, "heavy")),
  family(
    {
      pattern: "fire-D-B",
      values: "D: 0, 500, 1000; B: none, mild, heavy",
      description: "D ms each way, with no bursts or those of fire-4 or fire-5",
      source: FIRE,
    },
    upTo(1000, 500).flatMap((ms) =>
      (Object.keys(FIRE_BURSTS) as Bursts[]).map((it) => fire(`fire-${ms}-${it}`, ms, it)),
    ),
  ),
  family(
    { pattern: "ring-L", values: "L: 0, 10, 20, 30", description: "L% burst loss for seat 2", source: RING },
    upTo(30, 10).map((percent) => ring(`ring-${percent}`, percent, 0)),
  ),
  family(
    {
      pattern: "ring-L-D",
      values: "L: 0, 10, 20, 30; D: 0 to 300 by 50, 400",
      description: "L% burst loss and D ms each way for seat 2",
      source: RING,
    },
    upTo(30, 10).flatMap((percent) => [...upTo(300, 50), 400].map((ms) => ring(`ring-${percent}-${ms}`, percent, ms))),
  ),
  family(
    {
      pattern: "cubes-A-B",
      values: "A: 0, 20, 40, 50, 60; B: 0 to 100 by 10",
      description: "A ms down to seat 1, B ms down to seat 2",
      source: CUBES,
    },
    [0, 20, 40, 50, 60].flatMap((first) => upTo(100, 10).map((second) => pair("cubes", "down", first, second))),
  ),
  family(
    { pattern: "balloon-D", values: "D: 0 to 500 by 50", description: "D ms up, for one player", source: BALLOON },
    upTo(500, 50).map((delayMs) => [`balloon-${delayMs}`, `${delayMs} ms up`, { up: { delayMs } }]),
  ),
  family(
    {
      pattern: "balloon-A-B",
      values: "A: 0 to 500 by 50; B: 0, 100, 300, 500",
      description: "A ms from seat 1 to seat 2, B ms back",
      source: BALLOON,
    },
    upTo(500, 50).flatMap((first) => [0, 100, 300, 500].map((second) => pair("balloon", "up", first, second))),
  ),
  family(
    { pattern: "race-D", values: "D: 0 to 500 by 50", description: "D ms from player to player", source: RACE },
    upTo(500, 50).map((ms) => [`race-${ms}`, `${ms} ms from player to player`, { delayMs: ms / 2 }]),
  ),
];

export const presets: Readonly<Record<string, Preset>> = Object.fromEntries(
  presetFamilies.flatMap(({ source, members }) =>
    Object.entries(members).map(([name, member]) => [name, { ...member, source }]),
  ),
);

/** Checks text, such as a setting's, and gives it the type of a preset's name. */
export function presetName(text: string): PresetName {
  presetNamed(text);
  return text as PresetName;
}

/** Throws an error that lists the valid names. */
export function presetNamed(name: string): Preset {
  const preset = Object.hasOwn(presets, name) ? presets[name] : undefined;
  if (preset) return preset;
  const names = presetFamilies.map(({ pattern, values }) => (values ? `${pattern} (${values})` : pattern));
  throw new LagroomError(`Unknown preset ${quote(name)}. Choose from: ${names.join(", ")}.`);
}

/** The link that a preset gives a seat, counted from 1: as the paper seated them, or with `dedicated` the same for all. */
export function seatProfile(name: string, seat: number, seating: "hosted" | "dedicated" = "hosted"): Profile {
  const { profile, seats } = presetNamed(name);
  if (!Number.isInteger(seat) || seat < 1) throw new LagroomError(`There is no seat ${quote(seat)}. Count from 1.`);
  oneOf("seating", seating, ["hosted", "dedicated"]);
  return (seating === "hosted" && (seats?.[seat - 1] ?? seats?.at(-1))) || profile;
}

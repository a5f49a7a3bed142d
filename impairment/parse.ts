// Pages import this file, so it is checked without zod.
import { all, type Check, check, flag, listOf, notNegative, only, optional, positive, rule } from "../core/check.ts";
import type { PresetName } from "./preset-name.ts";
import { presetNamed } from "./presets.ts";
import type { Link, Profile, Scenario, Step, Trace } from "./profile.ts";

export const MAX_DELAY_MS = 30_000;
export const MAX_TRACE_SAMPLES = 2_000_000;
const MAX_PLAYER_DELAY_MS = 2000;
const MAX_STEPS = 10_000;

const between = (min: number, max: number, unit: string): Check =>
  rule((it) => typeof it === "number" && it >= min && it <= max, `give a number from ${min} to ${max}${unit}`);

const share = (max = 1): Check => between(0, max, ", where 0.3 is 30%");

const among = (...values: unknown[]): Check => rule((it) => values.includes(it), `give ${values.join(" or ")}`);

/** A rule for a value whose shape has already been checked. */
const such = <T>(holds: (value: T) => boolean, mend: string): Check => rule((it) => holds(it as T), mend);

const list = (item: Check, most: number): Check =>
  all(
    rule((it) => Array.isArray(it) && it.length >= 1 && it.length <= most, `give an array of 1 to ${most} items`),
    listOf(item),
  );

/** An object with any of these keys and no others. */
const anyOf = (shape: Record<string, Check>): Check =>
  only(Object.fromEntries(Object.entries(shape).map(([key, how]) => [key, optional(how)])));

const delay = between(0, MAX_DELAY_MS, " ms");

const traceKeys = {
  version: among(1),
  kind: among("delay", "capacity"),
  timesMs: all(
    list(notNegative, MAX_TRACE_SAMPLES),
    such<number[]>((it) => it.every((ms, i) => ms >= (it[i - 1] ?? 0)), "times must not fall"),
  ),
};

type DelayTrace = Extract<Trace, { kind: "delay" }>;

const delayTrace = all(
  only({ ...traceKeys, delaysMs: listOf((ms, path) => void (ms === null || delay(ms, path))), periodMs: positive }),
  such<DelayTrace>((it) => it.delaysMs.length === it.timesMs.length, "give one delay for each time"),
  such<DelayTrace>((it) => it.timesMs[0] === 0, "start the times at 0"),
  such<DelayTrace>((it) => it.periodMs >= it.timesMs.at(-1)!, "periodMs must reach the last time"),
);

const capacityTrace = all(
  only(traceKeys),
  such<Trace>((it) => it.timesMs.at(-1)! >= 1, "the last time must be at least 1 ms"),
);

const trace = all(
  such<Trace | null>(
    (it) => it?.kind === "delay" || it?.kind === "capacity",
    "give what readTrace or parseTrace returns as `trace`",
  ),
  (it, path) => ((it as Trace).kind === "delay" ? delayTrace : capacityTrace)(it, path),
);

function plainKeys(maxMs: number, maxLoss: number, minKbps: number): Record<string, Check> {
  const ms = between(0, maxMs, " ms");
  return {
    delayMs: ms,
    jitterMs: ms,
    burst: only({ holdMs: ms, chance: share(), pollMs: optional(ms) }),
    loss: only({
      rate: share(maxLoss),
      burstMs: optional(between(1, maxMs, " ms")),
      recovery: optional(among("tcp", "redundant")),
    }),
    rateKbps: between(minKbps, 100_000_000, " kbit/s"),
    reorder: share(),
    duplicate: share(),
  };
}

const profileOf = (keys: Record<string, Check>): Check => anyOf({ ...keys, up: anyOf(keys), down: anyOf(keys) });

const profile = profileOf({ ...plainKeys(MAX_DELAY_MS, 1, 1), trace });
const playerProfile = profileOf(plainKeys(MAX_PLAYER_DELAY_MS, 0.5, 32));

const resolved = <T>(link: string | T): Profile | T => (typeof link === "string" ? presetNamed(link).profile : link);

const step = all(
  anyOf({
    link: (link, path) => profile(resolved(link), path),
    spikeMs: delay,
    outage: among(true),
    disconnect: among(true),
    forMs: rule((ms) => Number.isFinite(ms) && Number(ms) >= 1, "give at least 1 ms"),
  }),
  such<Step>(
    (it) => Object.entries(it).filter(([key, value]) => key !== "forMs" && value !== undefined).length === 1,
    "give exactly one of link, spikeMs, outage and disconnect",
  ),
);

const scenario = all(only({ steps: list(step, MAX_STEPS), loop: optional(flag) }), (value, path) => {
  const { steps, loop } = value as Scenario;
  const takesTime = steps.some((it) => it.forMs);
  const timed = such<Step>((it) => it.forMs !== undefined, "say how long, with forMs");
  steps.forEach((it, i) => {
    const stays = "link" in it && it.link && !loop && i === steps.length - 1;
    const instant = "disconnect" in it && it.disconnect && (!loop || takesTime);
    if (!stays && !instant) timed(it, `${path} steps.${i}`);
  });
});

/** What the caller changes later must not reach a link that has been checked. */
function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copy) as T;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copy(part)])) as T;
}

/** Checks anything that `set` takes. A bare number is a one-way delay in ms. It never reads a file. */
export function parseLink(value: unknown): Link {
  if (typeof value !== "object" || value === null || !("steps" in value)) return parseWith(profile, value);
  check("scenario", scenario, value);
  const { steps, loop = false } = value as Scenario;
  return copy({ steps: steps.map((it) => ("link" in it ? { ...it, link: resolved(it.link) } : it)), loop });
}

/** Checks a link that a player sent: a preset, or a profile within tighter bounds and with no trace. */
export function parsePlayerLink(value: unknown): PresetName | Profile {
  return parseWith(playerProfile, value);
}

function parseWith(how: Check, value: unknown): PresetName | Profile {
  if (typeof value === "number") return parseWith(how, { delayMs: value });
  if (typeof value === "string") presetNamed(value);
  else check("profile", how, value);
  return copy(value as PresetName | Profile);
}

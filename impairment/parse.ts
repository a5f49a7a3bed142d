import { z } from "zod";
import { parse } from "../core/parse.ts";
import { presetNamed } from "./presets.ts";
import type { Link, Profile, Scenario, Step } from "./profile.ts";

export const MAX_DELAY_MS = 30_000;
export const MAX_TRACE_SAMPLES = 2_000_000;
const MAX_PLAYER_DELAY_MS = 2000;
const MAX_STEPS = 10_000;

function between(min: number, max: number, unit: string): z.ZodNumber {
  const error = `give a number from ${min} to ${max}${unit}`;
  return z.number({ error }).min(min, { error }).max(max, { error });
}

/** An object with these keys and no others. */
function only<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, { error: `give an object with keys from: ${Object.keys(shape).join(", ")}` });
}

const share = (max = 1): z.ZodNumber => between(0, max, ", where 0.3 is 30%");

const times = z
  .array(z.number().min(0))
  .min(1)
  .max(MAX_TRACE_SAMPLES)
  .refine((list) => list.every((ms, i) => ms >= (list[i - 1] ?? 0)), "times must not fall");

const trace = z.discriminatedUnion(
  "kind",
  [
    z
      .strictObject({
        version: z.literal(1),
        kind: z.literal("delay"),
        timesMs: times,
        delaysMs: z.array(between(0, MAX_DELAY_MS, " ms").nullable()),
        periodMs: z.number().positive(),
      })
      .refine((it) => it.delaysMs.length === it.timesMs.length, "give one delay for each time")
      .refine((it) => it.timesMs[0] === 0, "start the times at 0")
      .refine((it) => it.periodMs >= (it.timesMs.at(-1) ?? 0), "periodMs must reach the last time"),
    z
      .strictObject({ version: z.literal(1), kind: z.literal("capacity"), timesMs: times })
      .refine((it) => (it.timesMs.at(-1) ?? 0) >= 1, "the last time must be at least 1 ms"),
  ],
  { error: "give what readTrace or parseTrace returns as `trace`" },
);

function plainKeys(maxMs: number, maxLoss: number, minKbps: number) {
  const ms = between(0, maxMs, " ms");
  return {
    delayMs: ms,
    jitterMs: ms,
    burst: only({ holdMs: ms, chance: share(), pollMs: ms.optional() }),
    loss: only({
      rate: share(maxLoss),
      burstMs: between(1, maxMs, " ms").optional(),
      recovery: z.enum(["tcp", "redundant"]).optional(),
    }),
    rateKbps: between(minKbps, 100_000_000, " kbit/s"),
    reorder: share(),
    duplicate: share(),
  };
}

function profileOf(keys: z.ZodRawShape): z.ZodType<Profile> {
  const conditions = only(keys).partial();
  return only({ ...keys, up: conditions, down: conditions }).partial();
}

const profile = profileOf({ ...plainKeys(MAX_DELAY_MS, 1, 1), trace });
const playerProfile = profileOf(plainKeys(MAX_PLAYER_DELAY_MS, 0.5, 32));

const step = only({
  link: z.preprocess((link) => (typeof link === "string" ? presetNamed(link).profile : link), profile),
  spikeMs: between(0, MAX_DELAY_MS, " ms"),
  outage: z.literal(true),
  disconnect: z.literal(true),
  forMs: z.number().min(1, "give at least 1 ms"),
})
  .partial()
  .refine(
    (it) => [it.link, it.spikeMs, it.outage, it.disconnect].filter((key) => key !== undefined).length === 1,
    "give exactly one of link, spikeMs, outage and disconnect",
  );

const scenario = only({ steps: z.array(step).min(1).max(MAX_STEPS), loop: z.boolean().optional() }).superRefine(
  ({ steps, loop }, context) => {
    steps.forEach(({ link, disconnect, forMs }, i) => {
      const stays = link && !loop && i === steps.length - 1;
      const instant = disconnect && (!loop || steps.some((other) => other.forMs));
      if (forMs !== undefined || stays || instant) return;
      context.addIssue({ code: "custom", path: ["steps", i], input: steps[i], message: "say how long, with forMs" });
    });
  },
);

/** Checks anything that `set` takes. A bare number is a one-way delay in ms. It never reads a file. */
export function parseLink(value: unknown): Link {
  if (typeof value === "object" && value !== null && "steps" in value) {
    const { steps, loop = false } = parse("scenario", scenario, value);
    return { steps: steps as Step[], loop } satisfies Scenario;
  }
  return parseWith(profile, value);
}

/** Checks a link that a player sent: a preset, or a profile within tighter bounds and with no trace. */
export function parsePlayerLink(value: unknown): string | Profile {
  return parseWith(playerProfile, value);
}

function parseWith(schema: z.ZodType<Profile>, value: unknown): string | Profile {
  if (typeof value === "number") return parseWith(schema, { delayMs: value });
  if (typeof value !== "string") return parse("profile", schema, value);
  presetNamed(value);
  return value;
}

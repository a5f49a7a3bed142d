import { z } from "zod";
import type { Level } from "../../gamekit/study/measures.ts";
import type { Link } from "../../impairment/profile.ts";
import { NETCODES, type Netcode } from "../../schema/game.ts";
import { staircaseSchema } from "../../gamekit/study/staircase.ts";
import { identifier, questionnaireSchema } from "./questions.ts";

export const MOST_GROUPS = 999;

const prose = z.string().trim().min(1).max(10_000);
const level = z.union([z.number(), z.string().min(1).max(60), z.boolean()], { error: "give a number or a word" });
const variable = z.string().regex(/^\$\w+$/);

const setting = {
  netcode: z
    .union([z.enum(NETCODES), variable], { error: `choose from: ${NETCODES.join(", ")}` })
    .optional()
    .describe("`reference` is the paper's. Default: adaptive."),
  scheme: z.string().optional().describe("A sync scheme, instead of the netcode's own."),
  seating: z
    .union([z.enum(["hosted", "dedicated"]), variable], { error: "choose from: hosted, dedicated" })
    .optional()
    .describe("`dedicated` gives every seat the preset's link."),
  rules: z.record(z.string(), z.unknown()).optional().describe("The game's own options."),
};
const links = {
  preset: z.string().optional().describe("Links, seated as the paper did. `lagroom presets` lists them."),
  links: z
    .array(z.union([z.string(), z.number(), z.record(z.string(), z.unknown())]))
    .optional()
    .describe("One for each seat: a preset, a one-way delay in ms, a profile or a trace file."),
};

const condition = z.strictObject({
  name: z.string().min(1).max(80).optional().describe("Default: made from the preset or the factors."),
  factors: z
    .record(identifier, z.union([level, z.array(level).min(1).max(200)], { error: "give a level or a list of them" }))
    .default({})
    .describe("What the analysis compares. Lists are crossed, and `$factor` anywhere in the condition is the level."),
  ...links,
  ...setting,
});

/** A plan as it is written. */
export const planSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1, { error: "this Lagroom reads plans of version 1" }).default(1),
    name: identifier.describe("One data folder holds one plan."),
    title: z.string().min(1).max(200).optional().describe("For the console and the report."),
    game: z.string().describe("A game's name, or the path of your own from this file's folder."),
    seed: z.int().default(1).describe("Fixes the order of trials, and every link's chance events."),
    groups: z.int().min(1).max(MOST_GROUPS).default(1).describe("How many groups a run adds."),
    seats: z.int().min(1).max(16).optional().describe("Default: the game's usual number."),
    participants: z.int().min(1).max(32).optional().describe("In each group. Default: one for each seat."),
    rotate: z.boolean().default(false).describe("Repeats the trials until everyone has had every seat."),
    ...setting,
    conditions: z.array(condition).min(1).max(1000),
    repeats: z.int().min(1).max(100).default(1).describe("Blocks in each round. A block has each condition once."),
    runs: z.int().min(1).max(100).default(1).describe("Trials in a row of each condition. Questions follow the last."),
    order: z.enum(["blocks", "latin", "fixed", "rising", "staircase"]).default("blocks"),
    together: identifier.optional().describe("Conditions with the same level of this factor follow one another."),
    rising: z
      .strictObject({
        factor: identifier.optional().describe("Giving up ends only the conditions that differ in this factor alone."),
        question: prose.default("Can you go on?"),
      })
      .optional(),
    staircase: z
      .strictObject({
        field: z.string().min(1).describe("The number in the profile that it drives, such as `loss.burstMs`."),
        seats: z.array(z.int().min(1)).min(1).optional().describe("Whose links it drives. Default: all."),
        question: prose.default("Did you notice the network?"),
        steps: staircaseSchema.prefault({}),
      })
      .optional(),
    practice: z.strictObject({ trials: z.int().min(0).max(100).default(1), ...links, ...setting }).optional(),
    start: z
      .enum(["ready", "console"])
      .default("ready")
      .describe("Trials start when every player is ready, or only from the console."),
    consent: prose.optional(),
    instructions: z
      .union([prose, z.array(prose).max(20)], { error: "give a text, or a list of pages" })
      .default([])
      .describe("A text, or a list of pages."),
    questionnaires: z.array(questionnaireSchema).max(20).default([]),
    bots: z
      .strictObject({
        skills: z.array(z.string()).min(1).optional().describe("By participant. The last one repeats."),
        threshold: z.number().optional().describe("The staircase level that a bot notices. Default: amid the starts."),
      })
      .default({})
      .describe("For pilots."),
    report: z
      .strictObject({
        experiment: z
          .string()
          .optional()
          .describe("The paper's experiment that the plan repeats, as its game names it."),
        measures: z.array(identifier).optional().describe("The trial fields to analyse. Default: all."),
        factors: z.array(identifier).optional().describe("The factors to compare. Default: all."),
        compare: z
          .strictObject({
            factor: identifier.describe("Each later level is set against its first, with the other factors the same."),
            primary: z
              .array(identifier)
              .default([])
              .describe("The items and measures that the study is meant to decide. They are corrected apart."),
          })
          .optional()
          .describe("Asks for paired differences, corrected for multiple tests."),
      })
      .default({}),
  })
  .meta({ title: "Lagroom study plan" });

export type WrittenPlan = z.output<typeof planSchema>;
export type { Level };

/** What a room is told before a trial. */
export interface Setting {
  netcode?: Netcode;
  scheme?: string;
  seating?: "hosted" | "dedicated";
  preset?: string;
  links?: Link[];
  rules?: Record<string, unknown>;
}

export interface PlanCondition {
  name: string;
  factors: Record<string, Level>;
  setting: Setting;
}

/** A checked plan, as it is stored: defaults are filled in, factors crossed and trace files read. */
export interface Plan extends Omit<
  WrittenPlan,
  "$schema" | "conditions" | "practice" | "instructions" | keyof Setting
> {
  seats: number;
  participants: number;
  conditions: PlanCondition[];
  practice: { trials: number; setting: Setting };
  instructions: string[];
}

/** The JSON Schema of plans, for editors. */
export function planJsonSchema(): object {
  return z.toJSONSchema(planSchema, { io: "input", target: "draft-7" });
}

import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";

export const LONGEST_ANSWER = 2000;

/** Names become column headings, so they are kept plain. */
export const identifier = z
  .string()
  .regex(/^[A-Za-z][A-Za-z0-9_-]{0,39}$/, "use up to 40 letters, digits, - and _, starting with a letter");

const label = z.string().trim().min(1).max(100);
const common = {
  id: identifier.describe("Names the item in the data. Participants do not see it."),
  text: z.string().trim().min(1).max(500),
  construct: identifier.optional().describe("Items that measure one thing share a construct."),
  optional: z.boolean().default(false).describe("The participant may pass it by."),
};

const itemSchema = z.discriminatedUnion(
  "type",
  [
    z.strictObject({
      type: z.literal("likert"),
      ...common,
      points: z.int().min(2).max(11).default(5).describe("Answers run from 1 to this."),
      low: label.default("Strongly disagree"),
      high: label.default("Strongly agree"),
    }),
    z.strictObject({
      type: z.literal("mos"),
      ...common,
      grades: z
        .array(label)
        .min(2)
        .max(9)
        .default(["Bad", "Poor", "Fair", "Good", "Excellent"])
        .describe("Worst first."),
    }),
    z.strictObject({ type: z.literal("yesno"), ...common }),
    z.strictObject({ type: z.literal("choice"), ...common, choices: z.array(label).min(2).max(12) }),
    z
      .strictObject({ type: z.literal("number"), ...common, min: z.int().default(0), max: z.int().default(120) })
      .refine(({ min, max }) => min < max, "keep min below max"),
    // A headset has no keyboard, so free text is never required.
    z.strictObject({ type: z.literal("text"), ...common, optional: z.literal(true).default(true) }),
  ],
  { error: "choose from: likert, mos, yesno, choice, number, text" },
);

export const questionnaireSchema = z.strictObject({
  name: identifier,
  when: z
    .enum(["before", "trial", "round", "after"])
    .describe(
      "Before the first trial, after each trial that is not practice, after each round of seats, or at the end.",
    ),
  items: z.array(itemSchema).min(1).max(100),
});

export type Item = z.output<typeof itemSchema>;
export type Questionnaire = z.output<typeof questionnaireSchema>;
/** Scales count from 1. `null` is an optional item that was passed by. */
export type AnswerValue = number | boolean | string | null;

/** Whether its answers can be averaged. */
export const isRating = ({ type }: Item): boolean => type !== "choice" && type !== "text";

function valuesOf(item: Item): z.ZodType<AnswerValue> {
  switch (item.type) {
    case "likert":
      return z.int().min(1).max(item.points);
    case "mos":
      return z.int().min(1).max(item.grades.length);
    case "yesno":
      return z.boolean();
    case "choice":
      return z.enum(item.choices);
    case "number":
      return z.int().min(item.min).max(item.max);
    case "text":
      return z.string().max(LONGEST_ANSWER);
  }
}

export function checkAnswer(item: Item, value: unknown): AnswerValue {
  if (value !== null) return parse("answer", valuesOf(item), value);
  if (!item.optional) throw new LagroomError("This question needs an answer.");
  return null;
}

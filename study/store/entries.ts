// The shape that each line of a journal must have. Keys that are not named here are kept as they are.
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import type { Entry, Stamped } from "./types.ts";

const text = z.string();
const whole = z.int();
const yes = z.boolean();
/** JSON stores a figure that is not known, NaN, as null. */
const figure = z.number().nullable();
const level = z.union([text, z.number(), yes]);
const direction = z.object({ nominalMs: figure, meanMs: figure, maxMs: figure });

const SHAPES: Record<Entry["type"], z.ZodRawShape> = {
  trial: {
    id: text,
    group: text,
    trial: whole,
    attempt: whole,
    practice: yes,
    game: text,
    condition: text,
    factors: z.record(text, level),
    setting: z.object({}),
    staircase: z.object({ index: whole, level: z.number() }).optional(),
    participants: z.array(text.nullable()),
    simulated: yes,
    startedAt: text,
    status: z.enum(["finished", "broken"]),
    completed: yes,
    completionS: figure,
    // Some fields come from the pages' frames, so no value there may make a journal unreadable.
    fields: z.object({}),
    flags: z.array(z.object({ kind: text })),
    delays: z.array(z.object({ seat: whole, rttMs: figure, up: direction, down: direction })),
    devices: z.array(z.object({ seat: whole, input: text, frameHz: z.number() })).optional(),
    recording: text,
  },
  answer: {
    participant: text,
    questionnaire: text,
    when: text,
    item: text,
    value: level.nullable(),
    trialId: text.optional(),
    round: whole.optional(),
  },
  consent: { participant: text, agreed: yes },
  device: {
    participant: text,
    check: z.object({ browser: text, input: text, frameHz: z.number(), steps: z.object({}) }),
  },
  read: { participant: text, page: whole },
  verdict: { trialId: text, yes },
  skip: { trial: whole },
  unskip: { trial: whole },
  repeat: { trialId: text },
  restore: { trialId: text },
  pause: { trial: whole.optional() },
  resume: { trial: whole.optional() },
  note: { text, trial: whole.optional() },
  withdrawn: { participant: text },
  deleted: { participant: text },
  closed: { reason: z.enum(["finished", "ended"]) },
};

const SCHEMAS = new Map(Object.entries(SHAPES).map(([type, shape]) => [type, z.object({ at: text, ...shape })]));
const typed = z.object({ type: z.enum([...SCHEMAS.keys()]) });

/** Returns `line` if it is an entry. `where` is its file and line, for the error. */
export function checkedEntry(where: string, line: unknown): Stamped<Entry> {
  const schema = SCHEMAS.get(typed.safeParse(line).data?.type ?? "") ?? typed;
  const issue = schema.safeParse(line, { reportInput: true }).error?.issues[0];
  if (!issue) return line as Stamped<Entry>;
  const what = issue.path.join(".") || "the line";
  throw new LagroomError(`${where} is damaged: ${what} is ${quote(issue.input)}. Mend it, or restore it from a copy.`);
}

import { z } from "zod";

// The shapes of the tests' options. A misspelt one would silently give another analysis than was meant.
const column = z.string("give the name of a column");
const columns = z.array(column).optional();
const oneOrMore = z.union([column, z.array(column)], "give the name of a column, or a list of them").optional();
const level = z.union([z.string(), z.number(), z.boolean()]);
const levels = z.record(z.string(), z.array(level).optional()).optional();
const flag = z.boolean().optional();
const design = { value: column, subject: column.optional(), within: oneOrMore, levels, dropIncomplete: flag };
const terms = { predictors: columns, factors: columns, levels };

export const anovaOptions = z.strictObject({ ...design, between: oneOrMore, unequalGroups: flag });
export const contrastOptions = z.strictObject({ ...design, baseline: level.optional() });
export const linearOptions = z.strictObject({ ...terms, value: column });
export const logisticOptions = z.strictObject({ ...terms, successes: column, total: column.optional() });

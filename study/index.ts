export { LagroomError } from "../core/error.ts";
export { Random } from "../core/random.ts";
export type { AnswerValue, Item, Questionnaire } from "./plan/questions.ts";
export { latinRow, schedule, type Slot } from "./plan/schedule.ts";
export {
  type Experiment,
  type Level,
  type Plan,
  type PlanCondition,
  planJsonSchema,
  type Setting,
} from "./plan/schema.ts";
export { type ReportOptions, type ReportResult, writeReport } from "./report/index.ts";
export { Staircase, type StaircaseAnswer, type StaircaseOptions, withLevel } from "./staircase.ts";
export * from "./stats/index.ts";
export { readStudy } from "./store/read.ts";
export { readRecording } from "./store/recording/file.ts";
export type * from "./store/recording/format.ts";
export { Recording } from "./store/recording/parse.ts";
export type * from "./store/types.ts";

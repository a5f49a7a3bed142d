export { anova, type Anova, type AnovaOptions, type Effect } from "./anova.ts";
export { contrasts, type Contrast, type ContrastOptions } from "./contrasts.ts";
export { StatsError } from "./error.ts";
export { holm } from "./holm.ts";
export { linearRegression, type LinearCoefficient, type LinearOptions, type LinearRegression } from "./linear.ts";
export {
  logisticRegression,
  type DevianceTest,
  type LogisticCoefficient,
  type LogisticOptions,
  type LogisticRegression,
} from "./logistic.ts";
export { meanInterval, type MeanInterval } from "./mean.ts";
export type { Mauchly } from "./sphericity.ts";
export type { FTest } from "./tails.ts";

export { StatsError } from "./error.ts";
export { meanInterval, type MeanInterval } from "./mean.ts";

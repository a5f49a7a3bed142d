import { count, mean, measure, worded } from "./meter.ts";
import { lag, largestStep } from "./motion.ts";
import { stylusLag } from "./stylus.ts";

/** The parts from which a game's client builds its meters, as the package exports them. */
export const Meters = { measure, count, mean, worded, lag, largestStep, stylusLag } as const;

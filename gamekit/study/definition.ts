// What a game tells the lab about itself, for studies and their reports. Every part is optional.
import { z } from "zod";
import { callback } from "../../core/parse.ts";
import type { StudyMeasures } from "./measures.ts";
import type { PaperResults, ReportTools } from "./tools.ts";

/** How a report names one of a game's trial fields. */
export interface FieldInfo {
  /** For figures and tables, with the unit: "Mean lap (s)". */
  label: string;
  /** For `dictionary.csv`. */
  meaning: string;
  /** The least and the most that it can be, where it has such ends. */
  scale?: [number, number];
}

/** A published experiment. A plan that names it under `report.experiment` is reported beside its results. */
export interface Experiment {
  /** Heads the column of the paper's results: "Milef et al. (2021)". */
  source: string;
  results(data: StudyMeasures, tools: ReportTools): PaperResults;
}

/** The names of the trial fields in which a game records the staircases that seat 1 answered within one trial. */
export interface StaircaseFields {
  /** The level at each step. */
  levels: string;
  /** At each step, 1 if the level was noticed and 0 if not. */
  noticed: string;
  /** At each step, which of the interleaved staircases it belongs to, from 0. */
  staircases: string;
  threshold: string;
}

export interface GameStudy {
  /**
   * A folder of YAML plans, which are then known by their files' names: `new URL("plans", import.meta.url)`.
   * A string is a path from the root of Lagroom's package.
   */
  plans?: URL | string;
  /** By the field's name. A field that is not here goes by its name. */
  fields?: Record<string, FieldInfo>;
  experiments?: Record<string, Experiment>;
  staircases?: StaircaseFields;
  /**
   * For a game in which seat n moves the view's nth body: typical trials are drawn as those bodies' lines from above.
   * Default: the height of the first body over time.
   */
  map?: { caption: string };
}

const text = z.string().min(1);

export const studySchema = z
  .strictObject({
    plans: z.union([z.instanceof(URL), text]),
    fields: z.record(
      text,
      z.strictObject({ label: text, meaning: text, scale: z.tuple([z.number(), z.number()]).optional() }),
    ),
    experiments: z.record(text, z.strictObject({ source: text, results: callback<Experiment["results"]>() })),
    staircases: z.strictObject({ levels: text, noticed: text, staircases: text, threshold: text }),
    map: z.strictObject({ caption: text }),
  })
  .partial();

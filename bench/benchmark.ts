/** One table of measured figures. */
export interface Table {
  title: string;
  /** How the figures were measured, and the target, in a few sentences of Markdown. */
  method: string;
  head: string[];
  rows: (string | number)[][];
}

export interface BenchOptions {
  /** Few trials and short rounds: enough to see that it runs, not to quote. */
  quick: boolean;
  /** A regular expression. A suite that names its cells runs only those that match. */
  only?: string;
  /** Replaces such a suite's own number of trials a cell. */
  trials?: number;
}

/** Each file in `suites/` exports one as its default. It gets a process to itself. */
export type Benchmark = (options: BenchOptions) => Promise<Table[]>;

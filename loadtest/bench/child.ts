// Runs one suite, and hands its tables to `main.ts`.
import type { Benchmark } from "./benchmark.ts";

const [name, mode] = process.argv.slice(2);
const suite = (await import(`./suites/${name}.ts`)) as { default: Benchmark };
process.send?.(await suite.default({ quick: mode === "quick" }), () => process.exit());

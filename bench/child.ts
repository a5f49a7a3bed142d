// Runs one job for `pool.ts`.
const [module = "", job = ""] = process.argv.slice(2);
const { default: run } = (await import(module)) as { default(job: unknown): Promise<object> };
process.send?.(await run(JSON.parse(job)), () => process.exit());

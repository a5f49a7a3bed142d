/** Added to `performance.now()`, it gives a time that all of the machine's processes share. */
export const SHARED_MS = Number(process.hrtime.bigint()) / 1e6 - performance.now();

import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import type { Vitals } from "../../gamekit/hosting/vitals.ts";

const REACH_LIMIT_MS = 4000;
const vitalsSchema = z.object({ cpuPercent: z.number(), memoryMb: z.number(), loopDelayMs: z.number().min(0) });

/** An address without its query and credentials, which may be secrets. */
export function shown(url: string): string {
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname.replace(/\/$/, "")}`;
}

async function get(url: string): Promise<Response> {
  try {
    return await fetch(url.replace(/^ws/i, "http"), {
      signal: AbortSignal.timeout(REACH_LIMIT_MS),
      redirect: "manual",
    });
  } catch (error) {
    const { name, message, cause } = error as Error & { cause?: Error & { code?: string } };
    const why =
      name === "TimeoutError" ? `no answer in ${REACH_LIMIT_MS / 1000} s` : (cause?.code ?? cause?.message ?? message);
    throw new LagroomError(`Cannot reach ${shown(url)} (${why}). Check the address, and that the server is running.`);
  }
}

/** Throws unless something answers. */
export async function reach(url: string): Promise<void> {
  await (await get(url)).body?.cancel();
}

export async function readVitals(url: string): Promise<Vitals> {
  const response = await get(url);
  const vitals = vitalsSchema.safeParse(await response.json().catch(() => undefined));
  if (vitals.success) return vitals.data;
  throw new LagroomError(`${shown(url)} gave no vitals (HTTP ${response.status}). Serve lagroomVitals() there.`);
}

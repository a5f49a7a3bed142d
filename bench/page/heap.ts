import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { drawCost, leave, until, viewOf, visit } from "../../test/browser/support/browser.ts";
import { playFireByKeys } from "../../test/browser/support/keyboard.ts";

const READINGS = 10;

/** Plays fire with bots, trial after trial, and weighs what the page keeps. */
export async function heapOverTime(browser: Browser, url: string, forS: number): Promise<(string | number)[][]> {
  const page = await visit(browser, `${url}?game=fire&start=play`, { viewport: { width: 320, height: 200 } });
  await until(page, () => true);
  await playFireByKeys(page, { rematch: true });
  const devtools = await page.context().newCDPSession(page);
  const startMs = performance.now();
  const rows = [];
  for (let i = 1; i <= READINGS; i++) {
    await sleep(Math.max(0, startMs + (1000 * forS * i) / READINGS - performance.now()));
    await drawCost(page);
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const kept = await page.evaluate<{ geometries: number; textures: number }>("lagroom.stage.renderer.info.memory");
    const minutes = ((performance.now() - startMs) / 60_000).toFixed(1);
    rows.push([minutes, (await viewOf(page)).trial, (usedSize / 1e6).toFixed(2), kept.geometries, kept.textures]);
  }
  await leave(page);
  return rows;
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { quantile } from "simple-statistics";
import { drawCost, firstViewBytes, leave, until, visit } from "../../test/browser/support/browser.ts";
import { enterVr } from "../../test/browser/support/headset.ts";
import { playFireByKeys } from "../../test/browser/support/keyboard.ts";
import { playTennisByMouse } from "../../test/browser/support/workshop.ts";

const WARM_UP_S = 4;
const TARGET_MS = 1;

interface TraceEvent {
  name: string;
  tid: number;
  ts: number;
  /** The thread's CPU time, in microseconds. */
  tdur?: number;
}

/** Each frame's CPU time in ms: of its callback, and of that with the messages and timers up to the next frame. */
async function scriptTimes(browser: Browser, page: Page, forS: number): Promise<{ own: number; all: number }[]> {
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await sleep(1000 * forS);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const thread = traceEvents.findLast(({ name }) => name === "FireAnimationFrame")?.tid;
  const frames: { own: number; all: number }[] = [];
  for (const { name, tdur = 0 } of traceEvents.filter(({ tid }) => tid === thread).sort((a, b) => a.ts - b.ts)) {
    const frame = frames.at(-1);
    if (name === "FireAnimationFrame") frames.push({ own: 0, all: 0 });
    if (name !== "FunctionCall" || !frame) continue;
    frame.own ||= tdur / 1000;
    frame.all += tdur / 1000;
  }
  return frames;
}

/** Plays a game against bots, holding the keys that push, press or drive. */
export async function frameCost(
  browser: Browser,
  url: string,
  game: string,
  forS: number,
  headset = false,
): Promise<(string | number)[]> {
  const page = await visit(browser, `${url}?game=${game}&start=play`, {
    headset,
    viewport: { width: 480, height: 270 },
  });
  await until(page, () => true);
  if (headset) await enterVr(page);
  if (game === "fire" && !headset) await playFireByKeys(page);
  else await page.evaluate("lagroom.match.ready()");
  await until(page, (view) => view.phase === "playing");
  if (game === "workshop") await playTennisByMouse(page);
  else if (game !== "fire") await page.keyboard.down(game === "race" ? "KeyW" : "Space");
  await sleep(1000 * WARM_UP_S);
  const times = await scriptTimes(browser, page, forS);
  await leave(page);
  const name = `${game}${headset ? ", emulated headset" : ""}`;
  const at = (part: "own" | "all", share: number): string =>
    quantile(
      times.map((time) => time[part]),
      share,
    ).toFixed(2);
  const p95 = at("own", 0.95);
  return [name, times.length, at("own", 0.5), Number(p95) > TARGET_MS ? `${p95} (missed)` : p95, at("all", 0.95)];
}

/** The most that any of a few frames costs a spectator, who sees every avatar. */
export async function sceneCost(browser: Browser, url: string, game: string): Promise<(string | number)[]> {
  const page = await visit(browser, `${url}?game=${game}&start=watch`, { viewport: { width: 480, height: 270 } });
  const costs = [];
  for (const atS of [0, 2, 4]) {
    await until(
      page,
      (view, afterS) => view.phase === "results" || (view.phase === "playing" && view.elapsedS > afterS!),
      atS,
    );
    costs.push(await drawCost(page));
  }
  await leave(page);
  return [game, Math.max(...costs.map(({ calls }) => calls)), Math.max(...costs.map(({ triangles }) => triangles))];
}

/** The landing page's files, their kB, and its requests to other hosts. */
export async function firstViewCost(browser: Browser, url: string): Promise<number[]> {
  const page = await visit(browser, url);
  await page.locator(".card").first().waitFor();
  const { bytes, files } = await firstViewBytes(page);
  await leave(page);
  return [files.length, Math.round(bytes / 1000), page.faults.filter((fault) => /another host/.test(fault)).length];
}

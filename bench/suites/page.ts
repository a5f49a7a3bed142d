import { launch } from "../../test/browser/support/browser.ts";
import { serve } from "../../test/browser/support/server.ts";
import { SHOWN_GAMES, WITH_WORKSHOP } from "../../test/browser/support/workshop.ts";
import type { Benchmark } from "../benchmark.ts";
import { heapOverTime } from "../page/heap.ts";
import { firstViewCost, frameCost, sceneCost } from "../page/play.ts";

/** The cells are "first view", "script GAME", "script headset", "scene GAME" and "memory". */
const benchmark: Benchmark = async ({ quick, only = "" }) => {
  const wanted = (cell: string): boolean => new RegExp(only).test(cell);
  const [{ url, stop }, browser] = await Promise.all([serve(WITH_WORKSHOP), launch()]);
  try {
    const firstView = wanted("first view") ? [await firstViewCost(browser, url)] : [];
    const frames = [];
    const scenes = [];
    const forS = quick ? 3 : 10;
    for (const game of SHOWN_GAMES)
      if (wanted(`script ${game}`)) frames.push(await frameCost(browser, url, game, forS));
    if (wanted("script headset")) frames.push(await frameCost(browser, url, "fire", forS, true));
    for (const game of SHOWN_GAMES) if (wanted(`scene ${game}`)) scenes.push(await sceneCost(browser, url, game));
    const heap = wanted("memory") ? await heapOverTime(browser, url, quick ? 20 : 600) : [];

    return [
      {
        title: "First view",
        method: "The landing page with its pictures and font, as it crosses the wire. The target is at most 400 kB.",
        head: ["Files", "kB", "Requests to other hosts"],
        rows: firstView,
      },
      {
        title: "Script time for each frame",
        method: `A seated player in a trial with bots, in headless Chromium ${browser.version()}: input, netcode, scene and panels, without drawing. It is the thread's CPU time, from a trace, and includes the emulator's own for the headset and the scripted pointer's events for the workshop. On a shared machine, runs differ by a fifth or more. The target is at most 1 ms at p95.`,
        head: ["Game", "Frames", "p50 ms", "p95 ms", "p95 ms, with messages and timers"],
        rows: frames,
      },
      {
        title: "Scenes",
        method:
          "The worst of three frames from a spectator's overview, for one eye. The targets are at most 100 draw calls and 150,000 triangles.",
        head: ["Game", "Draw calls", "Triangles"],
        rows: scenes,
      },
      {
        title: "Memory",
        method:
          "A scripted player and two bots play fire, trial after trial. Before each reading one frame is drawn and garbage is collected. The target is no growth.",
        head: ["Minutes", "Trial", "Heap MB", "Geometries", "Textures"],
        rows: heap,
      },
    ].filter(({ rows }) => rows.length > 0);
  } finally {
    await Promise.all([browser.close(), stop()]);
  }
};

export default benchmark;

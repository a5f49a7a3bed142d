import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { chromePath, launch, leave, NO_BROWSER, PATIENCE_MS, type Visit, visit, type VisitOptions } from "./browser.ts";
import { serve, type Served } from "./server.ts";

export * from "./browser.ts";
export * from "./drawn.ts";
export * from "./headset.ts";
export * from "./keyboard.ts";
export * from "./server.ts";
export * from "./touch.ts";

/**
 * `link` is relative to the shared server, such as `?game=fire&start=play&preset=fire-2`, or a whole address.
 * With `keep` the page stays open for the rest of the suite.
 */
export type Open = (link?: string, options?: VisitOptions & { keep?: boolean }) => Promise<Visit>;

/** Both end with this process. A root hook would end them after the first file that a parallel worker runs. */
let shared: Promise<[Served, Browser]> | undefined;
const missed: string[] = [];

process.once("exit", () => {
  if (missed.length > 0)
    console.warn(`These browser tests DID NOT RUN, because ${NO_BROWSER}\n  ${missed.join("\n  ")}`);
});

/**
 * A suite of browser tests. They share one server and one Chromium. After each test its pages are closed, and it fails
 * if one of them threw, logged an error or asked another host for anything.
 */
export function describeInBrowser(title: string, tests: (open: Open) => void): void {
  describe(title, function () {
    if (!chromePath) {
      if (process.env.CI === "true")
        it("needs a browser", () => assert.fail(`With CI=true browser tests must run, but ${NO_BROWSER}`));
      else missed.push(title);
      return;
    }
    this.timeout(4 * PATIENCE_MS);
    const [pages, kept]: Visit[][] = [[], []];
    afterEach(async () => {
      const faults = [...pages, ...kept].flatMap((page) => page.faults.splice(0));
      await close(pages);
      assert.deepEqual(faults, []);
    });
    after(() => close(kept));
    tests(async (link = "", { keep, ...options } = {}) => {
      const [server, browser] = await (shared ??= Promise.all([serve(), launch()]));
      const page = await visit(browser, new URL(link, server.url).href, options);
      (keep ? kept : pages).push(page);
      return page;
    });
  });
}

async function close(pages: Visit[]): Promise<void> {
  for (const page of pages.splice(0)) await leave(page);
}

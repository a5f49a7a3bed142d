import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { installHeadset } from "./headset.ts";
import { installProfile, type Profile } from "./profiles.ts";

/** The headless shell comes first, since it builds no browser window round each page. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
/** How long any one wait may take. It is generous, since a loaded machine draws slowly. */
export const PATIENCE_MS = 90_000;

export const chromePath: string | undefined =
  process.env.CHROME_PATH ||
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

/** A name for the loopback interface that browsers do not take for a secure context. */
export const INSECURE_HOST = "insecure.test";

export const NO_BROWSER = "no Chromium was found on PATH. Install it, or set CHROME_PATH.";

export function launch(args: string[] = []): Promise<Browser> {
  if (!chromePath) throw new Error(`A browser is needed, and ${NO_BROWSER}`);
  return chromium.launch({
    executablePath: chromePath,
    args: [
      "--enable-unsafe-swiftshader",
      "--mute-audio",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
      ...args,
    ],
  });
}

export interface VisitOptions extends BrowserContextOptions {
  /** Gives the page an emulated Quest 3, as `window.device`. A profile makes that behave as another device. */
  headset?: boolean | Profile;
  /** Drawing in software is slow, so it is off unless this is set. Everything else in a frame still runs. */
  draw?: boolean;
  /** Another host and port that the page may reach, such as a mock's. */
  alsoAt?: string;
  /** Runs before the page is opened. */
  before?(page: Page): unknown;
}

export interface Visit extends Page {
  /** Uncaught exceptions, console errors, and requests to other hosts. */
  faults: string[];
}

/** Opens a page in a browser profile of its own. */
export async function visit(browser: Browser, url: string, options: VisitOptions = {}): Promise<Visit> {
  const { headset, draw, alsoAt, before, ...settings } = options;
  const context = await browser.newContext({ viewport: { width: 800, height: 500 }, ...settings });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = Object.assign(await context.newPage(), { faults: [] as string[] });
  const link = new URL(url);
  const local = (address: string): boolean =>
    !/^(http|ws)/.test(address) || [link.host, alsoAt].includes(new URL(address).host);
  page.on("pageerror", (error) => page.faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    // The browser logs each refused request and closed socket itself, and the page explains those.
    if (message.type() === "error" && !/^(Failed to load resource|WebSocket)/.test(message.text()))
      page.faults.push(message.text());
  });
  page.on("request", (request) => local(request.url()) || page.faults.push(`Asked another host for ${request.url()}`));
  page.on("websocket", (socket) => local(socket.url()) || page.faults.push(`Opened a socket to ${socket.url()}`));
  // tsx wraps named functions in a helper, which those that are sent to the page then need.
  await page.addInitScript("globalThis.__name = (named) => named");
  if (headset) await installHeadset(page);
  if (typeof headset === "string") await installProfile(page, headset);
  await before?.(page);
  if (!draw) link.searchParams.set("draw", "off");
  await page.goto(link.href);
  return page;
}

/** Waits until the page's view passes a test, which runs in the page and so can use only its arguments. */
export async function until<Arg>(page: Page, test: (view: any, arg: Arg) => unknown, arg?: Arg): Promise<void> {
  await page.waitForFunction(`window.lagroom?.match && (${String(test)})(lagroom.match.view, ${JSON.stringify(arg)})`);
}

/** The view of the page's last frame. */
export const viewOf = (page: Page): Promise<any> => page.evaluate("JSON.parse(JSON.stringify(lagroom.match.view))");

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

/** Waits for some more frames. */
export async function frames(page: Page, count = 2): Promise<void> {
  await page.evaluate(
    (left) =>
      new Promise<void>((resolve) => {
        const stop = (window as any).lagroom.match.events.on("view", () => --left <= 0 && resolve(stop()));
      }),
    count,
  );
}

/** Where a point of the world is on the screen. */
export function onScreen(page: Page, point: object): Promise<{ x: number; y: number }> {
  return page.evaluate((at) => {
    const { eye, camera } = (window as any).lagroom.stage;
    const { x, y } = eye.clone().copy(at).project(camera);
    return { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
  }, point);
}

/** What one drawn frame costs the graphics card. It draws one, which can stall a page for seconds. */
export function drawCost(page: Page): Promise<{ calls: number; triangles: number }> {
  return page.evaluate(() => {
    const { renderer, scene, camera } = (window as any).lagroom.stage;
    renderer.render(scene, camera);
    return { calls: renderer.info.render.calls, triangles: renderer.info.render.triangles };
  });
}

/** What a page has fetched, as it crossed the wire, once it has all that it asked for. */
export function firstViewBytes(page: Page): Promise<{ bytes: number; files: string[] }> {
  return page.evaluate(async () => {
    await Promise.all([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
    const entries = ["navigation", "resource"].flatMap(
      (type) => performance.getEntriesByType(type) as PerformanceResourceTiming[],
    );
    return {
      bytes: entries.reduce((sum, entry) => sum + entry.transferSize, 0),
      files: entries.map(({ name }) => new URL(name).pathname),
    };
  });
}

/** Leaving frees the room at once. If the page only closed, its bots would play on while the seat is kept. */
export async function leave(page: Page): Promise<void> {
  if (!page.isClosed()) await page.evaluate("void window.lagroom?.match?.client.leave()");
  await page.context().close();
}

// Takes each game's picture, for the landing page and the docs: npm run screenshots -- [GAME ...]
import { writeFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import type { GameView } from "../client/net/view.ts";
import { oneOf } from "../core/error.ts";
import { launch, leave, until, visit } from "../test/browser/support/browser.ts";
import { serve } from "../test/browser/support/server.ts";
import { SHOWN_GAMES, WITH_WORKSHOP } from "../test/browser/support/workshop.ts";

/** Seven of these are part of the first view, which has 400 kB in all. */
const SIZE = { width: 768, height: 432 };
const QUALITY = 0.7;
const USUAL_MOMENT_S = 4;

/** Draws the one frame in which the scene says that the moment has come. */
function capture(page: Page): Promise<string> {
  return page.evaluate(
    ({ size, quality, momentS }) =>
      new Promise<string>((resolve) => {
        const { match, stage } = window.lagroom!;
        const { from, when = (view: GameView) => view.elapsedS > momentS } = match!.definition.picture ?? {};
        if (from) match!.watcher!.orbitFrom(from);
        const stop = match!.events.on("view", (view) => {
          if (!when(view)) return;
          stop();
          stage.renderer.render(stage.scene, stage.camera);
          const pen = Object.assign(document.createElement("canvas"), size).getContext("2d")!;
          pen.drawImage(stage.renderer.domElement, 0, 0, size.width, size.height);
          resolve(pen.canvas.toDataURL("image/jpeg", quality));
        });
      }),
    { size: SIZE, quality: QUALITY, momentS: USUAL_MOMENT_S },
  );
}

const asked = process.argv.slice(2).map((name) => oneOf("game", name, SHOWN_GAMES));
const [server, browser] = await Promise.all([serve(WITH_WORKSHOP), launch()]);
try {
  for (const game of asked.length > 0 ? asked : SHOWN_GAMES) {
    const link = `${server.url}?game=${game}&start=watch&seed=1`;
    const page = await visit(browser, link, { viewport: SIZE, deviceScaleFactor: 2 });
    await until(page, () => true);
    const picture = Buffer.from((await capture(page)).split(",")[1]!, "base64");
    const file = `${game === "workshop" ? "examples" : "rooms"}/${game}/scene/picture.jpg`;
    await writeFile(new URL(`../${file}`, import.meta.url), picture);
    console.log(`${file}: ${Math.round(picture.length / 1000)} kB`, ...page.faults);
    await leave(page);
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

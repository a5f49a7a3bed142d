import type { Page } from "playwright-core";
import { GAME_NAMES } from "../../../rooms/index.ts";
import { frames, onScreen, until, viewOf } from "./browser.ts";

/** The arguments of a server that offers the workshop, as `npm start` does. */
export const WITH_WORKSHOP = ["cli/main.ts", "serve", "--all", "examples/workshop", "--port", "0"];
export const SHOWN_GAMES = [...GAME_NAMES, "workshop"];

/** Clicks seat 1's bat, serves, and from then on keeps the pointer in line with the ball. */
export async function playTennisByMouse(page: Page): Promise<void> {
  const { bodies } = await viewOf(page);
  const { x, y } = await onScreen(page, bodies.find(({ id }: { id: string }) => id === "bat 1").pose.position);
  await page.mouse.move(x, y);
  await frames(page);
  await page.mouse.click(x, y);
  await until(page, (view) => view.stage === "serve");
  await page.evaluate(() => {
    const { match, stage } = (window as any).lagroom;
    const canvas = stage.renderer.domElement;
    let count = 0;
    match.events.on("view", ({ bodies: [ball], stage: at, server }: any) => {
      const { x, y } = stage.eye.clone().set(ball.pose.position.x, 1, 1.6).project(stage.camera);
      const buttons = Number(at === "serve" && server === 1 && count++ % 40 > 35);
      const place = { clientX: ((1 + x) * innerWidth) / 2, clientY: ((1 - y) * innerHeight) / 2 };
      canvas.dispatchEvent(new PointerEvent("pointermove", { ...place, buttons, pointerType: "mouse" }));
    });
  });
}

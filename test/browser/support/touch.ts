import type { Page } from "playwright-core";

interface Point {
  x: number;
  y: number;
}

export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } };

/** A point on a touch control, `across` of the way from its left edge. */
export async function padAt(page: Page, role: "button" | "slider", name: string, across = 0.5): Promise<Point> {
  const { x, y, width, height } = (await page.getByRole(role, { name, exact: true }).boundingBox())!;
  return { x: x + width * across, y: y + height / 2 };
}

/** Returns a function that says where the fingers are. They stay down until it is called with none. */
export async function fingers(page: Page): Promise<(...points: Point[]) => Promise<unknown>> {
  const devtools = await page.context().newCDPSession(page);
  return (...points) =>
    devtools.send("Input.dispatchTouchEvent", {
      type: points.length > 0 ? "touchStart" : "touchEnd",
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}

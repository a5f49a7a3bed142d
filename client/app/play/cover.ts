import { type Covered, UNCOVERED } from "../stage/stage.ts";

/** On a phone the touch pads take the bottom of what a panel leaves, so the scene is lifted clear of them. */
const LIFT_PX = 80;

/** Follows how much of the page a side panel hides. It stands at the left, or across the top of a narrow screen. */
export function watchCover(page: HTMLElement): () => Covered {
  const panel = page.querySelector("[role=dialog]")!;
  let covered = UNCOVERED;
  const observer = new ResizeObserver(() => {
    const { right, bottom, width } = panel.getBoundingClientRect();
    if (!panel.matches(".aside:not([hidden])")) covered = UNCOVERED;
    else if (width < page.clientWidth * 0.75) covered = { ...UNCOVERED, leftPx: right };
    else covered = { leftPx: 0, topPx: bottom - LIFT_PX, bottomPx: LIFT_PX };
    page.style.setProperty("--panel-bottom", `${bottom}px`);
    page.style.setProperty("--covered-left", `${covered.leftPx}px`);
  });
  // The panel moves, without changing its size, when the toolbar above it takes another row.
  for (const element of [page, panel, page.querySelector(".toolbar")!]) observer.observe(element);
  return () => covered;
}

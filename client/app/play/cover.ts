import { type Covered, UNCOVERED } from "../stage/stage.ts";

/** Follows how much of the page a side panel hides. It stands at the left, or across the top of a narrow screen. */
export function watchCover(page: HTMLElement, panel: HTMLElement): () => Covered {
  let covered = UNCOVERED;
  const observer = new ResizeObserver(() => {
    const { right, bottom, width } = panel.getBoundingClientRect();
    if (!panel.matches(".aside:not([hidden])")) covered = UNCOVERED;
    else covered = width > page.clientWidth * 0.75 ? { leftPx: 0, topPx: bottom } : { leftPx: right, topPx: 0 };
    page.style.setProperty("--covered-left", `${covered.leftPx}px`);
  });
  for (const element of [page, panel]) observer.observe(element);
  return () => covered;
}

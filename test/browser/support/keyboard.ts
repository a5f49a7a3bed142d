import type { Page } from "playwright-core";

/** Plays the fire scenario as the page's hints say to, by key presses alone, and gets ready for each trial. */
export async function playFireByKeys(page: Page, { rematch = false } = {}): Promise<void> {
  await page.evaluate((again) => {
    const down = new Set<string>();
    const key = (code: string, wanted: boolean) => {
      if (wanted === down.has(code)) return;
      down[wanted ? "add" : "delete"](code);
      dispatchEvent(new KeyboardEvent(wanted ? "keydown" : "keyup", { code, key: code }));
    };
    let readyFor = -1;
    const { match, panels } = (window as any).lagroom;
    match.events.on("view", ({ bodies: [body], fire, seat, nowMs, phase, trial }: any) => {
      const starting = (phase === "lobby" || (phase === "results" && again)) && readyFor !== trial && panels.top;
      key("Enter", Boolean(starting));
      if (starting) readyFor = trial;
      const holding = body.holder === seat;
      const mine = fire?.owner === seat;
      key("KeyF", mine);
      key("Space", holding && fire !== undefined && !mine && Math.floor(nowMs / 700) % 2 === 0);
    });
  }, rematch);
}

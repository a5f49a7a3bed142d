import type { Shell } from "./shell.ts";

/**
 * What runs the page when its link has `?study=`: the default export of `client/app/study/index.ts`. It has
 * `shell.server` (the SDK, the link, `keepSeat` and `resume`), `shell.panels`, `shell.hud.say`, `shell.stop()`, and
 * `shell.play(room, { managed: true })`, whose `Match` has `client`, `view`, `ready()` and a `view` event.
 */
export type Guest = (shell: Shell) => Promise<void>;

const guests = import.meta.glob<Guest>("../study/index.ts", { import: "default" });

export async function runStudy(shell: Shell): Promise<void> {
  const [load] = Object.values(guests);
  if (!load) throw new Error("This page was built without the study tools.");
  await (
    await load()
  )(shell);
}

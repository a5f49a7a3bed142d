import { button, el, setText } from "../dom.ts";
import { lengthOf } from "../scenes/netcode.ts";
import { explain, type Server } from "../server.ts";
import { gameForm } from "./forms.ts";
import type { RecordedThrow, SeenThrow } from "./recorded.ts";
import { drawThrow, JUMP_M, PICTURE, projection } from "./throw-picture.ts";

/** The last frame stays for this long before the throw is shown again. */
const REST_S = 2;

const seconds = (timeS: number): string => `${timeS.toFixed(1)} s`;

/** What the watcher would believe at a moment of the throw. */
function belief({ floorS = Infinity, caughtS }: SeenThrow, atS: number): string {
  if (atS >= caughtS) return floorS < caughtS ? "No, it was caught!" : "Caught";
  return atS >= floorS ? "Dropped?" : "";
}

/** Every claim here is read from the recording. */
function account({ floorS, caughtS, step }: SeenThrow, flightS: number): string {
  const jump = step.lengthM > JUMP_M ? ` It jumps ${lengthOf(step.lengthM)} in one frame.` : "";
  if (floorS !== undefined) return `The catch looks like a drop for ${seconds(caughtS - floorS)}.${jump}`;
  const cost = ` The cost: the flight is slowed, from ${seconds(flightS)} to ${seconds(caughtS)}.`;
  return `The catch looks like a catch.${jump}${caughtS > flightS + 0.1 ? cost : ""}`;
}

/** Plays the throw under both netcodes, over and over, for as long as `stage` is on the page. */
function play(stage: HTMLElement, { seen, flightS }: RecordedThrow, paused: () => boolean): void {
  const throws = [seen.reference, seen.adaptive];
  const at = projection(throws);
  const panes = ["The paper's netcode (Milef et al. 2021)", "Lagroom's netcode"].map((title, i) => {
    const canvas = el("canvas", { ...PICTURE, role: "img", ariaLabel: "The throw, from the side" });
    const word = el("b");
    const caption = el("figcaption", {}, account(throws[i]!, flightS));
    stage.append(el("figure", {}, el("h3", {}, title), el("div", {}, canvas, word), caption));
    return { seen: throws[i]!, pen: canvas.getContext("2d")!, word };
  });
  const fromS = Math.max(...throws.map(({ frames }) => frames[0]!.atS));
  const toS = Math.max(...throws.map(({ frames }) => frames.at(-1)!.atS)) + REST_S;
  let [atS, lastMs] = [fromS, performance.now()];
  const frame = (): void => {
    const nowMs = performance.now();
    if (!paused()) atS = atS > toS ? fromS : atS + (nowMs - lastMs) / 1000;
    lastMs = nowMs;
    for (const { seen, pen, word } of panes) {
      drawThrow(pen, seen, atS, at);
      setText(word, belief(seen, atS));
    }
    if (stage.isConnected) requestAnimationFrame(frame);
  };
  frame();
}

/** A dialog with the same throw under both netcodes, side by side. It needs no room, so any server can show it. */
export async function comparison(server: Server): Promise<void> {
  const about = el("p", {}, "Loading…");
  const stage = el("div", { className: "throws" });
  let paused = false;
  const pause = button("Pause", () => {
    paused = !paused;
    setText(pause, paused ? "Resume" : "Pause");
  });
  const actions = el(
    "div",
    { className: "actions" },
    pause,
    button("Close", () => box.close(), "quiet"),
  );
  const box: HTMLDialogElement = el(
    "dialog",
    { className: "comparison", ariaLabel: "One throw, two netcodes", onclose: () => box.remove() },
    el("h2", {}, "One throw, two netcodes"),
    about,
    stage,
    actions,
  );
  document.querySelector("dialog")?.remove();
  document.body.appendChild(box).showModal();
  try {
    const { default: recorded } = await import("virtual:recorded-throw");
    about.textContent =
      `What a third player sees of a caught throw, when every link takes ${recorded.delayMs} ms each way. ` +
      "Recorded from the real netcodes, with simulated players.";
    play(stage, recorded, () => paused);
    const game = server.games.find(({ name }) => name === recorded.game);
    if (game && server.config.games[game.name]?.presets.some(({ name }) => name === recorded.preset))
      actions.prepend(button("Try it yourself", () => void gameForm(server, game, null, recorded.preset), "primary"));
  } catch (error) {
    Object.assign(about, { className: "problem", role: "alert", textContent: explain(error) });
  }
}

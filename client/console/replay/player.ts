import { button, el, select, setText, typing } from "../../app/dom.ts";
import type { SceneDefinition } from "../../app/scenes/scene.ts";
import { seatMark } from "../../three/kit/palette.ts";
import { type Look, OVERVIEW, Pane } from "./pane.ts";
import { plainScene } from "./plain.ts";
import { Playhead } from "./playhead.ts";
import { indexAt, SERVER, type Tape } from "./tape.ts";
import { timeline } from "./timeline.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const TRAILS_MS = { Off: 0, "2 s": 2000, "10 s": 10_000, All: Infinity };
/** A hidden tab gets no frames, and should not find the replay far on when it returns. */
const LONGEST_STEP_MS = 1000;
const JUMP_MS = 5000;

function menu<T>(
  label: string,
  options: [text: string, value: T][],
  chosen: T,
  choose: (value: T) => void,
): HTMLElement {
  const list = select(
    options.map(([text]) => text),
    (i) => choose(options[i]![1]),
  );
  Object.assign(list, { ariaLabel: label, selectedIndex: options.findIndex(([, value]) => value === chosen) });
  return el("label", {}, el("span", { className: "faint" }, `${label} `), list);
}

function tick(label: string, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const box: HTMLInputElement = el("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return el("label", {}, box, ` ${label}`);
}

function describe({ about: { game, trial }, complete }: Tape): string {
  const netcode = trial && `${trial.setting.netcode} netcode`;
  const parts = [trial?.id, game, trial?.condition, netcode, trial?.simulated && "simulated: played by bots"];
  return [...parts, !complete && "cut off before the trial's end"].filter(Boolean).join(" · ");
}

/** One recording's panes, controls and timeline. */
export class Player {
  readonly element: HTMLElement;
  readonly #head: Playhead;
  readonly #look: Look;
  readonly #panes: Pane[];
  readonly #time = el("output", { className: "time", ariaLive: "off" });
  readonly #slider: HTMLInputElement;
  readonly #play = button("Play", () => this.#toggle(), "primary play");
  readonly #reverse = button("Reverse", () => this.#head.play(this.#head.direction < 0 ? 1 : -1));
  readonly #stop = new AbortController();

  /** Without a scene, the views are drawn on a bare floor. `failed` hears of a frame that cannot be drawn. */
  constructor(
    readonly tape: Tape,
    scene: SceneDefinition | undefined,
    failed: (error: unknown) => void,
  ) {
    const head = (this.#head = new Playhead(tape.fromMs, tape.toMs));
    head.seek(tape.about.startAtMs);
    const bodies = [...tape.frames.values()].some((frames) => frames.at(-1)!.bodies.length > 0);
    const look: Look = (this.#look = { camera: OVERVIEW, trailMs: 2000, handTrails: !bodies });
    const name = (seat: number): string => (seat === SERVER ? "Server" : `${seatMark(seat)} P${seat}`);
    this.#panes = [...tape.frames].map(([seat, frames]) => {
      if (seat === SERVER) return new Pane(seat, "What the server got", frames, plainScene);
      const who = tape.about.trial?.participants[seat - 1];
      return new Pane(seat, `What ${name(seat)} saw${who ? ` (${who})` : ""}`, frames, scene ?? plainScene);
    });
    const ticks = this.#panes.map(({ seat, element }, i) => {
      element.hidden = seat === SERVER && i > 0;
      return tick(name(seat), !element.hidden, (checked) => (element.hidden = !checked));
    });
    const [min, max] = [tape.fromMs, tape.toMs].map((timeMs) => String(timeMs - tape.about.startAtMs));
    this.#slider = el("input", { type: "range", ariaLabel: "Seek", min, max, step: "any" });
    this.#slider.oninput = () => head.seek(tape.about.startAtMs + this.#slider.valueAsNumber);
    const controls = el(
      "div",
      { className: "row" },
      ...[this.#play, this.#reverse, button("‹ Frame", () => this.#step(-1)), button("Frame ›", () => this.#step(1))],
      menu(
        "Speed",
        SPEEDS.map((speed) => [`${speed}×`, speed]),
        head.speed,
        (speed) => (head.speed = speed),
      ),
      this.#time,
      el("span", { className: "faint grow about" }, describe(tape)),
    );
    const views = el(
      "div",
      { className: "row" },
      ...ticks,
      el("span", { className: "grow" }),
      menu(
        "Camera",
        this.#panes[0]!.cameras.map((camera) => [camera, camera]),
        OVERVIEW,
        (camera) => (look.camera = camera),
      ),
      menu("Trails", Object.entries(TRAILS_MS), look.trailMs, (trailMs) => (look.trailMs = trailMs)),
      tick("Hand trails", look.handTrails, (checked) => (look.handTrails = checked)),
    );
    const panes = el("div", { className: "panes" }, ...this.#panes.map(({ element }) => element));
    this.element = el("main", { className: "replay" }, views, panes, controls, ...timeline(tape, this.#slider));

    const { signal } = this.#stop;
    addEventListener("keydown", (event) => this.#key(event), { signal });
    let lastMs = performance.now();
    const frame = (nowMs: number): void => {
      if (signal.aborted) return;
      try {
        this.#draw(Math.min(LONGEST_STEP_MS, Math.max(0, nowMs - lastMs)));
      } catch (error) {
        head.direction = 0;
        failed(error);
      }
      lastMs = nowMs;
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  dispose(): void {
    this.#stop.abort();
    for (const pane of this.#panes) pane.dispose();
    this.element.remove();
  }

  #toggle(): void {
    if (this.#head.direction === 0) this.#head.play(1);
    else this.#head.direction = 0;
  }

  /** By the frames of the first pane that is showing. */
  #step(by: 1 | -1): void {
    const { frames } = this.#panes.find(({ element }) => !element.hidden) ?? this.#panes[0]!;
    const { timeMs } = this.#head;
    const next = by > 0 ? frames[indexAt(frames, timeMs) + 1] : frames[indexAt(frames, timeMs - 0.01)];
    this.#head.direction = 0;
    if (next) this.#head.seek(next.nowMs);
  }

  #key(event: KeyboardEvent): void {
    // A focused button or tick box has its own use for the space bar.
    const pressing = event.key === " " && event.target instanceof HTMLButtonElement;
    if (typing(event) || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key] as 1 | -1 | undefined;
    if (by && event.shiftKey) this.#head.seek(this.#head.timeMs + by * JUMP_MS);
    else if (by) this.#step(by);
    else if (event.key === " ") this.#toggle();
    else if (event.key.toLowerCase() === "r") this.#reverse.click();
    else return;
    event.preventDefault();
  }

  #draw(realMs: number): void {
    const head = this.#head;
    head.advance(realMs);
    const seconds = (timeMs: number): string => ((timeMs - this.tape.about.startAtMs) / 1000).toFixed(2);
    setText(this.#time, `${seconds(head.timeMs)} of ${seconds(head.toMs)} s`);
    setText(this.#play, head.direction === 0 ? "Play" : "Pause");
    this.#reverse.ariaPressed = String(head.direction < 0);
    this.#slider.valueAsNumber = head.timeMs - this.tape.about.startAtMs;
    for (const pane of this.#panes) if (!pane.element.hidden) pane.draw(head.timeMs, realMs, this.#look);
  }
}

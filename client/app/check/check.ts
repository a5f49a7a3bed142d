import { rounded } from "../../../core/rounded.ts";
import { Teardown } from "../../../core/events.ts";
import { type DeviceCheck, frameRateOf } from "../../../schema/device.ts";
import { free } from "../../three/free.ts";
import type { Panel } from "../panels/panels.ts";
import type { Shell } from "../play/shell.ts";
import { enterVr, whyNoHeadset } from "../xr/support.ts";
import { Bench } from "./bench.ts";
import { type Step, stepsOf } from "./steps.ts";

const CUE_MS = 1000;
/** A press that is made this soon after a step appears was meant for the one before. */
const SETTLE_MS = 500;
const LONGEST_BROWSER = 400;

export const browserName = (): string => navigator.userAgent.slice(0, LONGEST_BROWSER);

/** One way through the steps, on the screen or in a headset. */
class Run {
  readonly steps: DeviceCheck["steps"] = {};
  readonly timesMs: number[] = [];
  /** How far each frame's own time was behind the page's clock. */
  readonly offsetsMs: number[] = [];
  readonly bench: Bench;
  readonly headset: boolean;
  resets = 0;

  constructor(shell: Shell) {
    [this.bench, this.headset] = [new Bench(shell.headset), shell.headset.active];
    shell.stage.scene.add(this.bench);
  }
}

/** Walks a person through a check of their device. Whoever makes it shows its `panel`, and must have no match running. */
export class Check {
  panel: Panel = { title: "Loading…" };
  readonly #teardown = new Teardown();
  #run: Run | undefined;
  #step = { name: "", sinceMs: 0, cuedMs: 0 };
  /** Undefined until it is known whether there is a headset. */
  #offer: { whyNot: string | undefined } | undefined;
  #onScreen = false;

  /** The `short` form asks only for what a trial needs. `changed` is called in each frame. */
  constructor(
    readonly shell: Shell,
    readonly short: boolean,
    readonly changed: () => void,
    readonly done: (result: DeviceCheck) => void,
  ) {
    const { headset } = shell;
    void whyNoHeadset().then((whyNot) => {
      this.#offer = { whyNot };
      this.#onScreen = short && whyNot !== undefined;
    });
    // The time in which nothing was shown is no slow frame.
    const restart = (): void => void this.#run?.timesMs.splice(0);
    const listening = new AbortController();
    document.addEventListener("visibilitychange", restart, listening);
    this.#teardown.add(
      shell.events.on("frame", (localMs, frameMs) => this.#frame(localMs, frameMs)),
      headset.on("reset", () => this.#run && this.#run.resets++),
      headset.on("resumed", restart),
      () => listening.abort(),
      () => this.#end(),
    );
  }

  dispose(): void {
    this.#teardown.run();
  }

  #end(): void {
    if (this.#run) free(this.#run.bench);
    [this.#run, this.shell.menuButton] = [undefined, true];
  }

  #frame(nowMs: number, frameMs: number): void {
    const { shell } = this;
    if (this.#run?.headset !== shell.headset.active) this.#end();
    if (!shell.headset.active && !this.#onScreen) return this.#show(this.#invitation());
    const run = (this.#run ??= new Run(shell));
    run.timesMs.push(nowMs);
    run.offsetsMs.push(nowMs - frameMs);
    const steps = stepsOf(shell, run.bench, nowMs - run.timesMs[0]!).filter((step) => step.short || !this.short);
    const step = steps.find(({ name }) => !run.steps[name]);
    if (!step) {
      const result = this.#result(run);
      this.dispose();
      return this.done(result);
    }
    if (step.name !== this.#step.name) this.#step = { name: step.name, sinceMs: nowMs, cuedMs: nowMs - CUE_MS };
    if (run.headset) run.bench.step(nowMs, step.prop);
    if (nowMs - this.#step.cuedMs >= CUE_MS) {
      this.#step.cuedMs = nowMs;
      step.cue?.();
    }
    // The step that tries the menu button must stay in view.
    shell.menuButton = step.name !== "buttons";
    if (step.passed) run.steps[step.name] = "passed";
    else this.#show(this.#panelOf(run, step, steps, nowMs));
  }

  #show(panel: Panel): void {
    this.panel = panel;
    this.changed();
  }

  #invitation(): Panel {
    if (!this.#offer) return this.panel;
    const { whyNot } = this.#offer;
    const what = this.short
      ? "Before the first trial, we check that your hands are tracked. It takes about 20 seconds."
      : "In two minutes this tries tracking, grip, a throw, vibration and sound, and gives you a result to copy.";
    const screen = {
      label: this.short ? "I play on this screen" : "Check this screen",
      press: () => (this.#onScreen = true),
    };
    const vr = { label: "Enter VR", primary: true, press: () => void enterVr(this.shell) };
    return {
      title: "Check your headset",
      text: [what, ...(whyNot ? [whyNot] : [])],
      buttons: whyNot ? [screen] : [vr, screen],
    };
  }

  #panelOf(run: Run, step: Step, steps: Step[], nowMs: number): Panel {
    const { name, title, text, table, passed, waits } = step;
    if (waits) return { title, text: [text], aside: run.headset };
    const answer = (label: string, result: "passed" | "failed") => ({ label, press: () => (run.steps[name] = result) });
    const asked = steps.filter((other) => !other.waits);
    return {
      title: run.headset ? "Check your headset" : "Check this screen",
      text: [`${asked.indexOf(step) + 1} of ${asked.length}: ${title}`, text],
      table,
      buttons:
        passed === undefined
          ? [answer("Yes", "passed"), answer("No", "failed")]
          : [answer("It does not work", "failed")],
      locked: nowMs - this.#step.sinceMs < SETTLE_MS,
      aside: run.headset,
    };
  }

  #result({ headset, steps, timesMs, offsetsMs, bench, resets }: Run): DeviceCheck {
    const { device: input, stage } = this.shell;
    const clockOffsetMs = offsetsMs.at(-1)!;
    // The first frames of a session are late, so the drift is taken from a later one.
    const clockDriftMs = clockOffsetMs - offsetsMs[offsetsMs.length >> 3]!;
    const nominalHz = stage.renderer.xr.getSession()?.frameRate ?? undefined;
    return rounded({
      ...{ version: 1 as const, browser: browserName(), headset, input, steps },
      ...{ ...frameRateOf(timesMs), clockOffsetMs, clockDriftMs },
      ...(headset && { nominalHz, resets, ...bench.findings }),
    });
  }
}

import type { ForceSource } from "../../../gamekit/stylus.ts";
import type { Pose } from "../../../schema/pose.ts";
import { lerp } from "../../../schema/vector.ts";
import { ForceDevice, type ForceStatus } from "../../net/force/device.ts";
import { FORCE_LIMITS } from "../../net/force/limiter.ts";
import type { GameClient } from "../../net/game.ts";
import type { OpenPanel, Panel, Panels } from "../panels/panels.ts";
import type { StylusControls } from "../scenes/scene.ts";

/** Unless a scene says otherwise, moving the handle this far crosses its whole width. */
const SWEEP_M = 0.4;
/** This many cuts, each soon after the last, mean that the page is too slow and did not merely stumble. */
const [SLOW_STALLS, SOON_MS] = [3, 1500];
const LABELS: Record<ForceStatus, string> = {
  off: "Force: off",
  connecting: "Force: connecting…",
  on: "Force: on",
  failed: "Force: failed",
};
const GUIDE = [
  "This needs a Haply Inverse3, and Haply Hub running on this computer. Its handle will move the stylus, and push back.",
  `Hold the handle in the middle of its reach, and keep hold of it. The force rises over a second, to at most ${FORCE_LIMITS.defaultN} N. Esc turns it off.`,
  "It has been tried only with a simulated device, so keep the power switch within reach.",
];

export const givesForce = (client: GameClient): client is GameClient & ForceSource => "forceAt" in client;

/** The page's force-feedback device, and what the person is told of it. It stays on from one room to the next. */
export class PageForce {
  readonly device: ForceDevice;
  #panel: OpenPanel | undefined;
  #stalls = { total: 0, inRow: 0, atMs: 0 };

  /** `port` is the link's `forcePort`. A link can name no other host than this computer. */
  constructor(
    readonly panels: Panels,
    port: string | null,
  ) {
    // A mistyped port becomes one that nothing answers on, so that it never falls back to the default.
    const number = /^\d+$/.test(port ?? "") && Number(port) < 65_536 ? port : 0;
    this.device = new ForceDevice({ url: port === null ? undefined : `ws://localhost:${number}` });
    this.device.on("status", (status) => this.#show(this.#panelFor(status)));
    const escape = (event: KeyboardEvent): void => {
      if (event.key === "Escape" && this.device.status === "on") this.device.stop();
    };
    addEventListener("keydown", escape, { capture: true });
  }

  get label(): string {
    return LABELS[this.device.status];
  }

  /** A standing warning, or "". */
  get warning(): string {
    const { inRow, atMs } = this.#stalls;
    const slow = inRow >= SLOW_STALLS && performance.now() - atMs < SOON_MS;
    return slow ? "The page draws too slowly to give force. Make its window smaller, or close other programs." : "";
  }

  /** Turns it off at once, or asks whether to turn it on. */
  toggle(): void {
    const { status } = this.device;
    if (status === "on" || status === "connecting") return this.device.stop();
    this.#show({ title: "Force feedback", text: GUIDE, buttons: this.#buttons("Turn on") });
  }

  /** Lays the device's reach over a scene. */
  enter({ bounds, fullForceN, handle }: StylusControls, { rotation }: Pose): void {
    const { position, scale } = handle ?? {
      position: lerp(bounds.min, bounds.max, 0.5),
      scale: Math.max(1, (bounds.max.x - bounds.min.x) / SWEEP_M),
    };
    this.device.place({ position, rotation, scale, gain: Math.min(1, FORCE_LIMITS.defaultN / fullForceN) });
  }

  render(client: GameClient & ForceSource): void {
    this.device.render(client, client.session);
    const { total, inRow, atMs } = this.#stalls;
    const stalls = this.device.reading?.stalls ?? 0;
    if (stalls === total) return;
    const nowMs = performance.now();
    this.#stalls = { total: stalls, inRow: stalls > total && nowMs - atMs < SOON_MS ? inRow + 1 : 1, atMs: nowMs };
  }

  #panelFor(status: ForceStatus): Panel | undefined {
    if (status === "failed")
      return { title: "Force feedback failed", text: [this.device.problem], buttons: this.#buttons("Try again") };
    if (status !== "connecting") return undefined;
    const text = ["Keep hold of the handle. If the browser asks to reach other apps on this computer, allow it."];
    const buttons = [{ label: "Cancel", key: "Escape", press: () => this.device.stop() }];
    return { title: "Connecting to the device…", text, buttons };
  }

  #buttons(start: string): Panel["buttons"] {
    return [
      { label: start, primary: true, press: () => this.device.start() },
      { label: "Close", key: "Escape", press: () => this.#show(undefined) },
    ];
  }

  #show(panel: Panel | undefined): void {
    this.#panel?.close();
    this.#panel = panel && this.panels.show(panel);
  }
}

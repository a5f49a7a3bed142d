import { Group } from "three";
import { forward, type Pose } from "../../../schema/pose.ts";
import { el, setText } from "../dom.ts";
import { Label } from "../../three/kit/label.ts";
import { easing, shortest, yawOf } from "../../three/kit/motion.ts";

const NOTICE_MS = 5000;
const AWAY_M = 2;

/** The lines of text that stay in view: on a screen at its edges, and in a headset floating after the gaze. */
export class Hud {
  /** Lives in the real room's frame. */
  readonly floating = new Group();
  readonly #headline = el("strong");
  readonly #details = el("div");
  readonly #count = el("div", { className: "count" });
  readonly #hint = el("div", { className: "hint" });
  readonly #notice = el("div", { className: "notice", role: "status" });
  readonly #labels = {
    lines: new Label("", { heightM: 0.13, onTop: true }),
    count: new Label("", { heightM: 0.4, onTop: true }),
    notice: new Label("", { heightM: 0.09, onTop: true }),
  };
  readonly #spans: HTMLElement[] = [];
  #lines: string[] = [];
  /** The lines as a headset shows them. */
  #joined = "";
  /** Even reading an element's text is dear, so what each shows is remembered. */
  readonly #texts = { count: "", hint: "", notice: "" };
  #said: { text: string; untilMs: number } | undefined;
  /** A message that stays for as long as it is set. One that is said goes below it. */
  warning = "";

  constructor(parent: HTMLElement) {
    parent.append(
      el("div", { className: "hud" }, this.#headline, this.#details),
      this.#count,
      el("div", { className: "messages" }, this.#notice, this.#hint),
    );
    const { lines, count, notice } = this.#labels;
    const held = (label: Label, heightM: number): Group =>
      new Group().add(label).translateY(heightM).translateZ(-AWAY_M);
    this.floating.add(held(lines, 0.62), held(count, 0.15), held(notice, -0.6));
  }

  /** A message that goes away by itself. */
  say(text: string): void {
    this.#said = { text, untilMs: performance.now() + NOTICE_MS };
  }

  show(lines: readonly string[], count: string, hint: string): void {
    const shown = this.#lines;
    if (lines.length !== shown.length || lines.some((line, i) => line !== shown[i])) {
      this.#lines = [...lines];
      const [headline = "", ...details] = lines;
      this.#joined = `${headline}\n${details.join("  ·  ")}`.trim();
      setText(this.#headline, headline);
      const spans = this.#spans;
      while (spans.length > details.length) spans.pop()!.remove();
      details.forEach((detail, i) => setText((spans[i] ??= this.#details.appendChild(el("span"))), detail));
    }
    const texts = this.#texts;
    if (count !== texts.count) this.#count.textContent = texts.count = count;
    if (hint !== texts.hint) this.#hint.textContent = texts.hint = hint;
  }

  /** `head` is given in a headset. */
  step(stepS: number, head?: Pose): void {
    if (this.#said && performance.now() >= this.#said.untilMs) this.#said = undefined;
    const notice = this.#said ? `${this.warning}\n${this.#said.text}`.trim() : this.warning;
    if (notice !== this.#texts.notice) this.#notice.textContent = this.#texts.notice = notice;
    const { floating } = this;
    floating.visible = head !== undefined;
    if (!head) return;
    // A sprite is sized in the camera's units, so a shrunken rig would shrink it twice.
    for (const holder of floating.children) holder.scale.setScalar(1 / floating.parent!.scale.x);
    this.#labels.lines.set(this.#joined);
    this.#labels.count.set(this.#texts.count);
    this.#labels.notice.set(notice);
    const turn = yawOf(forward(head.rotation)) - floating.rotation.y;
    floating.rotation.y += shortest(turn) * easing(3, stepS);
    floating.position.lerp(head.position, easing(6, stepS));
  }
}

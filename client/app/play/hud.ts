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
  #lines = "";
  #said = { text: "", untilMs: 0 };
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

  show([headline = "", ...details]: string[], count: string, hint: string): void {
    const lines = `${headline}\n${details.join("  ·  ")}`.trim();
    if (lines !== this.#lines) {
      this.#lines = lines;
      this.#headline.textContent = headline;
      this.#details.replaceChildren(...details.map((detail) => el("span", {}, detail)));
    }
    setText(this.#count, count);
    setText(this.#hint, hint);
  }

  /** `head` is given in a headset. */
  step(stepS: number, head?: Pose): void {
    const said = performance.now() < this.#said.untilMs ? this.#said.text : "";
    setText(this.#notice, `${this.warning}\n${said}`.trim());
    const { floating } = this;
    floating.visible = head !== undefined;
    if (!head) return;
    // A sprite is sized in the camera's units, so a shrunken rig would shrink it twice.
    for (const holder of floating.children) holder.scale.setScalar(1 / floating.parent!.scale.x);
    this.#labels.lines.set(this.#lines);
    this.#labels.count.set(this.#count.textContent);
    this.#labels.notice.set(this.#notice.textContent);
    const turn = yawOf(forward(head.rotation)) - floating.rotation.y;
    floating.rotation.y += shortest(turn) * easing(3, stepS);
    floating.position.lerp(head.position, easing(6, stepS));
  }
}

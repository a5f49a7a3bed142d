import { el, setText } from "../dom.ts";
import { FONT, PALETTE } from "../kit/palette.ts";
import type { ScreenHands } from "./hands.ts";

/** The hint and the touch controls of a `ScreenHands`, laid over the foot of its canvas. */
export class ScreenOverlay {
  readonly element = el("div", { className: "lagroom-overlay" });
  readonly #hint = el("div", { role: "status" });
  readonly #pads = el("div");

  constructor(readonly hands: ScreenHands) {
    // The room at the foot is for the button with which a page enters VR.
    this.element.style.cssText = `position: fixed; box-sizing: border-box; padding: 16px 16px 72px; display: flex;
      flex-direction: column; justify-content: end; gap: 12px; pointer-events: none; user-select: none;
      font: 15px ${FONT}`;
    this.#hint.style.cssText = `align-self: center; padding: 8px 18px; border-radius: 14px; text-align: center;
      background: ${PALETTE.ink}d9; color: ${PALETTE.paper}`;
    this.#pads.style.cssText = "gap: 12px; align-items: end";
    this.#pads.append(...hands.widgets);
    this.element.append(this.#hint, this.#pads);
    this.update(false);
    document.body.append(this.element);
  }

  /** Call it in each frame. */
  update(shown = true): void {
    const { screen, hint } = this.hands;
    this.element.style.visibility = shown ? "" : "hidden";
    if (!shown) return;
    const { left, top, width, height } = screen.canvas.getBoundingClientRect();
    Object.assign(this.element.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.#pads.style.display = screen.touch ? "flex" : "none";
    this.#hint.hidden = hint === "";
    setText(this.#hint, hint);
  }

  dispose(): void {
    this.element.remove();
  }
}

import { button, el, typing } from "../dom.ts";
import type { Panel, PanelChoice, Panels } from "./panels.ts";

/** Draws the top panel into `parent`. */
export function panelsOnScreen(panels: Panels, parent: HTMLElement): void {
  const card = el("section", { role: "dialog", hidden: true });
  parent.append(card);

  const choice = ({ label, options, chosen, ends }: PanelChoice, i: number): HTMLElement => {
    const buttons = options.map((option, k) =>
      Object.assign(
        button(option, () => panels.choose(i, k)),
        { ariaPressed: String(k === chosen) },
      ),
    );
    return el(
      "fieldset",
      {},
      el("legend", {}, label),
      el("div", { className: "options" }, ...buttons),
      ends && el("div", { className: "ends" }, ...ends.map((end) => el("span", {}, end))),
    );
  };

  const draw = (panel: Panel | undefined): void => {
    card.hidden = !panel;
    if (!panel) return card.replaceChildren();
    const { title, text = [], table = [], choices = [], buttons = [], aside } = panel;
    const same = card.ariaLabel === title;
    const focused = [...card.querySelectorAll("button")].findIndex((other) => other.matches(":focus-visible"));
    const scrollTop = card.querySelector(".body")?.scrollTop ?? 0;
    const body = el(
      "div",
      { className: "body", tabIndex: -1 },
      ...text.map((paragraph) => el("p", {}, paragraph)),
      table.length > 0 && el("dl", {}, ...table.flatMap(([term, it]) => [el("dt", {}, term), el("dd", {}, it)])),
      ...choices.map(choice),
    );
    const actions = buttons.map(({ label, primary, disabled = false }, i) =>
      Object.assign(
        button(label, () => panels.press(i), primary ? "primary" : ""),
        { disabled },
      ),
    );
    Object.assign(card, { className: aside ? "panel aside" : "panel", ariaLabel: title });
    card.replaceChildren(el("h2", {}, title), body, el("div", { className: "actions" }, ...actions));
    if (same) body.scrollTop = scrollTop;
    if (same && focused >= 0) card.querySelectorAll("button")[focused]?.focus();
    else if (!aside) body.focus();
  };

  draw(panels.top);
  panels.events.on("change", draw);
  addEventListener("keydown", (event) => {
    const own = event.key === "Enter" && event.target instanceof HTMLButtonElement;
    if (event.repeat || event.ctrlKey || event.metaKey || own || typing(event)) return;
    panels.press(panels.top?.buttons?.findIndex(({ key }) => key?.toLowerCase() === event.key.toLowerCase()) ?? -1);
  });
}

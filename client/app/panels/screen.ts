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

  let [pressing, stale] = [false, false];
  const draw = (panel: Panel | undefined): void => {
    // A button that was replaced between press and release would lose the click.
    stale = pressing && panel !== undefined;
    if (stale) return;
    card.hidden = !panel;
    if (!panel) return card.replaceChildren();
    const { title, text = [], table = [], choices = [], field, buttons = [], aside } = panel;
    const same = card.ariaLabel === title;
    const focused = [...card.querySelectorAll("button")].findIndex((other) => other.matches(":focus-visible"));
    const scrollTop = card.querySelector(".body")?.scrollTop ?? 0;
    const body = el(
      "div",
      { className: "body", tabIndex: -1 },
      ...text.map((paragraph) => el("p", {}, paragraph)),
      table.length > 0 && el("dl", {}, ...table.flatMap(([term, it]) => [el("dt", {}, term), el("dd", {}, it)])),
      ...choices.map(choice),
      field,
    );
    const actions = buttons.map((drawn) =>
      Object.assign(
        button(drawn.label, () => panels.press(drawn), drawn.primary ? "primary" : ""),
        { disabled: drawn.disabled === true },
      ),
    );
    Object.assign(card, { className: aside ? "panel aside" : "panel", ariaLabel: title });
    card.replaceChildren(el("h2", {}, title), body, el("div", { className: "actions" }, ...actions));
    if (same) body.scrollTop = scrollTop;
    if (same && focused >= 0) card.querySelectorAll("button")[focused]?.focus();
    else if (!aside) (field ?? body).focus();
  };

  draw(panels.top);
  panels.events.on("change", draw);
  card.onpointerdown = (event) => (pressing = event.button === 0 && event.target instanceof HTMLButtonElement);
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(type, () => {
      pressing = false;
      // The click is still to come.
      if (stale) setTimeout(() => stale && draw(panels.top));
    });
  }
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    // Enter ends a line that is typed on the panel. On a button it presses that button.
    const submits = key === "Enter" && target instanceof HTMLInputElement && card.contains(target);
    const own = key === "Enter" && target instanceof HTMLButtonElement;
    if (event.repeat || event.ctrlKey || event.metaKey || own || (typing(event) && !submits)) return;
    const pressed = panels.top?.buttons?.find((button) => button.key?.toLowerCase() === key.toLowerCase());
    if (pressed) panels.press(pressed);
  });
}

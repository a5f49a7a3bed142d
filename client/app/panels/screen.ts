import { button, el, setText, typing } from "../dom.ts";
import type { Panel, PanelChoice, Panels } from "./panels.ts";

/** Draws the top panel into `parent`. */
export function panelsOnScreen(panels: Panels, parent: HTMLElement): void {
  const card = el("section", { role: "dialog", hidden: true });
  const [heading, actions] = [el("h2"), el("div", { className: "actions" })];
  const body = el("div", { className: "body", tabIndex: -1 });
  const more = button(
    "Scroll for more ↓",
    () => body.scrollBy({ top: 0.8 * body.clientHeight, behavior: "smooth" }),
    "more",
  );
  const trouble = el("p", { className: "problem", role: "status" });
  const frame = el("div", { className: "frame" }, body, more);
  parent.append(card);

  // A phone draws no scroll bar, so nothing else would show that there is more to read.
  const cue = (): void => void (more.hidden = body.scrollHeight - body.scrollTop - body.clientHeight < 8);
  body.onscroll = cue;
  new ResizeObserver(cue).observe(body);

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
      el("div", { className: ends ? "options scale" : "options" }, ...buttons),
      ends && el("div", { className: "ends" }, ...ends.map((end) => el("span", {}, end))),
    );
  };

  let [pressing, stale] = [false, false];
  let filled: { json?: string; field?: HTMLElement } = {};
  const draw = (panel: Panel | undefined): void => {
    // A button that was replaced between press and release would lose the click.
    stale = pressing && panel !== undefined;
    if (stale) return;
    card.hidden = !panel;
    if (!panel) {
      filled = {};
      return card.replaceChildren();
    }
    const {
      title,
      text = [],
      table = [],
      choices = [],
      field,
      notice = "",
      buttons = [],
      locked = false,
      aside,
    } = panel;
    const same = card.ariaLabel === title && card.contains(body);
    const focused = [...card.querySelectorAll("button")].findIndex((other) => other.matches(":focus-visible"));
    Object.assign(card, { className: aside ? "panel aside" : "panel", ariaLabel: title });
    if (!card.contains(body)) card.append(heading, frame, trouble, actions);
    setText(heading, title);
    setText(trouble, notice);
    // A field that left the page, even for a moment, would lose its caret and close a phone's keyboard.
    const json = JSON.stringify([title, text, table, choices]);
    const refill = json !== filled.json || field !== filled.field;
    filled = { json, field };
    if (refill) {
      const { scrollTop } = body;
      const pairs = table.flatMap(([term, it]) => [el("dt", {}, term), el("dd", {}, it)]);
      body.replaceChildren(
        ...text.map((paragraph) => el("p", {}, paragraph)),
        ...(pairs.length > 0 ? [el("dl", {}, ...pairs)] : []),
        ...choices.map(choice),
        ...(field ? [field] : []),
      );
      body.scrollTop = same ? scrollTop : 0;
    }
    for (const group of body.querySelectorAll("fieldset")) group.disabled = locked;
    actions.replaceChildren(
      ...buttons.map((drawn) =>
        Object.assign(
          button(drawn.label, () => panels.press(drawn), drawn.primary ? "primary" : drawn.quiet ? "quiet" : ""),
          { disabled: locked || drawn.disabled === true },
        ),
      ),
    );
    cue();
    if (same && focused >= 0) card.querySelectorAll("button")[focused]?.focus();
    else if (refill && !aside) (field ?? body).focus();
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

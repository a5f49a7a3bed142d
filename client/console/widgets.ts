import { button, el } from "../app/dom.ts";

/** A part of the page that is made once and then kept current, so that typing and focus survive. */
export interface Part<Data> {
  element: HTMLElement;
  update(data: Data): void;
}

export const alertBar = el("div", { className: "alert", role: "alert", hidden: true });

/** Runs what the experimenter asked for, and shows why if it fails. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
    alertBar.hidden = true;
  } catch (error) {
    const dismiss = button("Dismiss", () => (alertBar.hidden = true));
    alertBar.replaceChildren(
      el("div", { className: "row" }, el("span", { className: "grow" }, (error as Error).message), dismiss),
    );
    alertBar.hidden = false;
  }
}

/** Ignores a call while the one before is still on its way. */
function oneAtATime(work: () => Promise<unknown>): () => void {
  let busy: Promise<unknown> | undefined;
  return () => void (busy ??= attempt(work).finally(() => (busy = undefined)));
}

/** The second click of a double click does nothing, since by then another button may have taken this one's place. */
export function action(label: string, work: () => Promise<unknown>, className = ""): HTMLButtonElement {
  const run = oneAtATime(work);
  return el("button", { type: "button", className, onclick: ({ detail }) => detail > 1 || run() }, label);
}

/** A text box and its button. It is emptied once `submit` has worked. */
export function entry(hint: string, label: string, submit: (text: string) => Promise<unknown>): HTMLFormElement {
  const input = el("input", {
    className: "grow",
    placeholder: hint,
    size: Math.max(20, hint.length - 4),
    ariaLabel: hint,
    required: true,
    autocomplete: "off",
  });
  const form = el("form", { className: "row" }, input, el("button", {}, label));
  const run = oneAtATime(async () => {
    const text = input.value;
    await submit(text);
    // Whatever was typed while it was on its way stays.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  return form;
}

export const link = (label: string, href: string): HTMLAnchorElement => el("a", { href, target: "_blank" }, label);

export function table(head: string[], rows: (Node | string | false)[][]): HTMLTableElement {
  const body = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  return el("table", {}, el("tr", {}, ...head.map((title) => el("th", {}, title))), ...body);
}

/** Is drawn again only when its data has changed. */
export function redrawn<Data>(draw: (data: Data) => (Node | string | false)[]): Part<Data> {
  const element = el("div");
  let drawn = "";
  return {
    element,
    update(data) {
      if (drawn === (drawn = JSON.stringify(data))) return;
      element.replaceChildren(...draw(data).filter((child) => child !== false));
    },
  };
}

/** One part for each item, kept for as long as its key is listed. */
export function keyed<Data>(keyOf: (data: Data) => string, make: (data: Data) => Part<Data>): Part<Data[]> {
  const element = el("div");
  const parts = new Map<string, Part<Data>>();
  return {
    element,
    update(items) {
      const keys = new Set(items.map(keyOf));
      for (const [key, part] of parts) if (!keys.has(key) && parts.delete(key)) part.element.remove();
      for (const item of items) {
        const part = parts.get(keyOf(item)) ?? make(item);
        if (!parts.has(keyOf(item))) element.append(part.element);
        parts.set(keyOf(item), part);
        part.update(item);
      }
    },
  };
}

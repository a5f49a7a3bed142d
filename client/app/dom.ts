import { el } from "../three/dom.ts";

export { el, setText, typing } from "../three/dom.ts";

export const button = (label: string, onclick: () => void, className = ""): HTMLButtonElement =>
  el("button", { type: "button", className, onclick }, label);

export const select = (options: string[], onChoose?: (index: number) => void): HTMLSelectElement => {
  const list = el("select", {}, ...options.map((label) => el("option", {}, label)));
  list.onchange = () => onChoose?.(list.selectedIndex);
  return list;
};

export const field = (label: string, control: HTMLElement): HTMLLabelElement =>
  el("label", { className: "field" }, el("span", {}, label), control);

type Child = Node | string | false | undefined;
type Properties<Element> = Partial<Omit<Element, "style" | "innerHTML" | "outerHTML">>;

/** An element. Strings become text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** Even reading an element's text is dear, so what was written is remembered. */
const written = new WeakMap<HTMLElement, string>();

/** Leaves the page alone when nothing has changed, so it may be called in every frame. Nothing else may write the text. */
export function setText(element: HTMLElement, text: string): void {
  if (written.get(element) !== text) written.set(element, (element.textContent = text));
}

/** Whether a key press belongs to a form control. */
export const typing = ({ target }: Event): boolean =>
  target instanceof HTMLElement && target.matches("input:not([type=range]), select, textarea");

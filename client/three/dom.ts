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

/** Leaves the page alone when nothing has changed, so it may be called in every frame. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Whether a key press belongs to a form control. */
export const typing = ({ target }: Event): boolean =>
  target instanceof HTMLElement && target.matches("input:not([type=range]), select, textarea");

/** Typed text as the value that it spells: a decimal number, `true`, `false`, or else the text itself. */
export function literal(text: string): number | boolean | string {
  if (/^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  return text === "true" || text === "false" ? text === "true" : text;
}

// How the report writes numbers and lists.

const significant = new Intl.NumberFormat("en", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
  useGrouping: false,
});

/** Three significant digits, but every digit before the point. */
export function num(value: number): string {
  const whole = Math.abs(value) >= 100 || Math.abs(value - Math.round(value)) < 1e-9;
  return (whole ? String(Math.round(value)) : significant.format(value)).replace("-", "−");
}

export const pValue = (p: number): string => (p < 0.001 ? "< 0.001" : p.toFixed(3));
export const pEquals = (p: number): string => `p ${p < 0.001 ? "" : "= "}${pValue(p)}`.replaceAll(" ", "\u00a0");
export const range = ([low, high]: readonly [number, number]): string => `${num(low)} to ${num(high)}`;

/** Axes in the middle of a sentence. "P1" keeps its capital. */
export const named = (axes: readonly { label: string }[]): string =>
  axes.map(({ label }) => label.replace(/^[A-Z][a-z]+\b/, (word) => word.toLowerCase())).join(" and ");

/** The first few, and how many more there are. */
export function some(names: readonly string[], most = 8): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** Copies a value for storage, with its numbers rounded. Four decimals are a tenth of a millimetre, and far shorter than seventeen. */
export function rounded<T>(value: T): T {
  if (typeof value === "number") return (Math.round(value * 1e4) / 1e4) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(rounded) as T;
  const copy = { ...value };
  for (const key in copy) copy[key] = rounded(copy[key]);
  return copy;
}

/** A mistake in what a user gave us. The message names the field, the value and the mend, and is safe to show. */
export class LagroomError extends Error {
  override name = "LagroomError";
}

const QUOTE_LIMIT = 60;

/** A user's value, short enough for a message. */
export function quote(value: unknown): string {
  if (typeof value === "function") return "a function";
  // JSON has no big integers, and the parts past the limit would only cost time.
  let parts = 0;
  // A room or a client, given by mistake, refers to itself. JSON would refuse that, so each object is shown as a copy.
  const copy = (part: unknown): unknown =>
    typeof part !== "object" || part === null
      ? part
      : Array.isArray(part)
        ? part.slice(0, QUOTE_LIMIT)
        : ArrayBuffer.isView(part)
          ? part
          : { ...part };
  const shown = (_key: string, part: unknown): unknown =>
    ++parts > QUOTE_LIMIT ? undefined : typeof part === "bigint" ? Number(part) : copy(part);
  const plain = typeof value === "number" || typeof value === "bigint";
  const text = plain ? String(value) : (JSON.stringify(value, shown) ?? "nothing");
  return text.length > QUOTE_LIMIT ? `${text.slice(0, QUOTE_LIMIT)}...` : text;
}

/** Returns `value` if it is one of `valid`, and otherwise throws an error that lists them. */
export function oneOf<T extends string>(what: string, value: unknown, valid: readonly T[]): T {
  const found = valid.find((name) => name === value);
  if (found === undefined) throw new LagroomError(`Unknown ${what} ${quote(value)}. Choose from: ${valid.join(", ")}.`);
  return found;
}

// A browser that blocks storage throws at every use of it. The page still plays there, and forgets.
type Lifetime = "localStorage" | "sessionStorage";

export function recall<Value>(lifetime: Lifetime, key: string): Value | undefined {
  try {
    return (JSON.parse(window[lifetime].getItem(key) ?? "null") as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(lifetime: Lifetime, key: string, value: unknown): void {
  try {
    window[lifetime].setItem(key, JSON.stringify(value));
  } catch {
    return;
  }
}

// Checks of a developer's options and inputs for code that runs in a page, where zod would be too heavy. The errors read
// like those of `parse`.
import { LagroomError, quote } from "./error.ts";

/** Throws if `value` is wrong. `path` names it, as in "Bad scene: boxes.0.min". */
export type Check = (value: unknown, path: string) => void;

export const rule =
  (holds: (value: unknown) => boolean, mend: string): Check =>
  (value, path) => {
    if (holds(value)) return;
    const shown = value instanceof Promise ? "a promise, which needs `await`" : quote(value);
    throw new LagroomError(`${path}${path.endsWith(":") ? " it" : ""} is ${shown} (${mend}).`);
  };

const within = (path: string, key: string | number): string => path && `${path}${path.endsWith(":") ? " " : "."}${key}`;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Promise);

export function check(what: string, how: Check, value: unknown): void {
  try {
    // Every frame's input is checked, and most of the cost is in building paths. So only a wrong value gets them.
    how(value, "");
  } catch {
    how(value, `Bad ${what}:`);
  }
}

export const optional =
  (how: Check): Check =>
  (value, path) =>
    value === undefined ? undefined : how(value, path);

/** Each check may rely on those before it. */
export const all =
  (...checks: Check[]): Check =>
  (value, path) =>
    checks.forEach((how) => how(value, path));

export const finite = rule(Number.isFinite, "give a number");
export const positive = rule((value) => Number.isFinite(value) && Number(value) > 0, "give a number above 0");
export const notNegative = rule((value) => Number.isFinite(value) && Number(value) >= 0, "give a number from 0 up");
export const flag = rule((value) => typeof value === "boolean", "give true or false");
export const callable = rule((value) => typeof value === "function", "give a function");

/** An object with these fields, and perhaps others. */
export function fields(shape: Record<string, Check>): Check {
  const object = rule(isObject, `give { ${Object.keys(shape).join(", ")} }`);
  const entries = Object.entries(shape).map(([key, how]) => ({ key, how }));
  return (value, path) => {
    if (!isObject(value)) return object(value, path);
    for (const { key, how } of entries) how(value[key], within(path, key));
  };
}

/** An object with no fields but these. */
export function only(shape: Record<string, Check>): Check {
  const known = fields(shape);
  return (value, path) => {
    if (isObject(value))
      for (const key of Object.keys(value)) {
        if (Object.hasOwn(shape, key)) continue;
        const where = path.endsWith(":") ? path : `${path}:`;
        throw new LagroomError(`${where} unknown key ${quote(key)} (choose from: ${Object.keys(shape).join(", ")}).`);
      }
    known(value, path);
  };
}

export const listOf =
  (item: Check): Check =>
  (value, path) => {
    rule(Array.isArray, "give an array")(value, path);
    for (const [i, entry] of (value as unknown[]).entries()) item(entry, within(path, i));
  };

export const recordOf =
  (item: Check): Check =>
  (value, path) => {
    rule((given) => isObject(given) && !(given instanceof Map), "give a plain object, by name")(value, path);
    for (const [key, entry] of Object.entries(value as object)) item(entry, within(path, key));
  };

export const vector = fields({ x: finite, y: finite, z: finite });

const poseFields = fields({ position: vector, rotation: fields({ x: finite, y: finite, z: finite, w: finite }) });
type Numbers = Partial<Record<"x" | "y" | "z" | "w", unknown>> | undefined;
const hasAxes = (given: Numbers): boolean =>
  Number.isFinite(given?.x) && Number.isFinite(given?.y) && Number.isFinite(given?.z);

/** Every frame gives several poses, so only a wrong one is gone through field by field. */
export const pose: Check = (value, path) => {
  const given = value as Partial<Record<"position" | "rotation", Numbers>> | undefined;
  if (!hasAxes(given?.position) || !hasAxes(given?.rotation) || !Number.isFinite(given?.rotation?.w))
    poseFields(value, path);
};

import assert from "node:assert/strict";

/** Asserts that every number in `expected` is within a relative `tolerance` of its counterpart in `actual`. */
export function close(actual, expected, tolerance = 1e-8, floor = 0, path = "result") {
  if (typeof expected === "number") {
    const near = Math.abs(actual - expected) <= tolerance * Math.max(floor, Math.abs(expected));
    assert.ok(near, `${path} is ${actual}, not ${expected}`);
  } else if (typeof expected === "object") {
    if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `${path}.length`);
    for (const key of Object.keys(expected)) close(actual[key], expected[key], tolerance, floor, `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

/** Tidy rows from one array of values for each subject. */
export function tidy(wide) {
  return wide.flatMap((values, subject) => values.map((y, level) => ({ subject, level, y })));
}

export function refuses(run, message) {
  assert.throws(run, { name: "StatsError", message });
}

/** One row for each combination of levels, numbered from 0. */
export function crossed(sizes: Record<string, number>): any[] {
  return Object.entries(sizes).reduce(
    (rows, [name, size]) => rows.flatMap((row) => Array.from({ length: size }, (_, i) => ({ ...row, [name]: i }))),
    [{}],
  );
}

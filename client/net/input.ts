import { check, fields, flag, only, optional, pose, rule, vector } from "../../core/check.ts";
import { LagroomError, quote } from "../../core/error.ts";
import type { Pose } from "../../schema/pose.ts";
import { type Avatar, gripBit, HANDS, LEFT_HANDED_BIT, triggerBit } from "../../schema/tracks.ts";
import { vec } from "../../schema/vector.ts";
import type { HandInput, Input } from "./view.ts";

/** An `Input` from which either hand may be left out. */
export type GivenInput = Omit<Input, "left" | "right"> & Partial<Pick<Input, "left" | "right">>;

const DAY_MS = 86_400_000;

/** A gamepad that is being plugged in can read NaN, which games take as no push. */
const axis = rule((value) => typeof value === "number", "give a number from -1 to 1");
const hand = only({
  pose,
  grip: optional(flag),
  trigger: optional(flag),
  target: optional(rule((value) => typeof value === "string", "give a body's id")),
  stick: optional(fields({ x: axis, y: axis })),
  velocity: optional(vector),
  spin: optional(vector),
  untracked: optional(flag),
  lost: optional(flag),
});
const wholeInput = only({
  head: pose,
  jumped: optional(flag),
  left: optional(hand),
  right: optional(hand),
  dominant: optional(rule((value) => value === "left" || value === "right", 'give "left" or "right"')),
});

const copyOf = ({ position, rotation: { x, y, z, w } }: Pose): Pose => ({
  position: vec(position.x, position.y, position.z),
  rotation: { x, y, z, w },
});

/**
 * Checks an input. A hand that is left out becomes one whose tracking is lost, at the head. For one frame it stays where
 * it was `before`, so that it drops what it held there. The poses are copied, since later frames are compared with them,
 * and a page may give the same objects each time.
 */
export function completeInput(input: GivenInput, before?: Input): Input {
  check("input", wholeInput, input);
  const head = copyOf(input.head);
  const complete = (given?: HandInput, last?: HandInput): HandInput =>
    given ? { ...given, pose: copyOf(given.pose) } : { pose: last && !last.lost ? last.pose : head, lost: true };
  return { ...input, head, left: complete(input.left, before?.left), right: complete(input.right, before?.right) };
}

/** What others are shown of an input. A hand whose tracking is lost presses nothing. */
export function avatarOf(input: Input): Avatar {
  let buttons = input.dominant === "left" ? LEFT_HANDED_BIT : 0;
  for (const hand of HANDS) {
    const { grip, trigger, lost } = input[hand];
    if (!lost) buttons |= (grip ? gripBit(hand) : 0) | (trigger ? triggerBit(hand) : 0);
  }
  return { head: input.head, left: input.left.pose, right: input.right.pose, buttons };
}

/** Throws unless `localMs` can be a frame's time on the clock of `performance.now()`. */
export function checkFrameTime(localMs: number): void {
  const nowMs = performance.now();
  let mistake = "";
  if (!Number.isFinite(localMs)) mistake = "is not a time";
  else if (localMs < nowMs / 100 - 1) mistake = "looks like seconds, or like the time since the last frame";
  else if (localMs > nowMs + DAY_MS) mistake = "looks like a date";
  if (!mistake) return;
  throw new LagroomError(
    `The frame's time, ${quote(localMs)}, ${mistake}. Give milliseconds as performance.now() does: it is ${Math.round(nowMs)}.`,
  );
}

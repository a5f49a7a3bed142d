import { compose, inverse, multiply, relative, rotate } from "../../../schema/pose.ts";
import { dot, scale, sub } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { Bat } from "./bats.ts";
import { type SeenBody, streams } from "./body.ts";
import { firstMeeting, isBlow } from "./meeting.ts";

/** News of a strike is given this long to come, beyond two of the slowest round trips. After that the bat has missed. */
const PATIENCE_MS = 300;
/** A body that has been clear of every bat for this long has left them. */
const CLEAR_MS = 200;

/**
 * Keeps free bodies in front of other players' bats. A bat is predicted and a strike cannot be, so the bat may be drawn
 * reaching the body before the news comes. The body then rides on its face. Only the drawn pose changes.
 */
export class Shield {
  /** When each body was first and last pressed by a bat, in the episode that `key` names. */
  #pressed = new WeakMap<SeenBody, { key: object; firstMs: number; lastMs: number }>();

  constructor(readonly session: Session) {}

  /** Room time has gone back, so the times that were noted would lie in the future. */
  rewind(): void {
    this.#pressed = new WeakMap();
  }

  update(bats: readonly Bat[], bodies: readonly SeenBody[]): void {
    const { nowMs, players, netcode, seat } = this.session;
    if (bats.length === 0 || !netcode.easeBodies) return;
    const others = bats.filter((bat) => bat.seat !== seat);
    for (const body of bodies) {
      // One's own bat strikes at once, but it leads the simulation of what it carries by a step.
      const meeting = firstMeeting(streams(body) ? bats : others, body);
      if (!meeting) continue;
      const { bat, touch, striking, struck } = meeting;
      const { key, mode, owner, streamed } = body.current;
      const known = this.#pressed.get(body);
      const still = known?.key === key && nowMs - known.lastMs < CLEAR_MS;
      if (!still && mode === "rest" && !isBlow(meeting)) continue;
      const firstMs = still ? known.firstMs : nowMs;
      this.#pressed.set(body, { key, firstMs, lastMs: nowMs });
      const carried = mode === "flight" && streamed && owner === bat.seat;
      if (!carried && nowMs - firstMs > PATIENCE_MS + 2 * Math.max(...players.map(({ rttMs }) => rttMs))) continue;
      // The body keeps its height above the bat's face, and is free to slide along it.
      const riding = compose(bat.pose, relative(striking.motion, struck.motion));
      const normal = rotate(multiply(bat.pose.rotation, inverse(striking.motion.rotation)), touch.normal);
      const depthM = dot(sub(riding.position, body.pose.position), normal) - Math.min(0, touch.gapM);
      if (depthM > 0) body.shift(scale(normal, depthM));
    }
  }
}

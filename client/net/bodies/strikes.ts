import { closingMps, rebound } from "../../../netcode/strike/rebound.ts";
import { addScaled } from "../../../schema/vector.ts";
import type { Acts } from "./acts.ts";
import type { Bat } from "./bats.ts";
import type { SeenBody } from "./body.ts";
import { firstMeeting, isBlow, type Meeting } from "./meeting.ts";

/** A slower touch of one's own flight is no new strike: the bat is following through, or has begun to carry it. */
const CARRY_MPS = 1;
/** So is a touch this soon after the last strike, as when the body is pinned against the floor. */
const AGAIN_MS = 100;
/** On a quick link a streamed body's owner may have bounced it off this very bat, so it is traced back to its approach. */
const RECENT_SAMPLES = 3;

/** Launches the free bodies that this client's own bats hit, as they are drawn on this screen. */
export class Strikes {
  #struckMs = new WeakMap<SeenBody, number>();

  constructor(readonly acts: Acts) {}

  /** Room time has gone back, so the times that were noted would lie in the future. */
  rewind(): void {
    this.#struckMs = new WeakMap();
  }

  update(all: readonly Bat[], bodies: readonly SeenBody[]): void {
    if (all.length === 0 || bodies.length === 0) return;
    const bats = all.filter(
      ({ seat, held }) => seat === this.acts.session.seat && (!held || held.current.mode === "held"),
    );
    if (bats.length === 0) return;
    for (const body of bodies) {
      const meeting = firstMeeting(bats, body);
      if (meeting && !body.locked && !this.acts.refusedSince(body)) this.#meet(body, meeting);
    }
  }

  #meet(body: SeenBody, meeting: Meeting): void {
    const { acts } = this;
    const { bat, touch, striking } = meeting;
    const { flight, current } = body;
    if (current.mode === "rest" && !isBlow(meeting)) return;
    // A flight that is slowed on this screen is struck at its true speed, unless the bat could not catch up with that.
    // So is a streamed body, which may be drawn standing still in one frame and leaping in the next.
    const drawn = meeting.struck.motion;
    const truths = flight
      ? [flight.path.at(body.flightSAt(touch.share))]
      : body.playback.streamedVelocities.slice(-RECENT_SAMPLES).map((velocity) => ({ velocity, spin: drawn.spin }));
    const struck =
      truths
        .map(({ velocity, spin }) => ({ ...meeting.struck, motion: { ...drawn, velocity, spin } }))
        .findLast((unslowed) => closingMps(striking, unslowed, touch) > 0) ?? meeting.struck;
    const speedMps = closingMps(striking, struck, touch);
    const motion = rebound(striking, struck, touch);
    const agoMs = (1 - touch.share) * acts.session.stepMs;
    if (!body.owned || (speedMps >= CARRY_MPS && !this.#within(AGAIN_MS, this.#struckMs.get(body)))) {
      this.#struckMs.set(body, acts.session.nowMs);
      acts.strike(body, motion, bat, { speedMps, agoMs, flightS: body.flightSAt(touch.share) });
    } else if (flight && bat.held && !body.behind)
      acts.push(body, { ...motion, position: addScaled(motion.position, motion.velocity, agoMs / 1000) });
    body.draw();
  }

  #within(spanMs: number, sinceMs = -Infinity): boolean {
    return this.acts.session.nowMs - sinceMs < spanMs;
  }
}

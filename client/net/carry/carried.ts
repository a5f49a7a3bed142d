import { callable, check, flag, only, optional, recordOf, vector } from "../../../core/check.ts";
import { Teardown } from "../../../core/events.ts";
import { GUESSING_MS, STALL_MS } from "../../../netcode/carry/coupling.ts";
import { GIVEN_WRAP_MJ, holdTrack } from "../../../schema/carry.ts";
import { decodeTrack } from "../../../schema/track-ids.ts";
import { add, length, type Vec3, ZERO } from "../../../schema/vector.ts";
import { checkFrame, checkSession } from "../misuse.ts";
import type { Session } from "../session.ts";
import { CarriedBody, type CarriedShape, type CarriedView } from "./body.ts";
import { OwnHand } from "./hand.ts";

/** The part of a player that holds: a hand, or a stylus's tip. */
export interface CarryInput {
  point: Vec3;
  /** The grip button. A pressed body ignores it. */
  gripping?: boolean;
  /** Tracking or focus is lost. What the hand carries waits for it. */
  lost?: boolean;
}

const shapesCheck = recordOf(only({ confine: optional(callable), touch: optional(callable) }));
const inputCheck = optional(only({ point: vector, gripping: optional(flag), lost: optional(flag) }));

/** A hand that has held and felt nothing for this long has let go. */
const CLEAR_MS = 500;

/** A client's end of `authority.carried`: the bodies that two players carry together. */
export class Carried {
  /** The force on one's own hand in this frame, in newtons. */
  force = ZERO;
  readonly #teardown = new Teardown();
  readonly #hand = new OwnHand();
  /**
   * The energy that each seat had passed on by the last frame. It is kept before any carry, since after a stall the
   * news of a lift arrives together with energy that the partner has passed on since.
   */
  readonly #givenMj = new Map<number, number | undefined>();
  #bodies: CarriedBody[] = [];
  #feltMs = 0;

  /** `shapes` is by a body's `kind`. */
  constructor(
    readonly session: Session,
    readonly shapes: Record<string, CarriedShape> = {},
  ) {
    checkSession("Carried", session);
    check("shapes for Carried", shapesCheck, shapes);
    const sync = (): void => this.#sync();
    this.#teardown.add(
      session.on("patch", sync),
      session.on("resumed", sync),
      session.on("rewound", () => this.#rewind()),
      session.on("bodySample", (sample) => {
        const id = decodeTrack(sample.track);
        if (id?.kind === "carried") this.#bodies.find(({ state }) => state.index === id.index)?.receive(sample);
      }),
      session.on("disposed", () => this.dispose()),
    );
    sync();
  }

  /** Stops following the bodies. Disposing of the session does this too. */
  dispose(): void {
    this.#teardown.run();
    this.#bodies = [];
  }

  /** Call it between the session's `begin` and `end`. A spectator gives no input. */
  update(input?: CarryInput): CarriedView[] {
    const { session } = this;
    checkFrame("Carried", session);
    check("input for Carried", inputCheck, input);
    const { nowMs, stepMs } = session;
    const hand = this.#hand;
    const point = input && session.seat !== 0 ? hand.move(input.point, nowMs, stepMs) : (hand.point = undefined);
    const views = this.#bodies.map((body) => body.update(hand, this.#givenMj));
    for (const seat of views.flatMap(({ holders }) => holders))
      if (seat !== session.seat) session.source(seat).keepInStep();
    for (const { seat } of session.players)
      this.#givenMj.set(seat, session.source(seat).history(holdTrack).newest?.value.givenMj);
    this.force = point ? this.#springsAt(point) : ZERO;
    if (!input || !point) return views;

    if (session.netcode.alignHands) {
      if (length(this.force) > 0 || views.some(({ holders }) => holders.includes(session.seat))) this.#feltMs = nowMs;
      else if (nowMs - this.#feltMs > CLEAR_MS) hand.tank.reset();
      hand.tank.steady = this.#bodies.reduce((sum, body) => add(sum, body.steadyForce), ZERO);
      this.force = hand.tank.render(point, this.force);
    }
    const silenceMs = Math.max(0, ...this.#bodies.map((body) => body.silenceMs));
    const heard = { guessing: silenceMs > GUESSING_MS, blind: silenceMs > STALL_MS };
    const givenMj = Math.floor(hand.tank.givenJ * 1000) % GIVEN_WRAP_MJ;
    if (!input.lost) session.outbox.write(holdTrack, { point, gripping: input.gripping ?? false, ...heard, givenMj });
    return views;
  }

  /** The force with the hand at `point`, in the world as the last frame left it. Cheap enough for a 1 kHz loop. */
  forceAt(point: Vec3): Vec3 {
    check("point for forceAt", vector, point);
    const hand = this.#hand;
    if (!hand.point) return ZERO;
    const force = this.#springsAt(add(point, hand.steadying));
    return this.session.netcode.alignHands ? hand.tank.limited(force) : force;
  }

  /** Room time has gone back. The hand's trail would ignore every new point until its old times had come again. */
  #rewind(): void {
    this.#hand.trail.samples.length = 0;
    this.#feltMs = Math.min(this.#feltMs, this.session.nowMs);
  }

  #springsAt(point: Vec3): Vec3 {
    let force = ZERO;
    for (const body of this.#bodies) force = add(force, body.forceAt(point));
    return force;
  }

  #sync(): void {
    const { session, shapes } = this;
    const known = this.#bodies;
    const { carried } = session.shared;
    if (carried.size === known.length && known.every(({ id, state }) => carried.get(id) === state)) return;
    this.#bodies = [...carried].map(
      ([id, state]) =>
        known.find((body) => body.state === state) ?? new CarriedBody(session, id, state, shapes[state.kind] ?? {}),
    );
  }
}

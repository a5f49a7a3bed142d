import { type Motion, type Pose, relative, still } from "../../../schema/pose.ts";
import { motionFields, readMotion } from "../../../schema/shared.ts";
import { trackOf } from "../../../schema/track-ids.ts";
import { bodyTrack, type Hand, PASSED_S, watchTrack } from "../../../schema/tracks.ts";
import { limit } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { SeenBody } from "./body.ts";
import { type Episode, newEpisode } from "./episode.ts";
import type { Flight } from "./flight.ts";

/** A motion as the wire will carry it, so that this client starts from the same numbers as the others. */
const rounded = (motion: Motion): Motion => readMotion(motionFields(motion));

/** Everything that this client sends about bodies. Each act takes effect here at once, and goes to the server to be judged. */
export class Acts {
  #count = 0;
  /** The flights that this client last reported it could no longer catch. */
  readonly #passed = new WeakSet<Flight>();
  /** The flights whose rest pose this client has sent. */
  readonly #ended = new WeakSet<Flight>();

  constructor(readonly session: Session) {}

  grab(body: SeenBody, hand: Hand, grip: Pose): void {
    const offset = relative(grip, body.pose);
    const { landed, flight } = body.playback;
    const streamed = this.session.netcode.streamBodies;
    const head = this.#head(body);
    this.session.outbox.act({ type: "grab", ...head, hand, offset, flightS: flight?.shownS ?? -1, landed, streamed });
    body.predict(this.#episode(body, head.act, { mode: "held", hand, streamed }, still(offset)));
  }

  release(body: SeenBody, motion: Motion): void {
    this.#launch("release", body, motion, this.session.netcode.streamBodies);
  }

  /** Takes over a free body that one of this client's own has hit, or that has hit another. */
  push(body: SeenBody, motion: Motion): void {
    this.#launch("push", body, motion, true);
  }

  rest(body: SeenBody, { position, rotation }: Pose): void {
    const motion = rounded(still({ position, rotation }));
    this.session.outbox.act({
      type: "rest",
      ...this.#head(body),
      pose: { position: motion.position, rotation: motion.rotation },
    });
    if (body.flight) this.#ended.add(body.flight);
    else body.predict(newEpisode({ ...body.current, mode: "rest" }, body.current.epoch, motion));
  }

  /** Whether this client owns the body in a computed flight, and has yet to say where that ends. */
  owesRest(body: SeenBody): boolean {
    return body.owned && body.flight !== undefined && !this.#ended.has(body.flight);
  }

  /** Undoes a refused act. `act` is undefined if a sample was refused. */
  refused(body: SeenBody, act: number | undefined): void {
    // A report of rest that crossed a change of owner is made again, or the flight would never end.
    if (body.flight) this.#ended.delete(body.flight);
    if (act !== undefined) body.refused(act);
  }

  /** Tells the others how much of a flight this client has been shown, for as long as its player could catch it. */
  watch({ flight, current, state }: SeenBody): void {
    if (!flight) return;
    const { shownS, clearS } = flight;
    const { outbox } = this.session;
    if (clearS !== PASSED_S) this.#passed.delete(flight);
    else if (this.#passed.has(flight)) return;
    else {
      // The others' views may be waiting for this report, so it does not wait for its turn.
      this.#passed.add(flight);
      outbox.hurry();
    }
    outbox.write(trackOf(watchTrack, state), { tenure: current.epoch, shownS, clearS });
  }

  stream(body: SeenBody, { velocity, ...pose }: Motion): void {
    const sample = {
      tenure: body.current.epoch,
      pose,
      velocity: limit(velocity, body.state.maxSpeedMps),
      landed: body.playback.landed,
    };
    this.session.outbox.write(trackOf(bodyTrack, body.state), sample);
  }

  #launch(type: "release" | "push", body: SeenBody, wanted: Motion, streamed: boolean): void {
    const motion = rounded({ ...wanted, velocity: limit(wanted.velocity, body.state.maxSpeedMps) });
    const head = this.#head(body);
    this.session.outbox.act({ type, ...head, motion, streamed });
    body.predict(this.#episode(body, head.act, { mode: "flight", streamed }, motion));
  }

  #head(body: SeenBody): { body: string; act: number; tenure: number } {
    return { body: body.id, act: ++this.#count, tenure: body.current.epoch };
  }

  #episode(body: SeenBody, act: number, facts: Partial<Episode>, motion: Motion): Episode {
    const { seat, nowMs } = this.session;
    return newEpisode({ ...body.current, act, by: seat, owner: seat, atMs: nowMs, ...facts }, -act, motion);
  }
}

import { type Motion, type Pose, relative, still } from "../../../schema/pose.ts";
import { motionFields, readMotion } from "../../../schema/shared.ts";
import { trackOf } from "../../../schema/track-ids.ts";
import { bodyTrack, type Hand } from "../../../schema/tracks.ts";
import { limit } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { SeenBody } from "./body.ts";
import { type Episode, episode } from "./episode.ts";

const rounded = (motion: Motion): Motion => readMotion(motionFields(motion));

/** What this client does to bodies. Each act takes effect here at once, and goes to the server to be judged. */
export class Acts {
  #count = 0;

  constructor(readonly session: Session) {}

  grab(body: SeenBody, hand: Hand, grip: Pose): void {
    const offset = relative(grip, body.pose);
    const { landed, flight } = body;
    const streamed = this.session.netcode.streamBodies;
    const head = this.#head(body);
    this.session.outbox.act({ type: "grab", ...head, hand, offset, flightS: flight?.shownS ?? -1, landed, streamed });
    body.begin(this.#episode(body, head.act, { mode: "held", hand, streamed }, still(offset)));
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
    if (body.flight) body.flight.reported = true;
    else body.begin(episode({ ...body.current, mode: "rest" }, motion));
  }

  stream(body: SeenBody, { velocity, ...pose }: Motion): void {
    const sample = {
      tenure: body.current.tenure,
      pose,
      velocity: limit(velocity, body.state.maxSpeedMps),
      landed: body.landed,
    };
    this.session.outbox.write(trackOf(bodyTrack, body.state), sample);
  }

  #launch(type: "release" | "push", body: SeenBody, wanted: Motion, streamed: boolean): void {
    const motion = rounded({ ...wanted, velocity: limit(wanted.velocity, body.state.maxSpeedMps) });
    const head = this.#head(body);
    this.session.outbox.act({ type, ...head, motion, streamed });
    body.begin(this.#episode(body, head.act, { mode: "flight", streamed }, motion));
  }

  #head(body: SeenBody): { body: string; act: number; tenure: number } {
    return { body: body.id, act: ++this.#count, tenure: body.current.tenure };
  }

  #episode(body: SeenBody, act: number, facts: Partial<Episode>, motion: Motion): Episode {
    const { seat, nowMs } = this.session;
    return episode({ ...body.current, tenure: -act, act, by: seat, owner: seat, atMs: nowMs, ...facts }, motion);
  }
}

import { holdOf } from "../../../netcode/authority/hold.ts";
import type { Launch, Rest, Strike } from "../../../schema/messages.ts";
import { type Motion, type Pose, relative, still } from "../../../schema/pose.ts";
import { motionFields, readMotion } from "../../../schema/shared.ts";
import { socketPose } from "../../../schema/socket.ts";
import { trackOf } from "../../../schema/track-ids.ts";
import { bodyTrack, type Hand } from "../../../schema/tracks.ts";
import { limit } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { Bat } from "./bats.ts";
import type { SeenBody } from "./body.ts";
import { type Episode, newEpisode } from "./episode.ts";
import type { Flight } from "./flight.ts";
import { Knocks } from "./knocks.ts";
import type { Paths } from "./paths.ts";

/** A motion as the wire will carry it, so that this client starts from the same numbers as the others. */
const rounded = (motion: Motion): Motion => readMotion(motionFields(motion));

/** The part of an act that is particular to its type. */
type How<Act> = Omit<Act, "body" | "act" | "tenure" | "motion" | "leg">;

/** Everything that this client sends about bodies. Each act takes effect here at once, and goes to the server to be judged. */
export class Acts {
  readonly knocks = new Knocks(this);
  #count = 0;
  /** The flights whose rest pose this client has sent. */
  readonly #ended = new WeakSet<Flight>();
  /** The flights that this client was given, and has said that it has no engine for. */
  readonly #declined = new WeakSet<Flight>();

  constructor(
    readonly session: Session,
    readonly paths: Paths,
  ) {}

  grab(body: SeenBody, hand: Hand, grip: Pose): void {
    const offset = relative(grip, body.pose);
    const { landed, flight } = body.playback;
    const streamed = this.#streams(body);
    const head = this.#head(body);
    this.session.outbox.act({ type: "grab", ...head, hand, offset, flightS: flight?.shownS ?? -1, landed, streamed });
    body.predict(this.#episode(body, head.act, { mode: "held", hand, streamed }, still(offset)));
  }

  /** Holds the body where it is with `hand`, which is at `grip`, and with the other hand too if that is at `other`. */
  regrip(body: SeenBody, hand: Hand, grip: Pose, other?: Pose): void {
    const [offset, second] = [relative(grip, body.pose), other && relative(grip, other).position];
    const head = this.#head(body);
    this.session.outbox.act({ type: "regrip", ...head, hand, offset, ...(second && { second }) });
    body.predict(this.#episode(body, head.act, { hand }, holdOf(offset, second)));
  }

  release(body: SeenBody, motion: Motion, untracked = false): void {
    this.#launch(body, motion, { type: "release", streamed: this.#streams(body), ...(untracked && { untracked }) });
  }

  /** Puts a body that has just been let go into a socket. If the server refuses, the flight goes on instead. */
  insert(body: SeenBody, socket: string): void {
    const head = this.#head(body);
    const motion = still(socketPose(this.session.shared.sockets.get(socket)!));
    this.session.outbox.act({ type: "insert", ...head, socket, flightS: 0, landed: false });
    body.predict(this.#episode(body, head.act, { mode: "rest", streamed: false, socket }, motion));
  }

  /** Launches a free body from where `bat` touched it, `agoMs` before the end of this frame. */
  strike(body: SeenBody, motion: Motion, bat: Bat, touch: Pick<Strike, "flightS" | "speedMps" | "agoMs">): void {
    const how = { hand: bat.hand, ...(bat.held && { other: bat.held.id }), ...touch, landed: body.playback.landed };
    const facts = { struck: true, atMs: this.session.nowMs - touch.agoMs };
    this.#launch(body, motion, { type: "strike", ...how, streamed: this.session.netcode.streamBodies }, facts);
    body.playback.skip(touch.agoMs);
  }

  /** Takes over a free body that one of this client's own has hit, or that has hit another. */
  push(body: SeenBody, motion: Motion): void {
    this.#launch(body, motion, { type: "push", streamed: true });
  }

  /** Takes over another player's moving body, which this client's `mover` is about to hit. */
  takeOver(body: SeenBody, motion: Motion, mover: SeenBody): void {
    this.knocks.tell(mover);
    this.#launch(body, motion, { type: "push", streamed: true, other: mover.id, flightS: body.flightSAt(1) });
  }

  /** Reports that a free body which this client owns has run into another. */
  meet(body: SeenBody, other: SeenBody, speedMps: number): void {
    this.session.outbox.act({
      type: "meet",
      ...this.#head(body),
      other: other.id,
      position: body.pose.position,
      speedMps,
    });
  }

  /** `aboard` gives the platform that the body rests on, and its pose in that frame. */
  rest(body: SeenBody, { position, rotation }: Pose, aboard?: Rest["aboard"]): void {
    const motion = rounded(still({ position, rotation }));
    this.session.outbox.act({
      type: "rest",
      ...(this.knocks.takePush(body) ?? this.#head(body)),
      pose: { position: motion.position, rotation: motion.rotation },
      ...(aboard && { aboard }),
    });
    if (body.flight) this.#ended.add(body.flight);
    else {
      const facts = { ...body.current, mode: "rest", platform: aboard?.platform } as const;
      body.predict(newEpisode(facts, body.current.epoch, aboard ? rounded(still(aboard.pose)) : motion));
    }
  }

  /** Publishes the next leg of a flight that this client owns when that is due, and its rest when it has been shown. */
  fly(body: SeenBody): void {
    const { flight } = body;
    if (!flight || !this.owesRest(body)) return;
    if (flight.ended) return this.rest(body, flight.motion);
    if (flight.path.ended || this.#declined.has(flight)) return;
    const leg = body.physics && this.paths.extend(body);
    if (!body.physics) this.#declined.add(flight);
    if (leg || !body.physics) this.session.outbox.act({ type: "extend", ...this.#head(body), ...(leg && { leg }) });
  }

  /** Whether this client owns the body in a published flight, and has yet to say where that ends. */
  owesRest(body: SeenBody): boolean {
    return body.owned && !body.anchored && body.flight !== undefined && !this.#ended.has(body.flight);
  }

  /** Undoes a refused act. `act` is undefined if a sample was refused. */
  refused(body: SeenBody, act: number | undefined): void {
    // A report of rest that crossed a change of owner is made again, or the flight would never end.
    if (body.flight) this.#ended.delete(body.flight);
    if (act !== undefined) body.refused(act);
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

  /** The motion within the body's speed limit, and rounded. */
  launchable(body: SeenBody, wanted: Motion): Motion {
    return rounded({ ...wanted, velocity: limit(wanted.velocity, body.state.maxSpeedMps) });
  }

  #launch(body: SeenBody, wanted: Motion, how: How<Launch> | How<Strike>, facts?: Partial<Episode>): void {
    const { streamed } = how;
    const motion = this.launchable(body, wanted);
    const head = this.#head(body);
    const episode = this.#episode(body, head.act, { mode: "flight", streamed, ...facts }, motion);
    const act = {
      ...how,
      ...head,
      motion,
      ...(!streamed && !body.state.joint && { leg: this.paths.begin(body, episode) }),
    };
    if (act.type === "push") this.knocks.push(body, act, episode);
    else this.session.outbox.act(act);
    body.predict(episode);
  }

  #streams(body: SeenBody): boolean {
    return this.session.netcode.streamBodies && !body.state.joint;
  }

  #head(body: SeenBody): { body: string; act: number; tenure: number } {
    this.knocks.tell(body);
    return { body: body.id, act: ++this.#count, tenure: body.current.epoch };
  }

  #episode(body: SeenBody, act: number, facts: Partial<Episode>, motion: Motion): Episode {
    const { seat, nowMs } = this.session;
    return newEpisode(
      { ...body.current, act, by: seat, owner: seat, atMs: nowMs, struck: false, ...facts },
      -act,
      motion,
    );
  }
}

import { holdOf } from "../../../netcode/authority/hold.ts";
import type { Launch, Meet, Rest, Strike } from "../../../schema/messages.ts";
import { type Motion, type Pose, relative, still } from "../../../schema/pose.ts";
import { motionFields, readMotion } from "../../../schema/shared.ts";
import { socketPose } from "../../../schema/socket.ts";
import { trackOf } from "../../../schema/track-ids.ts";
import { bodyTrack, type Hand } from "../../../schema/tracks.ts";
import { limit } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { Bat } from "./bats.ts";
import type { SeenBody } from "./body.ts";
import type { Passage } from "./collisions.ts";
import { Doubts } from "./doubts.ts";
import { type Episode, newEpisode } from "./episode.ts";
import type { Flight } from "./flight.ts";
import { Knocks } from "./knocks.ts";
import type { Disturber } from "./movers.ts";
import type { Paths } from "./paths.ts";

/** A body whose act was refused eases back for this long, perhaps through the bat. */
const EASING_MS = 500;

/** A motion as the wire will carry it, so that this client starts from the same numbers as the others. */
const rounded = (motion: Motion): Motion => readMotion(motionFields(motion));

/** The part of an act that is particular to its type. */
type How<Act> = Omit<Act, "body" | "act" | "tenure" | "motion" | "leg">;

/** Everything that this client sends about bodies. Each act takes effect here at once, and goes to the server to be judged. */
export class Acts {
  readonly knocks = new Knocks(this);
  readonly doubts = new Doubts();
  #count = 0;
  readonly #refusedMs = new WeakMap<SeenBody, number>();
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
    this.doubts.raise(body, head.act);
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
    this.doubts.raise(body, this.#count);
    body.playback.skip(touch.agoMs);
  }

  /** Takes over a free body that one of this client's own has hit, or that has hit another. */
  push(body: SeenBody, motion: Motion, by?: Disturber): void {
    if (by) this.doubts.pass(by.mover, body, this.#count + 1);
    this.#launch(body, motion, { type: "push", streamed: true, ...(by?.shoves && { other: by.mover.id }) });
    if (by?.shoves && !this.knocks.holdsBack(body)) this.doubts.raise(body, this.#count);
  }

  /**
   * Takes over a body that is about to be in a collision, when `share` of its passage has gone by. The others are told of
   * it from the touch, where they may be holding it already. If it is another player's, `mover` is what will hit it.
   */
  intercept({ body, from, at, spanS }: Passage, share: number, mover?: SeenBody): void {
    const flightS = body.flight ? body.flight.shownS + share * spanS : -1;
    if (mover) {
      this.knocks.tell(mover);
      this.doubts.pass(mover, body, this.#count + 1);
    }
    const how = { type: "push", streamed: true, ...(mover && { other: mover.id, flightS }) } as const;
    this.#launch(body, from, how, {}, at(share));
    // If the other owner is heard first, both pushes are refused.
    if (mover) for (const party of [mover, body]) this.doubts.raise(party, party.current.act);
  }

  /** Reports that a free body which this client owns has run into another. */
  meet(body: SeenBody, other: SeenBody, facts: Pick<Meet, "position" | "speedMps" | "agoMs">): void {
    this.knocks.tell(other);
    this.session.outbox.act({ type: "meet", ...this.#head(body), other: other.id, ...facts });
  }

  /** `aboard` gives the platform that the body rests on, and its pose in that frame. */
  rest(body: SeenBody, { position, rotation }: Pose, aboard?: Rest["aboard"]): void {
    const motion = rounded(still({ position, rotation }));
    this.session.outbox.act({
      type: "rest",
      ...this.doubts.after(body),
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
    for (const undone of [body, ...this.doubts.undo(act ?? 0)]) this.#refusedMs.set(undone, this.session.nowMs);
    if (act !== undefined) body.refused(act);
  }

  /** Whether an act on the body was refused at or after a time. By default, whether it may still be easing back. */
  refusedSince(body: SeenBody, sinceMs = this.session.nowMs - EASING_MS): boolean {
    const atMs = this.#refusedMs.get(body) ?? -Infinity;
    return atMs >= sinceMs && atMs <= this.session.nowMs;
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

  /** The server is told of the motion `told`, if that differs from the one with which this client starts. */
  #launch(
    body: SeenBody,
    wanted: Motion,
    how: How<Launch> | How<Strike>,
    facts?: Partial<Episode>,
    told?: Motion,
  ): void {
    const { streamed } = how;
    const motion = this.launchable(body, wanted);
    const head = this.#head(body);
    const episode = this.#episode(body, head.act, { mode: "flight", streamed, ...facts }, motion);
    const act = {
      ...how,
      ...head,
      motion: told ? this.launchable(body, told) : motion,
      ...(!streamed && !body.state.joint && { leg: this.paths.begin(body, episode) }),
    };
    if (act.type === "push") this.knocks.push(body, act, episode);
    else this.session.outbox.act(act);
    body.predict(episode);
  }

  #streams(body: SeenBody): boolean {
    return this.session.netcode.streamBodies && !body.state.joint;
  }

  #head(body: SeenBody): Pick<Launch, "body" | "act" | "tenure" | "after"> {
    this.knocks.tell(body);
    return { body: body.id, act: ++this.#count, tenure: body.current.epoch, ...this.doubts.after(body) };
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

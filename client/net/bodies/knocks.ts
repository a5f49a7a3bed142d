import { accumulate, drawnErrorM, FREE_SAMPLES, SAMPLE_BYTES, type Waiting } from "../../../netcode/priority.ts";
import type { Launch, Rest } from "../../../schema/messages.ts";
import type { Motion, Pose } from "../../../schema/pose.ts";
import type { Session } from "../session.ts";
import type { SeenBody } from "./body.ts";
import type { Episode } from "./episode.ts";

/** A smaller error is not worth a sample. */
const UNSEEN_M = 0.002;
/** A report of rest, or a first landing, counts as an error of this size. */
const NEWS_M = 0.01;
/** An act takes as many bytes as several samples, and its priority is for each byte. */
const ACT_WEIGHT = 0.5;
/** The server takes a late push only from a player who is moving something, so this many go first and rest last. */
const LAST_TO_REST = 4;

/** As much of `Acts` as is needed here. It is built on this class, so it cannot be imported. */
interface Reports {
  session: Session;
  launchable(body: SeenBody, wanted: Motion): Motion;
  stream(body: SeenBody, motion: Motion): void;
  rest(body: SeenBody, pose: Pose, aboard: Rest["aboard"]): void;
}

interface Knock extends Waiting {
  body: SeenBody;
  key: Episode["key"];
  /** The push that began the episode, until it is sent. */
  push: Launch | undefined;
  /** Where the others draw it, and whether they know that it has landed. */
  told: Pose;
  landed: boolean;
  motion: Motion;
  asleep: boolean;
  aboard?: Rest["aboard"];
}

/**
 * Tells the server of the bodies that this client simulates, as far as its link allows. The simulation never waits:
 * a push that does not fit is sent later, from where the body is by then, or as one act with its rest.
 */
export class Knocks {
  readonly #knocks = new Map<SeenBody, Knock>();
  #unsentPushes = 0;

  constructor(readonly acts: Reports) {}

  /** Sends the push that begins `episode`, now or when its turn comes. */
  push(body: SeenBody, push: Launch, episode: Episode): void {
    const { outbox, nowMs } = this.acts.session;
    const first = this.#knocks.size - this.#unsentPushes < LAST_TO_REST;
    const fits = first || (this.#unsentPushes === 0 && outbox.budget.spareBytes(nowMs) > 0);
    const knock = this.#begin(body, episode);
    // The server checks the push of a flying body against its path, so that one cannot be late.
    if (fits || body.current.mode !== "rest") return outbox.act(push);
    knock.push = push;
    this.#unsentPushes++;
  }

  /** Notes where the simulation has a body in this frame. */
  move(body: SeenBody, motion: Motion, asleep: boolean, aboard: Rest["aboard"]): void {
    const known = this.#knocks.get(body);
    const knock = known?.key === body.current.key ? known : this.#begin(body, body.current);
    knock.motion = motion;
    knock.asleep = asleep;
    knock.aboard = aboard;
    this.acts.session.stayAwake();
  }

  /** Sends the body's push if that is still to do. Any other act on the body must come after it. */
  tell(body: SeenBody): void {
    const knock = this.#knocks.get(body);
    if (!knock?.push || knock.key !== body.current.key) return;
    const { push, motion } = knock;
    Object.assign(knock, { push: undefined, told: motion });
    // The server returns a body that has left the world only once it has an owner.
    const late = motion.position.y > body.state.floorM;
    this.acts.session.outbox.act(
      late ? { ...push, motion: this.acts.launchable(body, motion), agoMs: this.#agoMs(body) } : push,
    );
  }

  /** Whether the body's push is still to be sent. */
  holdsBack(body: SeenBody): boolean {
    return this.#knocks.get(body)?.push !== undefined;
  }

  /** If the body's push is still to be sent: the fields with which a report of rest stands for it too. */
  takePush(body: SeenBody): Pick<Rest, "body" | "act" | "tenure" | "agoMs"> | undefined {
    const knock = this.#knocks.get(body);
    this.#knocks.delete(body);
    if (!knock?.push || knock.key !== body.current.key) return undefined;
    return { body: body.id, act: knock.push.act, tenure: knock.push.tenure, agoMs: this.#agoMs(body) };
  }

  forget(body: SeenBody): void {
    this.#knocks.delete(body);
  }

  /** Spends what the link has to spare, at each turn of samples. */
  readonly send = (): void => {
    const { outbox, nowMs } = this.acts.session;
    this.#prune();
    let moving = this.#knocks.size - this.#unsentPushes;
    let samples = 0;
    outbox.budget.short = false;
    for (const knock of accumulate(this.#knocks.values(), errorOf)) {
      const { body, push, motion, asleep } = knock;
      const free = !push && !asleep && samples < FREE_SAMPLES;
      if (!free && outbox.budget.spareBytes(nowMs) <= samples * SAMPLE_BYTES) {
        outbox.budget.short = true;
        continue;
      }
      if (asleep && (push || this.#unsentPushes === 0 || moving-- > LAST_TO_REST))
        this.acts.rest(body, motion, knock.aboard);
      else if (push) this.tell(body);
      else if (!asleep) {
        this.acts.stream(body, motion);
        Object.assign(knock, { told: motion, landed: body.playback.landed });
        samples++;
      }
      knock.priority = 0;
    }
  };

  #begin(body: SeenBody, { key, motion }: Episode): Knock {
    const knock = { body, key, push: undefined, told: motion, landed: false, motion, asleep: false, priority: 0 };
    this.#knocks.set(body, knock);
    return knock;
  }

  /** Forgets the bodies that have gone on to another episode, and counts the pushes that are left. */
  #prune(): void {
    this.#unsentPushes = 0;
    for (const { body, key, push } of this.#knocks.values()) {
      // Someone else has moved it meanwhile, so the server would refuse the push.
      if (push && push.tenure >= 0 && body.state.tenure > push.tenure) body.refused(push.act);
      if (key !== body.current.key || !body.owned) this.#knocks.delete(body);
      else if (push) this.#unsentPushes++;
    }
  }

  #agoMs(body: SeenBody): number {
    return Math.max(0, Math.ceil(this.acts.session.nowMs - body.current.atMs));
  }
}

function errorOf({ body, push, told, landed, motion, asleep }: Knock): number {
  const errorM = drawnErrorM(told, motion);
  if (push || asleep) return ACT_WEIGHT * (errorM + NEWS_M);
  if (landed !== body.playback.landed) return errorM + NEWS_M;
  return errorM > UNSEEN_M ? errorM : 0;
}

import { Bodies } from "../../client/net/bodies/bodies.ts";
import type { SeenBody } from "../../client/net/bodies/body.ts";
import type { Session } from "../../client/net/session.ts";
import type { BodyView, GameView, HandInput } from "../../client/net/view.ts";
import { LagroomError, quote } from "../../core/error.ts";
import type { Random } from "../../core/random.ts";
import { Senses } from "../../gamekit/bots/bot.ts";
import { WATCH_MS } from "../../gamekit/bots/catch.ts";
import { Figure, type Intent } from "../../gamekit/bots/figure.ts";
import type { Physics } from "../../netcode/physics.ts";
import type { Refusal } from "../../schema/messages.ts";
import { compose, facing, type Pose } from "../../schema/pose.ts";
import { type Hand, HANDS } from "../../schema/tracks.ts";
import { flat, GRAVITY_MPS2, scale, type Vec3 } from "../../schema/vector.ts";
import { Footing } from "./footing.ts";

const APPEAR_MS = 5000;

type Sight = Pick<GameView, "nowMs" | "bodies">;

/** A step yields what the body does in each frame, in the rig, with the words for what it is waiting for, and throws to fail. */
export type Step = Generator<Intent & { awaits: string }, void, void>;

export const metres = ({ x, y, z }: Vec3): string => `(${[x, y, z].map((part) => +part.toFixed(2)).join(", ")})`;

function gravityOf(physics: Physics): number {
  const survey = physics.survey?.();
  const gravityMps2 = survey?.gravityMps2 ?? GRAVITY_MPS2;
  survey?.free();
  return gravityMps2;
}

/** What the steps of a scripted player work with: a figure, its buttons, and the client through which it sees. */
export class Actor {
  readonly bodies: Bodies;
  readonly gravityMps2: number;
  readonly footing: Footing;
  /** It moves in the footing's rig, whereas bodies and the places that a script gives are in the world. */
  readonly figure: Figure;
  /** What each hand presses, until a step changes it. */
  readonly hands: Record<Hand, Omit<HandInput, "pose">> = { left: {}, right: {} };
  /** What the body keeps doing between steps, and wherever a step leaves a part of it out. */
  posture: Intent = {};
  /** The last frame's poses, in the rig, and its bodies. */
  tracked!: Record<"head" | Hand, Pose>;
  shown: BodyView[] = [];
  /** The server's refusals since the step began. */
  refusals: Refusal[] = [];
  readonly #senses = new Senses<Sight>(undefined, WATCH_MS);

  constructor(
    readonly session: Session,
    readonly physics: Physics,
    at: Vec3,
    askedMs: number,
    readonly random: Random,
  ) {
    this.bodies = new Bodies(session, physics);
    this.gravityMps2 = gravityOf(physics);
    this.footing = new Footing(session, at, askedMs);
    this.figure = new Figure({ position: flat(at), rotation: facing(scale(flat(at), -1)) }, random.fork("figure"));
    session.on("refused", (refusal) => this.refusals.push(refusal));
  }

  frame(localMs: number, intent?: Intent): void {
    const { session, hands, figure, footing } = this;
    footing.carry(localMs, figure.stance.position);
    const { head, left, right } = (this.tracked = figure.step({ ...this.posture, ...intent }));
    const input = {
      head: compose(footing.rig, head),
      left: { pose: compose(footing.rig, left), ...hands.left },
      right: { pose: compose(footing.rig, right), ...hands.right },
    };
    session.begin(localMs, input);
    this.shown = this.bodies.update(input);
    session.end();
    this.#senses.see({ nowMs: session.nowMs, bodies: this.shown });
  }

  /** Where the feet are, in the world. */
  get feet(): Vec3 {
    return this.footing.inWorld(this.figure.stance.position);
  }

  /** Where a hand is, in the world. */
  handAt(hand: Hand): Vec3 {
    return this.footing.inWorld(this.figure.handAt(hand));
  }

  /** The frames of one body that a person could have reacted to by now. */
  watched(id: string): Sight[] {
    return this.#senses.recent().map(({ nowMs, bodies }) => ({ nowMs, bodies: bodies.filter((it) => it.id === id) }));
  }

  body(id: string): SeenBody {
    const body = this.bodies.seen(id);
    if (body) return body;
    const ids = this.shown.map((it) => it.id);
    throw new LagroomError(`The room has no such body. It has ${ids.length > 0 ? quote(ids) : "none"}.`);
  }

  /** Waits for a body that the room may only just have added. */
  *shownBody(id: string): Step {
    const endMs = this.session.nowMs + APPEAR_MS;
    while (!this.shown.some((body) => body.id === id) && this.session.nowMs < endMs)
      yield { awaits: "it had not been shown such a body" };
  }

  heldIn(hand: Hand): BodyView | undefined {
    return this.shown.find((body) => body.holder === this.session.seat && (body.hand === hand || body.bothHands));
  }

  /** The hand that holds something, or the right if both or neither do. */
  get fullHand(): Hand {
    return this.heldIn("left") && !this.heldIn("right") ? "left" : "right";
  }

  /** Where a body is, as a clause. */
  whereIs(id: string): string {
    const { current, pose } = this.body(id);
    if (current.mode === "held") return `seat ${current.by} holds it`;
    return `it ${current.mode === "rest" ? "lies" : "flies"} at ${metres(pose.position)}`;
  }

  refusalOf(id: string): Refusal | undefined {
    return this.refusals.find(({ body, act }) => body === id && act !== undefined);
  }

  /** Waits until the server has judged this player's last act on a body, and throws if it was refused. */
  *verdict(id: string, intent?: () => Intent): Step {
    for (;;) {
      const refusal = this.refusalOf(id);
      if (refusal) throw new LagroomError(`The server refused (${refusal.reason}): ${refusal.message}`);
      // The room may remove a body as soon as it is taken or struck.
      if ((this.bodies.seen(id)?.current.epoch ?? 0) >= 0) return;
      yield { ...intent?.(), awaits: "the server had not answered" };
    }
  }

  /** Lets go of the buttons that a step was pressing, and keeps hold of what is in the hands. */
  endStep(): void {
    for (const hand of HANDS) this.hands[hand] = { grip: this.hands[hand].grip && this.heldIn(hand) !== undefined };
  }
}

import { Bodies } from "../../client/net/bodies/bodies.ts";
import type { SeenBody } from "../../client/net/bodies/body.ts";
import type { Session } from "../../client/net/session.ts";
import type { BodyView, GameView, HandInput, Input } from "../../client/net/view.ts";
import { LagroomError, quote } from "../../core/error.ts";
import type { Random } from "../../core/random.ts";
import { Senses } from "../../gamekit/bots/bot.ts";
import { WATCH_MS } from "../../gamekit/bots/catch.ts";
import { Figure, type Intent } from "../../gamekit/bots/figure.ts";
import type { Physics } from "../../netcode/physics.ts";
import type { Refusal } from "../../schema/messages.ts";
import { facing } from "../../schema/pose.ts";
import { type Hand, HANDS } from "../../schema/tracks.ts";
import { flat, scale, type Vec3 } from "../../schema/vector.ts";

const APPEAR_MS = 5000;

type Sight = Pick<GameView, "nowMs" | "bodies">;

/** A step yields what the body does in each frame, with the words for what it is waiting for, and throws to fail. */
export type Step = Generator<Intent & { awaits: string }, void, void>;

export const metres = ({ x, y, z }: Vec3): string => `(${[x, y, z].map((part) => +part.toFixed(2)).join(", ")})`;

/** What the steps of a scripted player work with: a figure, its buttons, and the client through which it sees. */
export class Actor {
  readonly bodies: Bodies;
  readonly figure: Figure;
  /** What each hand presses, until a step changes it. */
  readonly hands: Record<Hand, Omit<HandInput, "pose">> = { left: {}, right: {} };
  /** What the body keeps doing between steps, and wherever a step leaves a part of it out. */
  posture: Intent = {};
  /** The last frame's input and bodies. */
  input!: Input;
  shown: BodyView[] = [];
  /** The server's refusals since the step began. */
  refusals: Refusal[] = [];
  readonly #senses = new Senses<Sight>(undefined, WATCH_MS);

  constructor(
    readonly session: Session,
    readonly physics: Physics,
    at: Vec3,
    readonly random: Random,
  ) {
    this.bodies = new Bodies(session, physics);
    this.figure = new Figure({ position: flat(at), rotation: facing(scale(flat(at), -1)) }, random.fork("figure"));
    session.on("refused", (refusal) => this.refusals.push(refusal));
  }

  frame(localMs: number, intent?: Intent): void {
    const { session, hands } = this;
    const { head, left, right } = this.figure.step({ ...this.posture, ...intent });
    this.input = { head, left: { pose: left, ...hands.left }, right: { pose: right, ...hands.right } };
    session.begin(localMs, this.input);
    this.shown = this.bodies.update(this.input);
    session.end();
    this.#senses.see({ nowMs: session.nowMs, bodies: this.shown });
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

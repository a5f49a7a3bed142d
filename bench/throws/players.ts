// Bots that throw, catch and stand about. They go by what they are shown, and know neither the netcode nor the link.
import type { GameView, Input } from "../../client/net/index.ts";
import type { Random } from "../../core/random.ts";
import { type Bot, FRAME_S, Senses } from "../../gamekit/bots/bot.ts";
import { Catch, WATCH_MS } from "../../gamekit/bots/catch.ts";
import { Figure } from "../../gamekit/bots/figure.ts";
import { Throw } from "../../gamekit/bots/throw.ts";
import { facing, type Pose } from "../../schema/pose.ts";
import { addScaled, flat, flatDistance, normalize, scale, sub, type Vec3 } from "../../schema/vector.ts";

export const standing = (position: Vec3, towards: Vec3): Pose => ({
  position,
  rotation: facing(flat(sub(towards, position))),
});

/** Picks the ball up when `grip` is set, and throws it when `go` is. */
export class Thrower implements Bot {
  grip = false;
  go = false;
  thrown = false;
  readonly figure: Figure;
  readonly #throw: Throw;

  constructor(
    start: Pose,
    readonly target: Vec3,
    random: Random,
    flightS?: number,
  ) {
    this.figure = new Figure(start, random.fork("figure"));
    this.#throw = new Throw(random.fork("throw"), flightS);
  }

  act({ nowMs }: GameView): Input {
    const { figure } = this;
    if (!this.go || this.thrown) return figure.input({ grip: this.grip && !this.thrown });
    const before = figure.handAt("right");
    const input = figure.input(this.#throw.step(figure, this.target, nowMs));
    this.thrown = !input.right.grip;
    // The launch is given outright, so the true flight is known without asking the netcode.
    if (this.thrown) input.right.velocity = scale(sub(figure.handAt("right"), before), 1 / FRAME_S);
    return input;
  }
}

/** Watches the ball with its hands at rest. With `walkTo`, it walks there and back. */
export class Idler implements Bot {
  readonly #figure: Figure;
  readonly #senses = new Senses();
  readonly #ends: Vec3[];

  constructor(start: Pose, random: Random, walkTo = start.position) {
    this.#figure = new Figure(start, random.fork("figure"));
    this.#ends = [walkTo, start.position];
  }

  act(view: GameView): Input {
    if (flatDistance(this.#figure.stance.position, this.#ends[0]!) < 0.2) this.#ends.reverse();
    return this.#figure.input({ walkTo: this.#ends[0], lookAt: this.#senses.see(view).bodies[0]?.pose.position });
  }
}

export interface Gait {
  feetMps?: number;
  /** It sets off for here as soon as it sees the ball held. */
  walkTo?: Vec3;
  /** It runs flat out until the ball's course is within reach, instead of slowing as it nears. */
  sprints?: boolean;
}

/** Goes for the first flight that it sees after the ball has been held, and keeps what it catches. */
export class Catcher implements Bot {
  readonly #figure: Figure;
  readonly #senses = new Senses(undefined, WATCH_MS);
  readonly #catch: Catch;
  #expecting = false;

  constructor(
    start: Pose,
    random: Random,
    readonly gait: Gait = {},
  ) {
    this.#figure = new Figure(start, random.fork("figure"), gait.feetMps);
    this.#catch = new Catch(random.fork("catch"));
  }

  act(view: GameView): Input {
    const figure = this.#figure;
    const ball = this.#senses.see(view).bodies[0];
    if (view.bodies[0]?.holder === view.seat) return figure.input({ grip: true });
    this.#expecting ||= ball?.mode === "held";
    const trying = this.#expecting && ball?.mode === "flight" && !this.#catch.over(view.nowMs);
    const action = trying ? this.#catch.step(figure, this.#senses.recent(), view.nowMs, Infinity) : undefined;
    const feet = figure.stance.position;
    if (this.gait.sprints && action?.walkTo && flatDistance(feet, action.walkTo) > 0.3)
      action.walkTo = addScaled(feet, normalize(flat(sub(action.walkTo, feet))), 10);
    const walkTo = this.#expecting ? this.gait.walkTo : undefined;
    return figure.input(action ?? { walkTo, lookAt: ball?.pose.position });
  }
}

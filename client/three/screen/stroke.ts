import { strokeFor } from "../../../netcode/strike/stroke.ts";
import { type Pose, rotate, still } from "../../../schema/pose.ts";
import {
  addScaled,
  distance,
  dot,
  flat,
  flatDistance,
  normalize,
  sub,
  type Vec3,
  ZERO,
} from "../../../schema/vector.ts";
import { bodiesIn } from "../../net/bodies/tangible.ts";
import type { BodyView } from "../../net/view.ts";
import { ballistic, lobVelocity, velocityAfter } from "../ballistics.ts";
import { isJointed } from "../level.ts";
import { inSight } from "../pick.ts";
import type { Moment } from "./arm.ts";

/** The bat moves for this long before it meets the ball, and then follows through. */
const WIND_UP_S = 0.06;
const FOLLOW_S = 0.05;
/** A ball is hit when it comes this near, or within the second figure if it will come no nearer. */
const REACH_M = [0.85, 1.4] as const;
/** While a body flies this near, a swing waits for it and leaves the resting ones alone. */
const AWAITED_M = 8;

/** One swing of a bat, along a straight line and at the speed that sends a ball to a chosen point. */
export class Stroke {
  #timeS: number | undefined;

  private constructor(
    /** The bat's pose as it meets the ball. */
    readonly contact: Pose,
    readonly velocity: Vec3,
  ) {}

  /** The stroke to start in this frame, if a ball is where it can be hit. `steady` ones have not just bounced. */
  static plan(moment: Moment, bat: BodyView, aim: Vec3, steady: (id: string) => boolean): Stroke | undefined {
    const { level, arm, view, options, stepS } = moment;
    const solids = bodiesIn.get(level.session)?.physics?.solids;
    const { survey } = level;
    const { stance, head } = arm.walker;
    const gapM = ({ pose }: BodyView): number => flatDistance(pose.position, stance.position);
    const balls = view.bodies
      .filter((body) => body.holder === 0 && !body.locked && !body.socket && !isJointed(body))
      .filter(({ kind }) => !options.bats?.includes(kind))
      .sort((a, b) => gapM(a) - gapM(b));
    const ball = balls.find((body) => body.mode === "flight" && gapM(body) < AWAITED_M) ?? balls[0];
    // A kind without a shape has no nearest point, and cannot strike or be struck.
    if (!ball || !solids || !survey?.nearest(ZERO, ball) || !survey.nearest(ZERO, bat) || !steady(ball.id)) return;
    const { position } = ball.pose;
    const gravityMps2 = ball.mode === "flight" ? level.gravityMps2 : 0;
    const drag = survey.dragOf(ball.kind);
    const seen = velocityAfter(moment.velocityOf(ball.id), stepS / 2, gravityMps2, drag);
    const coming = dot(flat(seen), normalize(sub(stance.position, position))) > 0.5;
    const aheadS = stepS + WIND_UP_S;
    const at = ballistic(position, seen, aheadS, gravityMps2, drag);
    if (!arm.reaches(at, REACH_M[coming ? 0 : 1]) || !inSight(level, head.position, position)) return;
    const [ballSolid, batSolid] = [solids.of(ball.kind), solids.of(bat.kind)];
    const radiusM = ballSolid.radiusM / Math.sqrt(3);
    // A ball that is about to bounce is hit after it has.
    if (gravityMps2 > 0 && level.cast(position, normalize(sub(at, position)), distance(at, position) + radiusM)) return;

    const motion = { ...still(ball.pose), position: at, velocity: velocityAfter(seen, aheadS, gravityMps2, drag) };
    const wanted = lobVelocity(at, aim, level.gravityMps2, drag);
    const { rotation, centre, velocity } = strokeFor(solids, batSolid, bat.pose.rotation, ballSolid, motion, wanted);
    return new Stroke({ position: sub(centre, rotate(rotation, batSolid.centre)), rotation }, velocity);
  }

  /** In its first frame the bat jumps to the start, and so hits nothing on the way there. */
  get starting(): boolean {
    return this.#timeS === -WIND_UP_S;
  }

  /** The bat's pose in this frame, or undefined once the stroke is over. */
  step(stepS: number): Pose | undefined {
    if ((this.#timeS ?? 0) > FOLLOW_S) return undefined;
    this.#timeS = this.#timeS === undefined ? -WIND_UP_S : this.#timeS + stepS;
    return { ...this.contact, position: addScaled(this.contact.position, this.velocity, this.#timeS) };
  }
}

import { compose, facing, forward, fromTurn, multiply, ORIGIN, type Pose, relative } from "../../../schema/pose.ts";
import {
  addScaled,
  clamp,
  dot,
  flat,
  flatDistance,
  normalize,
  sub,
  UP,
  vec,
  type Vec3,
  ZERO,
} from "../../../schema/vector.ts";
import { easing } from "../kit/motion.ts";
import type { BodyView, HandInput } from "../../net/view.ts";
import { lobVelocity } from "../ballistics.ts";
import { lined } from "../pick.ts";
import type { Guide, Sight } from "../player.ts";
import { ARM_M, BLOCKED_HINT, type Moment, TRYING_S } from "./arm.ts";
import { type Place, placeFor } from "./put.ts";
import { Stroke } from "./stroke.ts";

/** The press that caught something does not use it, unless it goes on for longer than this. */
const CAUGHT_S = 0.4;
const CHEST_BELOW_EYES_M = 0.32;
/** A throw goes to what is pointed at within the first figure, and otherwise as far as the second. */
const THROW_M = [7, 4] as const;
const SNAP_TO_PLAYER = Math.cos(0.4);
const SNAP_TO_FOCUS = Math.cos(0.22);
const SNAP_TO_AIM = Math.cos(0.15);
/** A thumb on the throwing pad points at nothing, so its throw goes to what the player most nearly faces. */
const SNAP_UNPOINTED = Math.cos(0.5);
/** A turn of the wrist as it lets go, which sets the body spinning. */
const FLICK_RPS = 4;
/** The hand takes this long to set something down. */
const PUTTING_S = 0.4;
/** After a stroke the bat leaves the ball alone for this long. */
const RECOVERY_S = 0.4;

/** The point from `foot` up to `heightM` above it that a line of sight passes nearest. */
function nearestUp(foot: Vec3, heightM: number, { origin, direction }: Sight): Vec3 {
  const riseM = (direction.y * flatDistance(foot, origin)) / Math.hypot(direction.x, direction.z);
  return { ...foot, y: clamp(origin.y + riseM, foot.y, foot.y + heightM) };
}

/** A hand that holds a loose body: it carries, uses, swings, puts down or throws it. */
export class Hold {
  /** The hand has jumped in this frame. */
  jumped = false;
  #heldS = 0;
  #aim: Vec3 | undefined;
  /** The press that is going on began while the body was held, and may turn out to be a click. */
  #clicking = false;
  #putting: { place: Place; reachedS: number; stuckS: number } | undefined;
  /** Where the pointer last was. A finger is gone by the frame that hears of its lifting. */
  #pointer: Sight | undefined;
  #swingingS = 0;
  #recoveringS = 0;
  #stroke: Stroke | undefined;

  /** `steady` says whether a body has kept its course over the last frames. */
  constructor(readonly steady: (id: string) => boolean) {}

  step(moment: Moment, held: BodyView): HandInput {
    const { screen, level, arm, arc, view, options, stepS } = moment;
    const { focus, use, useOn } = options;
    const bat = options.bats?.includes(held.kind) === true;
    const { head } = arm.walker;
    const ahead = focus ? normalize(sub(focus, head.position)) : forward(head.rotation);
    const lasting = options.guide || this.#clicking || this.#aim;
    const pointer = (this.#pointer = moment.sight ?? (lasting ? this.#pointer : undefined));
    const sight = pointer ?? { origin: head.position, direction: ahead };
    // The hand's pose that gives the body a pose.
    const grip = relative(held.pose, arm.pose);
    const handFor = (pose: Pose): Pose => compose(pose, grip);
    this.#heldS += stepS;
    this.jumped = false;

    if (options.guide) return this.#guided(moment, options.guide, sight, handFor);

    const aimed = this.#aim;
    const aiming = screen.tapped("second") || (aimed !== undefined && screen.held("second"));
    const places = !use && !bat && !aiming;
    const place = places && pointer ? placeFor(moment, held, sight) : undefined;
    const clicked = this.#clicked(moment);
    if (aiming || arm.walker.steered) this.#putting = undefined;
    else if (clicked && place) this.#putting = { place, reachedS: 0, stuckS: 0 };
    if (this.#putting) return this.#put(moment, handFor);

    const trigger = use !== undefined && screen.held("use") && this.#heldS > CAUGHT_S;
    const focused = focus && lined(sight, nearestUp(focus, useOn?.heightM ?? 0, sight)) > SNAP_TO_FOCUS && focus;
    const approaching = trigger && focused && useOn && flatDistance(focused, head.position) > useOn.withinM;
    moment.walk({ focus, goal: approaching ? focused : undefined, dragLooks: places && !focus });
    const letGo = screen.touch ? "Touch the scene to aim  ·  Let go to throw" : "Let go to throw";
    moment.say(aiming ? letGo : this.#hint(moment, bat, place, Boolean(focused)));

    const hit = level.cast(sight.origin, sight.direction, THROW_M[0]);
    const spot = hit?.point ?? addScaled(sight.origin, sight.direction, THROW_M[1]);
    const swung = bat && !aiming ? this.#swing(moment, held, spot) : undefined;
    if (swung) return { pose: arm.move(handFor(swung), 1), grip: true };

    this.#aim = aiming ? (this.#snap(moment, sight) ?? spot) : undefined;
    const target = this.#aim ?? aimed ?? (focused || spot);
    // A bat is held out while it waits for a ball, and anything else is drawn back for a throw.
    const { position } = arm.ready(aiming ? 0.48 : this.#swingingS > 0 ? 0.8 : 0.6);
    const pointing = use || aiming || aimed;
    const rotation = pointing ? facing(sub(target, position)) : arm.walker.stance.rotation;
    const pose = arm.move({ position, rotation }, easing(14, stepS));
    const drag = level.survey?.dragOf(held.kind);
    if (this.#aim) {
      arc.lob(pose.position, this.#aim, view.nowMs, level.gravityMps2, drag);
      arc.mark({ ...this.#aim, y: level.groundUnder(addScaled(this.#aim, UP, 0.05)) ?? this.#aim.y }, 0.3);
    } else if (place) arc.mark(place.point, place.socket ? 0.12 : 0.06);
    else if (bat && hit) arc.mark(hit.point, 0.08);
    if (screen.tapped("drop")) return { pose, velocity: ZERO };
    // A window that loses the focus lets go of its keys, and that is no throw.
    if (aiming || !aimed || !screen.focused) return { pose, grip: true, trigger };
    const flicked = { ...pose, rotation: multiply(pose.rotation, fromTurn(vec(-FLICK_RPS * stepS, 0, 0))) };
    const from = compose(flicked, relative(grip, ORIGIN)).position;
    return { pose: flicked, velocity: lobVelocity(from, aimed, level.gravityMps2, drag) };
  }

  #guided(moment: Moment, guide: Guide, sight: Sight, handFor: (pose: Pose) => Pose): HandInput {
    const { screen, arm, stepS } = moment;
    const { position, rotation } = guide.stand;
    const awayM = flatDistance(position, arm.walker.stance.position);
    moment.walk({ goal: position, heading: forward(rotation) });
    moment.say(guide.hint);
    if (screen.tapped("drop") || (arm.walker.steered && this.#heldS > CAUGHT_S))
      return { pose: arm.pose, velocity: ZERO };
    if (awayM > ARM_M / 2 && !arm.walker.stuck)
      return { pose: arm.move(arm.ready(0.6), easing(14, stepS)), grip: true };
    return { pose: arm.move(handFor(guide.hand(sight, screen.held("use"), stepS)), 1), grip: true };
  }

  /** Whether a press has just ended that was no drag. */
  #clicked({ screen }: Moment): boolean {
    this.#clicking = (this.#clicking || screen.tapped("use")) && !screen.dragging && !screen.held("second");
    const ended = this.#clicking && !screen.down("use");
    if (ended) this.#clicking = false;
    return ended;
  }

  /** The scene's aim, or else the other player, that the pointer is nearest to. */
  #snap({ view, options }: Moment, sight: Sight): Vec3 | undefined {
    const best = (points: readonly Vec3[], least: number): Vec3 | undefined =>
      points.filter((point) => lined(sight, point) > least).sort((a, b) => lined(sight, b) - lined(sight, a))[0];
    const others = view.avatars.filter(({ seat }) => seat !== view.seat);
    const chests = others.map(({ head }) => addScaled(head.position, UP, -CHEST_BELOW_EYES_M));
    const { aims = [] } = options;
    if (!this.#pointer) {
      // The view says little of height, so a high hoop counts as much as a low target does.
      const ahead = normalize(flat(sight.direction));
      const bearing = (point: Vec3): number => dot(ahead, normalize(flat(sub(point, sight.origin))));
      const [faced] = [...aims, ...chests].sort((a, b) => bearing(b) - bearing(a));
      return faced && bearing(faced) > SNAP_UNPOINTED ? faced : undefined;
    }
    return best(aims, SNAP_TO_AIM) ?? best(chests, SNAP_TO_PLAYER);
  }

  #put(moment: Moment, handFor: (pose: Pose) => Pose): HandInput {
    const { arm, arc, stepS } = moment;
    const putting = this.#putting!;
    const { place } = putting;
    const near = putting.reachedS > 0 || arm.reaches(place.pose.position);
    const goal = near ? undefined : place.point;
    moment.walk({ goal, focus: goal });
    moment.say(!near && putting.stuckS > 0 ? BLOCKED_HINT : "");
    arc.mark(place.point, 0.12);
    putting.stuckS = arm.walker.stuck ? putting.stuckS + stepS : 0;
    if (putting.stuckS > TRYING_S) this.#putting = undefined;
    if (!near) return { pose: arm.move(arm.ready(0.6), easing(14, stepS)), grip: true };
    // The last frames are spent in place, so that the body is let go without any spin.
    const share = Math.min(1, stepS / Math.max(1e-3, PUTTING_S - 0.1 - putting.reachedS));
    putting.reachedS += stepS;
    return { pose: arm.move(handFor(place.pose), share), grip: putting.reachedS < PUTTING_S, velocity: ZERO };
  }

  /** The bat's pose, during a stroke. */
  #swing(moment: Moment, bat: BodyView, aim: Vec3): Pose | undefined {
    const { screen, stepS, early } = moment;
    const pressed = screen.tapped("use") || (screen.held("use") && this.#heldS > CAUGHT_S);
    this.#swingingS = pressed && !early ? TRYING_S : this.#swingingS - stepS;
    this.#recoveringS -= stepS;
    if (this.#swingingS > 0 && this.#recoveringS <= 0) this.#stroke ??= Stroke.plan(moment, bat, aim, this.steady);
    const pose = this.#stroke?.step(stepS);
    this.jumped = this.#stroke?.starting === true;
    if (this.#stroke && !pose) [this.#stroke, this.#swingingS, this.#recoveringS] = [undefined, 0, RECOVERY_S];
    return pose;
  }

  #hint({ screen, options: { use, useOn } }: Moment, bat: boolean, place: Place | undefined, on: boolean): string {
    const [press, click] = screen.touch ? ["the scene", "Tap"] : ["click", "Click"];
    const throwing = screen.touch ? "Hold Throw to aim" : "Hold Space to aim a throw";
    if (bat) return `${click} where the ball should go, as it comes${screen.touch ? "" : "  ·  G to drop the bat"}`;
    if (!use) return `${click} ${place?.socket ? "to put it in" : "a place to put it down"}  ·  ${throwing}`;
    if (useOn && !on) return `${screen.touch ? "Hold a finger on" : "Point at"} ${useOn.name} to ${use}`;
    return `Hold ${press} to ${use}  ·  ${throwing}`;
  }
}

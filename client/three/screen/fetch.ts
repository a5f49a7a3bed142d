import { compose, facing, IDENTITY, relative } from "../../../schema/pose.ts";
import { addScaled, flat, flatDistance, limit, sub, type Vec3 } from "../../../schema/vector.ts";
import { easing } from "../kit/motion.ts";
import type { BodyView, HandInput } from "../../net/view.ts";
import { isJointed } from "../level.ts";
import { pick } from "../pick.ts";
import { WAIT_HINT } from "../player.ts";
import { ARM_M, BLOCKED_HINT, type Moment, TRYING_S } from "./arm.ts";

/** A hand whose grab is refused takes nothing more until it has opened, so it closes only for this long. */
const CLOSED_S = 0.045;
/** A door is taken from further off than a thing is, so that it stays in view and has room to swing. */
const HANDLE_M = 1.3;
/** A netcode that draws each update as it comes makes steps that would send the hand too far ahead. */
const LEAD_MPS = 8;
const POINTING = { mouse: { mostM: 30, coneRad: 0.04 }, finger: { mostM: 30, coneRad: 0.08 } };
/** A body that is lower than this has been missed, and is fetched and not waited for. */
const CATCHABLE_M = 0.35;

/** An empty hand: it walks to what is clicked and takes it, or catches what comes. */
export class Fetch {
  /** The id of the body that a click would take. */
  target: string | undefined;
  /** The body that was clicked, and where in its own frame. */
  #errand: { id: string; at: Vec3 } | undefined;
  #tryingS = 0;
  #closedS = 0;

  step(moment: Moment): HandInput {
    const { screen, level, arm, view, options, stepS, sight, early } = moment;
    const { walker } = arm;
    const feet = walker.stance.position;
    const gapM = ({ pose }: BodyView): number => flatDistance(pose.position, feet);
    const isFree = (body: BodyView): boolean =>
      body.holder === 0 && !body.locked && (!options.verb || options.verb(body) !== undefined);
    const flies = (body: BodyView): boolean =>
      body.mode === "flight" && !isJointed(body) && body.pose.position.y - feet.y > CATCHABLE_M;

    const pointed =
      sight && pick(level, sight, view.bodies, { ...POINTING[screen.touch ? "finger" : "mouse"], wanted: isFree });
    if (screen.tapped("use")) {
      const at = pointed && relative(pointed.body.pose, { position: pointed.point, rotation: IDENTITY }).position;
      this.#errand = at && !early ? { id: pointed.body.id, at } : undefined;
    }
    const pressed = screen.held("use") || screen.held("second");
    this.#tryingS = pressed || (this.#errand && !walker.stuck) ? TRYING_S : this.#tryingS - stepS;
    const clicked = this.#errand && view.bodies.find((body) => body.id === this.#errand?.id && isFree(body));
    if (!clicked || this.#tryingS <= 0 || (walker.steered && !pressed)) this.#errand = undefined;

    // A press on nothing is for what flies, or for the only body that there is.
    let obvious: BodyView | undefined;
    for (const one of view.bodies) {
      const meant = view.bodies.length === 1 ? !isJointed(one) : flies(one);
      if (meant && isFree(one) && (!obvious || gapM(one) < gapM(obvious))) obvious = one;
    }
    const body = this.#errand ? clicked : obvious;
    const dragLooks = !this.#errand && !options.focus;
    if (dragLooks && screen.dragging && !(body && flies(body))) this.#tryingS = 0;
    const trying = this.#tryingS > 0 && !early;
    const flying = body !== undefined && flies(body);
    const jointed = body !== undefined && isJointed(body);
    const handle = body && this.#handleOf(body, moment);
    const near = handle !== undefined && arm.reaches(handle, jointed ? HANDLE_M : ARM_M);
    const goal = trying && !near && !flying ? handle : undefined;
    const focus = flying && gapM(body) < 1.5 ? undefined : (options.focus ?? goal);
    moment.walk({ focus, goal, dragLooks });

    this.target = (this.#errand ? clicked : pointed?.body)?.id;
    const blocked = walker.stuck && this.#errand && this.#tryingS < TRYING_S;
    if (early || blocked) moment.say(early ? WAIT_HINT : BLOCKED_HINT);
    else moment.say(this.#hint(moment, pointed?.body, obvious && !flies(obvious), near));
    const ready = arm.ready(trying ? 0.62 : 0.5);
    const taking = trying && near && this.#closedS < CLOSED_S;
    this.#closedS = taking ? this.#closedS + stepS : 0;
    if (!trying || !body || !handle || gapM(body) > 2.5 * ARM_M) return { pose: arm.move(ready, easing(10, stepS)) };
    // The body moves once more before the grip is tested.
    const next = addScaled(handle, limit(moment.velocityOf(body.id), LEAD_MPS), stepS);
    const position = near ? next : addScaled(ready.position, limit(sub(next, ready.position), 0.35), 1);
    // A hand that is turned as the body is holds it upright and facing forwards, however it lay.
    const rotation = near && !jointed ? body.pose.rotation : facing(flat(sub(position, feet)));
    return { pose: arm.move({ position, rotation }, near ? 1 : easing(16, stepS)), grip: taking, target: body.id };
  }

  /** A jointed body is taken where it was clicked. */
  #handleOf(body: BodyView, { level }: Moment): Vec3 {
    const { pose } = body;
    if (isJointed(body) && this.#errand)
      return compose(pose, { position: this.#errand.at, rotation: IDENTITY }).position;
    return level.handleOf(body);
  }

  #hint(
    { screen, view, options }: Moment,
    pointed: BodyView | undefined,
    lying: boolean | undefined,
    near: boolean,
  ): string {
    const [hold, click] = screen.touch ? ["Hold the scene", "Tap"] : ["Hold click", "Click"];
    if (view.bodies.length === 0) return screen.touch ? "" : "W A S D to walk  ·  Drag to look round";
    if (pointed && options.verb) return `${click} to ${options.verb(pointed)}`;
    if (pointed && isJointed(pointed)) return `Drag to move it  ·  ${click} to open or shut it`;
    if (view.bodies.length === 1) return `${hold} to ${lying ? (near ? "pick it up" : "fetch it") : "catch"}`;
    if (pointed) return `${click} to pick it up`;
    // A phone has room for one line.
    if (screen.touch && lying === false) return `${hold} to catch`;
    if (screen.touch) return "Tap something to pick it up  ·  Drag to look round";
    return `${click} something to pick it up  ·  ${hold} to catch  ·  Drag to look round`;
  }
}

// What a room tells `AuthorityPlugin`, and what it reads of a body.
import type { GrabPolicy } from "../../netcode/authority/body.ts";
import type { JointReading } from "../../netcode/joint/joint.ts";
import type { Quat } from "../../schema/pose.ts";
import { BodyState } from "../../schema/shared.ts";
import type { Vec3 } from "../../schema/vector.ts";
import type { LaunchOptions } from "./commands.ts";
import type { HingeOptions, SliderOptions } from "./joints.ts";
import type { BodyEvent, HitEvent } from "./events.ts";

export interface AuthorityOptions {
  /** Asked before each grab; `atMs` is the room time at which it was made. Default: anyone may. */
  canGrab?(request: BodyEvent & { atMs: number }): boolean;
  /**
   * Asked before each strike, and before a held body shoves a resting one, with `other` as in `hit`. Default: whoever
   * may grab the body may strike it, and anyone may shove it.
   */
  canStrike?(request: BodyEvent & Pick<HitEvent, "other"> & { atMs: number }): boolean;
}

export interface Placement {
  position: Vec3;
  /** Default: unrotated. */
  rotation?: Quat;
}

export interface BodyOptions extends Placement, Partial<LaunchOptions> {
  /** It falls from `position`, as it also does if it has a `velocity`. Default: it stays there, even in mid-air. */
  falls?: boolean;
  /** Tells clients which shape and look to use. Default: the body's id. */
  kind?: string;
  /** Default `earliest`. */
  policy?: GrabPolicy;
  /** How near its shape a hand must be. Default 0.25. */
  reachM?: number;
  /** How near its shape a hand must be that names it as its `target`. Default: `reachM`. */
  rangeM?: number;
  /** How far its shape reaches from its origin, which the server must be told in order to check a grab. Default 1.25. */
  radiusM?: number;
  /** Its holder's other hand joins the first and steers it, instead of taking it over. Default false. */
  twoHands?: boolean;
  /** Default 20. */
  maxSpeedMps?: number;
  /** Others may take it, whatever the policy, from an owner silent for this long plus their round trip. Default 800. */
  silenceMs?: number;
  /** It settles into the middle of the hand, instead of staying as it was grabbed. Default false. */
  snap?: boolean;
  /** It turns about a fixed axis, as a door, a lever or a wheel does: see docs/authority.md#doors-levers-and-drawers. */
  hinge?: HingeOptions;
  /** It moves along a fixed line, as a drawer does. */
  slider?: SliderOptions;
  /** An empty hand strikes it, as a held body does. Default false. */
  bareHands?: boolean;
}

export interface BodyReading extends JointReading {
  position: Vec3;
  rotation: Quat;
  velocity: Vec3;
  mode: BodyState["mode"];
  /** The seat that holds it, or 0. */
  holder: number;
  /** The socket that it is in. */
  socket?: string;
}

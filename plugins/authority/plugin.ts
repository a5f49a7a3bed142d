import { reserveState } from "../../core/colyseus/buffers.ts";
import { Events } from "../../core/events.ts";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { callback, parse } from "../../core/parse.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import type { Arbiter } from "../../netcode/authority/arbiter.ts";
import type { Body, GrabPolicy } from "../../netcode/authority/body.ts";
import { type Lock, writeLock } from "../../schema/lock.ts";
import { isHeldBy } from "../../netcode/authority/hold.ts";
import { whereabouts } from "../../netcode/authority/whereabouts.ts";
import { Joint } from "../../netcode/joint/joint.ts";
import { BodyState } from "../../schema/shared.ts";
import type { Hand } from "../../schema/tracks.ts";
import { type Bounds, ZERO } from "../../schema/vector.ts";
import { goalState } from "../../schema/zone.ts";
import { authoritySchema, bodySchema, checkInside, idSchema, noSuch, placementSchema } from "./acts.ts";
import { Carrying } from "./carrying.ts";
import {
  checkSpeed,
  giveSchema,
  type LaunchOptions,
  launchSchema,
  lockSchema,
  type ZoneOptions,
  zoneSchema,
} from "./commands.ts";
import { driveFrom, type DriveOptions, jointFrom } from "./joints.ts";
import type { MovingPlatforms } from "./platforms.ts";
import type { Sockets } from "./sockets.ts";
import { MotionPlugin } from "../motion/plugin.ts";
import { Dispatcher } from "./dispatcher.ts";
import { type AuthorityEvents, EVENTS } from "./events.ts";
import type { AuthorityOptions, BodyOptions, BodyReading, Placement } from "./options.ts";

const MOST_BODIES = 2000;
/** The most that a body takes in the encoded state, besides its id and kind. It allows for a leg of a flight. */
const BODY_BYTES = 300;
const MOST_ZONES = 1000;
/** Every client searches every flight for each goal. */
const MOST_GOALS = 64;
/** The most that a goal takes in the encoded state, with its id. */
const GOAL_BYTES = 250;
const judgedSchema = z.object({ seat: z.int().min(0), run: callback() });

/** Lets players grab, hold, throw and hand over a room's bodies, and decides who owns each. */
export class AuthorityPlugin extends LagroomPlugin {
  override readonly pluginName = "authority";
  readonly #events = new Events<AuthorityEvents>("AuthorityPlugin", EVENTS);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.#events.on;
  readonly #options: AuthorityOptions;
  /** What the largest body so far may take in the encoded state. */
  #bodyBytes = 0;
  #carried!: Carrying;
  #motion!: MotionPlugin;
  #dispatcher!: Dispatcher;

  constructor(options: AuthorityOptions = {}) {
    super();
    parse("AuthorityPlugin options", authoritySchema, options);
    this.#options = options;
  }

  /** The bodies that two players carry together: see docs/carrying.md. */
  get carried(): Carrying {
    this.#checkMounted();
    return this.#carried;
  }

  /** The places into which bodies settle: see docs/authority.md#sockets. */
  get sockets(): Sockets {
    this.#checkMounted();
    return this.#dispatcher.sockets;
  }

  /** The platforms that the room moves: see docs/authority.md#platforms. */
  get platforms(): MovingPlatforms {
    this.#checkMounted();
    return this.#dispatcher.platforms;
  }

  /** Adds a body, at rest unless it has a `velocity` or `falls`. If it ever leaves the world, it returns here. */
  add(id: string, options: BodyOptions): BodyState {
    this.#checkMounted();
    parse("id for a body", idSchema, id);
    const {
      position,
      rotation,
      kind = id,
      policy,
      silenceMs,
      velocity,
      spin,
      falls,
      hinge,
      slider,
      ...fields
    } = parse(`body ${quote(id)}`, bodySchema, options);
    if (this.#arbiter.bodies.has(id)) throw new LagroomError(`There is already a body ${quote(id)}. Remove it first.`);
    checkInside(this.#motion.bounds, id, position);
    if (velocity) checkSpeed(id, velocity, fields.maxSpeedMps);
    const joint = jointFrom(id, { position, rotation }, hinge, slider);
    let index = 0;
    while (this.#dispatcher.byIndex[index]) index++;
    if (index >= MOST_BODIES) throw new LagroomError(`A room holds at most ${MOST_BODIES} bodies.`);
    if (joint && fields.twoHands)
      throw new LagroomError(`Body ${quote(id)} is on a joint, so it cannot have twoHands.`);
    const state = new BodyState({ index, kind, joint, floorM: this.#motion.bounds.min.y, ...fields });
    this.#motion.shared.bodies.set(id, state);
    this.#bodyBytes = Math.max(this.#bodyBytes, BODY_BYTES + Buffer.byteLength(id + kind));
    this.#reserve();
    const body = (this.#dispatcher.byIndex[index] = this.#arbiter.add(
      id,
      state,
      { position, rotation },
      policy,
      silenceMs,
    ));
    this.#dispatcher.platforms.cargo.board(body, this.#motion.nowMs);
    const impulse = (velocity ?? spin) && { velocity: velocity ?? ZERO, spin: spin ?? ZERO };
    if (impulse || falls) this.#arbiter.launch(body, this.#motion.nowMs, impulse);
    this.#motion.patchSoon();
    return state;
  }

  remove(id: string): void {
    const body = this.#body(id);
    this.#arbiter.remove(body, this.#motion.nowMs);
    this.#dispatcher.zones.forget(body);
    this.#dispatcher.byIndex[body.state.index] = undefined;
    this.#motion.shared.bodies.delete(id);
    this.#motion.patchSoon();
  }

  /** Takes a body from whoever has it, and sets it down. */
  place(id: string, placement: Placement): void {
    const body = this.#body(id);
    const pose = parse(`place for ${quote(id)}`, placementSchema, placement);
    checkInside(this.#motion.bounds, id, pose.position);
    this.#arbiter.place(body, pose, this.#motion.nowMs);
    this.#dispatcher.platforms.cargo.board(body, this.#motion.nowMs);
    this.#motion.patchSoon();
  }

  /** Takes a body from whoever has it, and throws it from where it is. */
  launch(id: string, options: LaunchOptions): void {
    const body = this.#body(id);
    const impulse = parse(`launch of ${quote(id)}`, launchSchema, options);
    checkSpeed(id, impulse.velocity, body.state.maxSpeedMps);
    this.#arbiter.launch(body, this.#motion.nowMs, impulse);
    this.#motion.patchSoon();
  }

  /** Takes a body from whoever has it, and puts it in an empty hand, which holds it for as long as it stays closed. */
  give(id: string, seat: number, hand: Hand): void {
    const body = this.#body(id);
    parse("arguments of give", giveSchema, { seat, hand });
    const seats = this.#motion.players.map((player) => player.seat);
    if (!seats.includes(seat)) throw new LagroomError(`There is no seat ${seat}. The room has ${quote(seats)}.`);
    if (body.state.joint) throw new LagroomError(`${quote(id)} cannot be given, since it cannot leave its joint.`);
    const held = [...this.#arbiter.active].find(({ state }) => state.holder === seat && isHeldBy(state, hand));
    if (held && held !== body)
      throw new LagroomError(
        `The ${hand} hand of seat ${seat} holds ${quote(held.id)}. Place, launch or remove that first.`,
      );
    this.#arbiter.give(body, this.#motion.player(seat)!, hand, this.#motion.nowMs);
    this.#motion.patchSoon();
  }

  /** Forbids grabbing and striking a body, to everyone by default. It replaces any earlier lock. A holder keeps the body. */
  lock(id: string, whom: Lock = { except: [] }): void {
    this.#body(id).state.lock = writeLock(parse(`lock of ${quote(id)}`, lockSchema, whom));
    this.#motion.patchSoon();
  }

  unlock(id: string): void {
    this.lock(id, { seats: [] });
  }

  /** Adds a box that reports `enter` and `leave`. Bodies that are inside it already are reported as entering. */
  addZone(id: string, options: ZoneOptions): void {
    this.#checkMounted();
    const { boxes } = this.#dispatcher.zones;
    if (boxes.has(parse("id for a zone", idSchema, id)))
      throw new LagroomError(`There is already a zone ${quote(id)}. Remove it first.`);
    if (boxes.size >= MOST_ZONES) throw new LagroomError(`A room holds at most ${MOST_ZONES} zones.`);
    const { goal, ...box } = parse(`zone ${quote(id)}`, zoneSchema, options);
    if (goal) this.#addGoal(id, box);
    this.#dispatcher.zones.add(id, box, this.#arbiter.bodies.values());
    this.#motion.patchSoon();
  }

  /** Removes a zone, with no `leave` for the bodies in it. */
  removeZone(id: string): void {
    if (!this.#dispatcher.zones.boxes.has(id)) throw noSuch("zone", id, this.#dispatcher.zones.boxes.keys());
    this.#dispatcher.zones.remove(id);
    const { goals } = this.#motion.shared;
    if (!goals.has(id)) return;
    goals.delete(id);
    this.#dispatcher.hasGoals = goals.size > 0;
    this.#motion.patchSoon();
  }

  /** Where a body is, as the server knows it now. A delayed player may yet turn out to have caught it. */
  read(id: string): BodyReading {
    const body = this.#body(id);
    const { mode, holder, socket } = body.state;
    const motion = whereabouts(body, this.#arbiter.platforms, this.#motion.nowMs);
    const { position, rotation, velocity } = motion;
    const anchor = Joint.of(body.state)?.read(motion) ?? (mode === "rest" && socket ? { socket } : {});
    return { position, rotation, velocity, mode, holder, ...anchor };
  }

  /** Takes a jointed body from whoever has it, and moves it along its joint. `rest` is emitted when it gets there. */
  drive(id: string, options: DriveOptions): void {
    const body = this.#body(id);
    const { joint, tenure } = body.state;
    const drive = driveFrom(id, joint, options);
    Object.assign(joint!, drive, { driveTenure: tenure + 1 });
    this.#arbiter.launch(body, this.#motion.nowMs);
    this.#motion.patchSoon();
  }

  setPolicy(id: string, policy: GrabPolicy): void {
    this.#body(id).policy = parse("policy", bodySchema.shape.policy.unwrap(), policy);
  }

  /** The options of `add` that a body's state does not show, for a restart to add it again. @internal */
  unsharedOptions(id: string): Pick<BodyOptions, "position" | "rotation" | "policy" | "silenceMs"> {
    const { home, policy, silenceMs } = this.#body(id);
    return { position: home.position, rotation: home.rotation, policy, silenceMs };
  }

  /** Runs at once, unless the seat's grab of this body is still being judged: then when it has been. */
  whenJudged(id: string, seat: number, run: () => void): void {
    const body = this.#body(id);
    parse("arguments of whenJudged", judgedSchema, { seat, run });
    this.#dispatcher.whenJudged(body, seat, run);
  }

  protected override attached(): void {
    const motion = (this.#motion = MotionPlugin.of(this.room));
    this.#carried = new Carrying(motion);
    this.#dispatcher = new Dispatcher(motion, this.#events, this.#options);
  }

  protected override disposed(): void {
    this.#carried.dispose();
  }

  get #arbiter(): Arbiter {
    return this.#dispatcher.arbiter;
  }

  #addGoal(id: string, box: Bounds): void {
    const { goals } = this.#motion.shared;
    if (goals.size >= MOST_GOALS)
      throw new LagroomError(`A room holds at most ${MOST_GOALS} goals. Add ${quote(id)} without goal: true.`);
    goals.set(id, goalState(box));
    this.#dispatcher.hasGoals = true;
    this.#reserve();
  }

  #reserve(): void {
    const { bodies, goals } = this.#motion.shared;
    reserveState(this.room, this.#bodyBytes * bodies.size + GOAL_BYTES * goals.size);
  }

  #body(id: string): Body {
    this.#checkMounted();
    const body = this.#arbiter.bodies.get(id);
    if (!body) throw noSuch("body", id, this.#arbiter.bodies.keys());
    return body;
  }

  #checkMounted(): void {
    if (this.room) return;
    throw new LagroomError(
      "This AuthorityPlugin has no room yet. List it in the room's `plugins`, and use it from `onCreate` on.",
    );
  }
}

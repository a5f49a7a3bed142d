import type { Client } from "@colyseus/core";
import { reserveState } from "../../core/colyseus/buffers.ts";
import { Events } from "../../core/events.ts";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { callback, parse } from "../../core/parse.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import { Arbiter } from "../../netcode/authority/arbiter.ts";
import type { Body, DropCause, GrabPolicy, PendingGrab, Verdict } from "../../netcode/authority/body.ts";
import { Vacancies } from "../../netcode/authority/vacancies.ts";
import { Zones } from "../../netcode/authority/zones.ts";
import { type Lock, writeLock } from "../../schema/lock.ts";
import { whereabouts } from "../../netcode/authority/whereabouts.ts";
import { Joint, type JointReading } from "../../netcode/joint/joint.ts";
import { type Act, MESSAGE, type RefusalReason } from "../../schema/messages.ts";
import type { Quat } from "../../schema/pose.ts";
import { BodyState } from "../../schema/shared.ts";
import type { Sample } from "../../schema/stream.ts";
import { decodeTrack } from "../../schema/track-ids.ts";
import { bodyTrack, type Hand, Interest, watchTrack } from "../../schema/tracks.ts";
import { type Bounds, type Vec3, ZERO } from "../../schema/vector.ts";
import {
  actsSchema,
  authoritySchema,
  bodySchema,
  checkInside,
  idSchema,
  noSuch,
  placementSchema,
  REFUSALS,
} from "./acts.ts";
import { Carrying } from "./carrying.ts";
import { checkSpeed, giveSchema, type LaunchOptions, launchSchema, lockSchema, zoneSchema } from "./commands.ts";
import { callHost } from "./host.ts";
import { driveFrom, type DriveOptions, type HingeOptions, jointFrom, type SliderOptions } from "./joints.ts";
import { MovingPlatforms } from "./platforms.ts";
import { Sockets } from "./sockets.ts";
import { MotionPlugin } from "../motion/plugin.ts";
import type { Player } from "../motion/player.ts";
import { refuse } from "../guard/refusals.ts";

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
  /** It turns about a fixed axis, as a door, a lever or a wheel does: see docs/joints.md. */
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

export interface BodyEvent {
  id: string;
  /** The body's state, which already shows the event. */
  body: BodyState;
  seat: number;
  /** Undefined if that player has gone. */
  client: Client | undefined;
}

export interface GrabEvent extends BodyEvent {
  /** The seat that held it last, or 0. */
  from: number;
  /** Whether the grabber saw it land after that seat let it go. */
  landed: boolean;
}

export interface HitEvent extends BodyEvent {
  /** The id of the held body that struck it or of the free one that it ran into, or undefined for a bare hand. */
  other: string | undefined;
  /** How fast the two came together, as the striker's client reports it. */
  speedMps: number;
}

/** `seat` is the one that last touched the body, or 0. The body may have moved on since it crossed. */
export interface ZoneEvent extends BodyEvent {
  zone: string;
}

export interface AuthorityEvents {
  grab(event: GrabEvent): void;
  /** Follows `grab` when a released body is taken before it lands. */
  catch(event: GrabEvent): void;
  /** Its holder's other hand has taken hold too, or one of the two has let go. */
  regrip(event: BodyEvent): void;
  release(event: BodyEvent): void;
  /** `seat` struck it, or last touched it before it ran into another free body. */
  hit(event: HitEvent): void;
  /** Its origin has entered a zone, and no delayed player can undo that. */
  enter(event: ZoneEvent): void;
  leave(event: ZoneEvent): void;
  /** A released body landed (`missed`), or its holder was `silent` for 10 s or `left`. `seat` is who had it. */
  drop(event: BodyEvent & { cause: DropCause }): void;
  rest(event: BodyEvent): void;
  /** It has settled into a socket. `seat` is 0 if the room put it there. */
  socket(event: BodyEvent & { socket: string }): void;
  /** It has left a socket. `seat` is 0 if the room moved or removed it, or removed the socket. */
  unsocket(event: BodyEvent & { socket: string }): void;
  /** It left the world, and is back where it was added. `seat` is who had it. */
  return(event: BodyEvent): void;
}

export interface AuthorityOptions {
  /** Asked before each grab; `atMs` is the room time at which it was made. Default: anyone may. */
  canGrab?(request: BodyEvent & { atMs: number }): boolean;
  /** Asked before each strike, with `other` as in `hit`. Default: whoever may grab the body may strike it. */
  canStrike?(request: BodyEvent & Pick<HitEvent, "other"> & { atMs: number }): boolean;
}

const MOST_BODIES = 2000;
/** The most that a body takes in the encoded state, besides its id and kind. It allows for a leg of a flight. */
const BODY_BYTES = 300;
const MOST_ZONES = 1000;
/** That a player has no interest in a flight is passed on this often, since samples can be lost, and then only now and then. */
const IDLE_REPORTS = 2;
const IDLE_PERIOD = 8;
const EVENTS: (keyof AuthorityEvents)[] = [
  "grab",
  "catch",
  "regrip",
  "release",
  "hit",
  "enter",
  "leave",
  "drop",
  "rest",
  "socket",
  "unsocket",
  "return",
];
const judgedSchema = z.object({ seat: z.int().min(0), run: callback() });

/** Lets players grab, hold, throw and hand over a room's bodies, and decides who owns each. */
export class AuthorityPlugin extends LagroomPlugin {
  override readonly pluginName = "authority";
  readonly #events = new Events<AuthorityEvents>("AuthorityPlugin", EVENTS);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.#events.on;
  readonly #options: AuthorityOptions;
  readonly #byIndex: (Body | undefined)[] = [];
  /** The bodies whose last push or leg has not been sent. Those come in crowds, so they wait for the tick if they can. */
  readonly #pushed = new Set<Body>();
  readonly #zones = new Zones();
  readonly #vacancies = new Vacancies(() => this.#motion.shared.vacancies);
  #hearsHits = false;
  /** What the largest body so far may take in the encoded state. */
  #bodyBytes = 0;
  #carried!: Carrying;
  #sockets!: Sockets;
  #platforms!: MovingPlatforms;
  #motion!: MotionPlugin;
  #arbiter!: Arbiter;
  #waiting: { body: Body; seat: number; run: () => void }[] = [];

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

  /** The places into which bodies settle: see docs/joints.md. */
  get sockets(): Sockets {
    this.#checkMounted();
    return this.#sockets;
  }

  /** The platforms that the room moves: see docs/platforms.md. */
  get platforms(): MovingPlatforms {
    this.#checkMounted();
    return this.#platforms;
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
    while (this.#byIndex[index]) index++;
    if (index >= MOST_BODIES) throw new LagroomError(`A room holds at most ${MOST_BODIES} bodies.`);
    if (joint && fields.twoHands)
      throw new LagroomError(`Body ${quote(id)} is on a joint, so it cannot have twoHands.`);
    const state = new BodyState({ index, kind, joint, floorM: this.#motion.bounds.min.y, ...fields });
    this.#motion.shared.bodies.set(id, state);
    this.#bodyBytes = Math.max(this.#bodyBytes, BODY_BYTES + Buffer.byteLength(id + kind));
    reserveState(this.room, this.#bodyBytes * this.#motion.shared.bodies.size);
    const body = (this.#byIndex[index] = this.#arbiter.add(id, state, { position, rotation }, policy, silenceMs));
    this.#platforms.cargo.board(body, this.#motion.nowMs);
    const impulse = (velocity ?? spin) && { velocity: velocity ?? ZERO, spin: spin ?? ZERO };
    if (impulse || falls) this.#arbiter.launch(body, this.#motion.nowMs, impulse);
    this.#motion.patchSoon();
    return state;
  }

  remove(id: string): void {
    const body = this.#body(id);
    this.#arbiter.remove(body, this.#motion.nowMs);
    this.#zones.forget(body);
    this.#byIndex[body.state.index] = undefined;
    this.#motion.shared.bodies.delete(id);
    this.#motion.patchSoon();
  }

  /** Takes a body from whoever has it, and sets it down. */
  place(id: string, placement: Placement): void {
    const body = this.#body(id);
    const pose = parse(`place for ${quote(id)}`, placementSchema, placement);
    checkInside(this.#motion.bounds, id, pose.position);
    this.#arbiter.place(body, pose, this.#motion.nowMs);
    this.#platforms.cargo.board(body, this.#motion.nowMs);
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
    const held = [...this.#arbiter.active].find(({ state }) => state.holder === seat && state.hand === hand);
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
  addZone(id: string, box: Bounds): void {
    this.#checkMounted();
    const { boxes } = this.#zones;
    if (boxes.has(parse("id for a zone", idSchema, id)))
      throw new LagroomError(`There is already a zone ${quote(id)}. Remove it first.`);
    if (boxes.size >= MOST_ZONES) throw new LagroomError(`A room holds at most ${MOST_ZONES} zones.`);
    this.#zones.add(id, parse(`zone ${quote(id)}`, zoneSchema, box), this.#arbiter.bodies.values());
    this.#motion.patchSoon();
  }

  /** Removes a zone, with no `leave` for the bodies in it. */
  removeZone(id: string): void {
    if (!this.#zones.boxes.has(id)) throw noSuch("zone", id, this.#zones.boxes.keys());
    this.#zones.remove(id);
  }

  /** Where a body is, as the server knows it now. A delayed player may yet turn out to have caught it. */
  read(id: string): BodyReading {
    const body = this.#body(id);
    const { mode, holder, socket } = body.state;
    const motion = whereabouts(body, this.#motion.nowMs);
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

  /** Runs at once, unless the seat's grab of this body is still being judged: then when it has been. */
  whenJudged(id: string, seat: number, run: () => void): void {
    const body = this.#body(id);
    parse("arguments of whenJudged", judgedSchema, { seat, run });
    if (!body.pending.some((grab) => grab.seat === seat)) run();
    else if (this.#waiting.length < MOST_BODIES) this.#waiting.push({ body, seat, run });
  }

  protected override attached(): void {
    const motion = (this.#motion = MotionPlugin.of(this.room));
    this.#carried = new Carrying(motion);
    this.#arbiter = new Arbiter({
      bounds: motion.bounds,
      witnesses: () => motion.players,
      mayTopple: (seat, position) => this.#vacancies.entitles(seat, position),
      canGrab: (seat, body, atMs) => this.#ask("canGrab", { ...this.#event(body, seat), atMs }),
      canStrike: (seat, body, atMs, other) =>
        this.#ask(this.#options.canStrike ? "canStrike" : "canGrab", { ...this.#event(body, seat), atMs, other }),
    });
    this.#sockets = new Sockets(motion, this.#arbiter, (name, body, socket) => {
      const event = { ...this.#event(body, this.#arbiter.has(body) ? body.state.by : 0), socket };
      callHost(`${name} listener`, () => this.#events.emit(name, event));
    });
    this.#platforms = new MovingPlatforms(motion, this.#arbiter);
    motion.events.on("tick", (nowMs) => this.#tick(nowMs));
    motion.events.on("stall", (stalledMs) => this.#arbiter.excuse(stalledMs, motion.nowMs));
    motion.intake.acceptBodySample = (player, sample) => this.#acceptSample(player, sample);
    motion.onMessage(MESSAGE.acts, actsSchema, (client, acts) => acts.forEach((act) => this.#act(client, act)));
  }

  protected override disposed(): void {
    this.#carried.dispose();
  }

  #ask(name: "canGrab" | "canStrike", request: BodyEvent & { atMs: number; other?: string }): boolean {
    const answer = callHost(name, (): unknown => {
      const given: unknown = this.#options[name]?.({ other: undefined, ...request }) ?? true;
      if (given instanceof Promise) throw new LagroomError(`${name} returned a promise. It must answer at once.`);
      return given;
    });
    return Boolean(answer);
  }

  #tick(nowMs: number): void {
    this.#platforms.tick(nowMs);
    this.#sockets.review();
    for (const body of this.#arbiter.active) {
      this.#settle(body, nowMs);
      const { owner } = body.state;
      this.#announce(body, this.#arbiter.review(body, nowMs));
      if (body.state.owner !== owner) this.#motion.patchSoon();
    }
    this.#followMoves(nowMs);
    if (this.#zones.boxes.size > 0)
      for (const body of new Set([...this.#zones.unsettled, ...this.#arbiter.active, ...this.#platforms.cargo.load]))
        this.#report(body);
    if (this.#hearsHits !== this.#events.heard("hit"))
      this.#motion.shared.hearsHits = this.#hearsHits = !this.#hearsHits;
    // The patch that ends this tick will carry every push that is still unsent.
    if (this.#pushed.size > 0) this.#pushed.clear();
  }

  /** Follows up on what the room has moved: its zones are told, and a client brings down what stood on it. */
  #followMoves(nowMs: number): void {
    const { moved, bodies } = this.#arbiter;
    const { players } = this.#motion;
    if (moved.size > 0) {
      this.#vacancies.add(moved, bodies.values());
      for (const body of moved.keys()) this.#zones.follow(body, nowMs);
      moved.clear();
    }
    if (this.#vacancies.idle) return;
    const present = players.filter(({ connected, away }) => connected && !away);
    if (this.#vacancies.review(present, nowMs)) this.#motion.patchSoon();
  }

  /** Emits the body's crossings of zones that have become final. */
  #report(body: Body, taken?: PendingGrab): void {
    if (this.#zones.boxes.size === 0) return;
    const { nowMs } = this.#motion;
    const live = this.#arbiter.live(body, nowMs);
    this.#zones.follow(body, nowMs, taken);
    for (let crossing; (crossing = this.#zones.next(body, live, nowMs));) {
      const { type, seat, zone } = crossing;
      callHost(`${type} listener`, () => this.#events.emit(type, { ...this.#event(body, seat), zone }));
    }
  }

  #act(client: Client, act: Act): void {
    const { nowMs } = this.#motion;
    const player = this.#motion.playerOf(client);
    const body = this.#arbiter.bodies.get(act.body);
    if (!player || !body) return this.#refuse(client, player ? "unknown-body" : "not-allowed", act.body, act.act);
    this.#sendPush(body);
    this.#announce(body, this.#arbiter.act(player, body, act, nowMs));
    this.#settle(body, nowMs);
  }

  /** Has the arbiter judge all that it can for a body, one step at a time. Listeners run between the steps. */
  #settle(body: Body, nowMs: number): void {
    for (let verdicts; (verdicts = this.#arbiter.step(body, nowMs));) this.#announce(body, verdicts);
  }

  #acceptSample(player: Player, sample: Sample): boolean {
    const { track, values } = sample;
    const { kind, index } = decodeTrack(track)!;
    const body = this.#byIndex[index];
    if (!body) return false;
    const { state } = body;
    const epoch = this.#arbiter.epochOf(body, player.seat, values[0]!);
    // The stream's reader keeps `values`, so they are copied to be changed.
    sample.values = values.with(0, epoch);
    if (kind === "watch") {
      const [watch, before] = [watchTrack.unpack(sample.values), body.watches.get(player.seat)];
      const idle = watch.interest === Interest.none ? (before?.tenure === epoch ? before.idle : 0) + 1 : 0;
      body.watches.set(player.seat, { ...watch, idle, atMs: sample.timeMs });
      return epoch >= 0 && (idle <= IDLE_REPORTS || idle % IDLE_PERIOD === 0);
    }
    // A sample of an earlier epoch was on its way when that epoch ended, so it is dropped without a refusal.
    if (epoch !== state.tenure || state.mode === "rest") return false;
    if (state.owner !== player.seat) {
      this.#refuse(player.client, "not-owner", body.id, undefined);
      return false;
    }
    const { nowMs } = this.#motion;
    const fault = this.#arbiter.sample(player, body, bodyTrack.unpack(sample.values), sample.timeMs);
    if (!fault) {
      this.#zones.follow(body, nowMs);
      return true;
    }
    this.#sendPush(body);
    this.#announce(body, this.#arbiter.overrule(body, undefined, fault, nowMs));
    return false;
  }

  /** Sends and emits the verdicts of one step. Once a listener has placed or removed the body, the others are out of date. */
  #announce(body: Body, verdicts: Verdict[]): void {
    if (verdicts.length === 0) return;
    const epoch = body.state.tenure;
    const outdated = (): boolean => body.state.tenure !== epoch || !this.#arbiter.has(body);
    for (const verdict of verdicts) {
      if (verdict.type === "return") this.#platforms.cargo.board(body, this.#motion.nowMs);
      this.#patch(verdict);
      // What the body crossed on its way here is told first. A refusal is sent whatever a listener does about that.
      if (verdict.type !== "refused") this.#report(body, verdict.taken);
      if (outdated()) return this.#runJudged();
      callHost(`${verdict.type} listener`, () => this.#emit(verdict));
      if (verdict.type === "grab" || verdict.type === "insert") this.#sockets.review();
      this.#runJudged();
      if (outdated()) return;
    }
  }

  #emit(verdict: Verdict): void {
    const event = this.#event(verdict.body, verdict.seat);
    if (verdict.type === "refused") {
      if (event.client) this.#refuse(event.client, verdict.reason, event.id, verdict.act);
    } else if (verdict.type === "grab") {
      const grab = { ...event, from: verdict.from, landed: verdict.landed };
      this.#events.emit("grab", grab);
      if (verdict.caught) this.#events.emit("catch", grab);
    } else if (verdict.type === "drop") this.#events.emit("drop", { ...event, cause: verdict.cause });
    else if (verdict.type === "hit" || verdict.type === "meet")
      this.#events.emit("hit", { ...event, other: verdict.other, speedMps: verdict.speedMps });
    else if (verdict.type !== "insert" && verdict.type !== "push" && verdict.type !== "extend")
      this.#events.emit(verdict.type, event);
  }

  /** Two hand-overs of one body in one patch would look like one, so each is sent before the next can happen. */
  #patch({ type, body }: Verdict): void {
    if (type === "meet") return;
    const waits = type === "push" || type === "extend";
    if (waits) this.#pushed.add(body);
    const overtaken = this.#pushed.has(body) && (!waits || body.pending.length + body.ready.length > 0);
    if (type === "grab" || type === "regrip" || type === "release" || type === "hit" || type === "insert" || overtaken)
      this.#flush();
    else this.#motion.patchSoon();
  }

  /** Sends the body's last push or leg, if that is still waiting for the tick. */
  #sendPush(body: Body): void {
    if (this.#pushed.has(body)) this.#flush();
  }

  #flush(): void {
    this.#pushed.clear();
    this.#motion.flush();
  }

  #runJudged(): void {
    const waiting = this.#waiting;
    this.#waiting = waiting.filter(({ body, seat }) => body.pending.some((grab) => grab.seat === seat));
    for (const task of waiting) if (!this.#waiting.includes(task)) callHost("whenJudged task", task.run);
  }

  #event({ id, state }: Body, seat: number): BodyEvent {
    return { id, body: state, seat, client: this.#motion.player(seat)?.client };
  }

  #refuse(client: Client, reason: RefusalReason, body: string, act: number | undefined): void {
    refuse(client, { reason, message: `${quote(body)}: ${REFUSALS[reason]}`, body, act });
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

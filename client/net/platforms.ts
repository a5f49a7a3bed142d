import { check, pose as isPose } from "../../core/check.ts";
import { Ease } from "../../netcode/ease.ts";
import { type Deck, heightOver, type Platform, stillOn } from "../../netcode/platform/deck.ts";
import { type Move, Route } from "../../netcode/platform/route.ts";
import type { PlatformState } from "../../schema/platform.ts";
import { compose, inverse, type Motion, type Pose, relative, rotate, samePose } from "../../schema/pose.ts";
import type { SharedState } from "../../schema/shared.ts";
import { add, plain, sub, vec, type Vec3 } from "../../schema/vector.ts";

/** A player boards a deck whose top is this near to their feet. */
export const STEP_UP_M = 0.3;

export interface PlatformView {
  id: string;
  kind: string;
  /** Of its centre. */
  pose: Pose;
  size: Vec3;
  round: boolean;
}

/** One platform as this client is shown it: at the present, and eased if news of a move comes after its start. */
export class SeenPlatform implements Platform {
  readonly deck: Deck;
  route: Route;
  /** Where it is drawn. */
  pose: Pose;
  /** Where it was drawn in the frame before, until the rig has been carried from there. */
  before: Pose;
  #drawnRoute: Route;
  #newest: string | undefined;
  readonly #ease = new Ease();

  constructor(
    readonly id: string,
    readonly state: PlatformState,
    nowMs: number,
  ) {
    this.deck = JSON.parse(state.deck) as Deck;
    this.route = new Route(this.deck);
    this.sync();
    this.#drawnRoute = this.route;
    const { position, rotation } = this.route.at(nowMs);
    this.pose = this.before = { position, rotation };
  }

  sync(): void {
    const { moves } = this.state;
    if (moves.at(-1) === this.#newest) return;
    this.#newest = moves.at(-1);
    this.route = new Route(
      this.deck,
      moves.map((text) => JSON.parse(text) as Move),
    );
  }

  advance(nowMs: number, stepMs: number): void {
    const motion = this.route.at(nowMs);
    this.#ease.advance(stepMs / 1000);
    if (this.#drawnRoute !== this.route && stepMs !== Infinity) this.#ease.absorb(this.#drawnRoute.at(nowMs), motion);
    this.#drawnRoute = this.route;
    this.before = this.pose;
    const drawn = this.#ease.apply(motion);
    // A platform that stands still keeps its pose, by which others can tell that it has not moved.
    if (!samePose(drawn, this.pose)) this.pose = { position: drawn.position, rotation: drawn.rotation };
  }
}

/** The platforms that the room moves: where to draw them, and how they carry one's own player. */
export class Platforms {
  readonly #carriers = new WeakMap<object, SeenPlatform>();
  /** @internal */
  all: SeenPlatform[] = [];
  /** @internal The platform that carries one's own player in this frame. */
  ridden: SeenPlatform | undefined;
  /** The rig that `carry` last returned, and the head's place in it. */
  #rig: Pose | undefined;
  #head: Vec3 | undefined;
  #carried = false;
  readonly #startFrame: (localMs: number) => void;

  /** @internal `startFrame` brings room time, and with it every platform, to a frame. */
  constructor(startFrame: (localMs: number) => void) {
    this.#startFrame = startFrame;
  }

  /** The id of the platform that one's own player rides. */
  get riding(): string | undefined {
    return this.ridden?.id;
  }

  views(): PlatformView[] {
    return this.all.map(({ id, state: { kind }, pose, deck: { size, round } }) => ({ id, kind, pose, size, round }));
  }

  /**
   * Moves one's own rig with the platform that the player stands on, and returns its new pose. The rig's origin is at
   * the height of the feet. Call it once in each frame, before `session.begin` and with the same time.
   */
  carry(localMs: number, rig: Pose): Pose {
    check("rig", isPose, rig);
    this.#startFrame(localMs);
    const { x, y, z, w } = rig.rotation;
    const given = { position: plain(rig.position), rotation: { x, y, z, w } };
    const ridden = (this.ridden = this.all.length > 0 ? this.#under(given) : undefined);
    this.#carried = true;
    this.#rig = ridden ? compose(ridden.pose, relative(ridden.before, given)) : given;
    // A page may give up a frame before `begin`, and the next call must not carry the rig the same way again.
    for (const platform of this.all) platform.before = platform.pose;
    return this.#rig;
  }

  /** @internal Takes the frame's head. A page that has not called `carry` in this frame rides nothing. */
  begin(head: Pose | undefined): void {
    if (!this.#carried) this.ridden = undefined;
    const rig = this.#rig;
    this.#head = this.#carried && head ? rotate(inverse(rig!.rotation), sub(head.position, rig!.position)) : undefined;
    this.#carried = false;
  }

  /** The motion of something at `pose` that keeps still for one's own player, who may be riding. @internal */
  keepingStill(pose: Pose, nowMs: number): Motion {
    return stillOn(this.ridden, pose, nowMs, nowMs);
  }

  /** @internal */
  get(id: string | undefined): SeenPlatform | undefined {
    return id === undefined ? undefined : this.all.find((platform) => platform.id === id);
  }

  /** @internal */
  sync({ platforms }: SharedState, nowMs: number): void {
    if (platforms.size + this.all.length === 0) return;
    this.all = [...platforms.entries()].map(
      ([id, state]) => this.all.find((known) => known.state === state) ?? new SeenPlatform(id, state, nowMs),
    );
    for (const platform of this.all) platform.sync();
  }

  /**
   * The platform that a body's episode rests on. It stays the same if the room gives its id to another.
   * @internal
   */
  carrierOf({ key, platform: id }: { key: object; platform?: string }): SeenPlatform | undefined {
    if (id === undefined) return undefined;
    const known = this.#carriers.get(key);
    const carrier = known?.id === id ? known : this.get(id);
    if (carrier) this.#carriers.set(key, carrier);
    return carrier;
  }

  /** The platform that a player stands on. */
  #under(rig: Pose): SeenPlatform | undefined {
    const { x, z } = this.#head ? add(rig.position, rotate(rig.rotation, this.#head)) : rig.position;
    const feet = vec(x, rig.position.y, z);
    let under: SeenPlatform | undefined;
    for (const platform of this.all) {
      const heightM = heightOver(platform.deck, platform.before, feet);
      // A rider who jumps stays aboard, and one who stands where two decks meet keeps to the first.
      const riding = platform === this.ridden;
      if (!(heightM >= -STEP_UP_M && heightM <= (riding ? platform.deck.headroomM : STEP_UP_M))) continue;
      if (riding || !under) under = platform;
    }
    return under;
  }
}

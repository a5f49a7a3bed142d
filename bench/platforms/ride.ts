// Scripted players who ride a platform in virtual time, and how far they and their crates are drawn to slip.
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { type AvatarView, Bodies, type BodyView, rapierPhysics, Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { ImpairmentPlugin, type Profile } from "../../impairment/index.ts";
import type { PresetName } from "../../impairment/preset-name.ts";
import { AuthorityPlugin, MotionPlugin, type MovingPlatforms, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import type { Part } from "../../schema/hints.ts";
import type { Refusal } from "../../schema/messages.ts";
import { compose, IDENTITY, ORIGIN, type Pose, relative } from "../../schema/pose.ts";
import { distance, flatDistance, lerp, vec, type Vec3 } from "../../schema/vector.ts";

export const SIZE = vec(4, 0.2, 4);
/** The deck's top is level with a quay beside it, and 2 m above the ground. */
export const HOME = vec(0, -0.1, 0);

const physics = await rapierPhysics({
  boxes: [
    { min: vec(-50, -3, -50), max: vec(50, -2, 50) },
    { min: vec(-50, -1, 3), max: vec(50, 0, 20) },
  ],
  shapes: { deck: { form: SIZE }, crate: { form: vec(0.3, 0.3, 0.3), restitution: 0 } },
});

const RideState = schema({ shared: t.ref(SharedState) }, "RideState");

class RideRoom extends Room {
  override state = new RideState();
  override plugins = definePlugins([
    new ImpairmentPlugin({ seed: 1, playersChoose: true }),
    new MotionPlugin(),
    new AuthorityPlugin(),
  ]);

  override onCreate(): void {
    this.plugins.authority.platforms.add("deck", { position: HOME, size: SIZE });
  }
}

const at = (position: Vec3): Pose => ({ position, rotation: IDENTITY });

/** A body's id, or a seat and a part of its avatar. */
type Subject = string | [seat: number, part: Part];

export class Passenger {
  frames: { deck: Pose; bodies: BodyView[]; avatars: AvatarView[] }[] = [];
  readonly refusals: Refusal[] = [];
  rig: Pose;
  /** In the rig's frame. */
  hand = vec(0.3, 1.2, 0);
  grip = false;
  velocity: Vec3 | undefined;
  /** Runs at the start of each frame. */
  script: (() => void) | undefined;

  constructor(
    readonly session: Session,
    feet: Vec3,
  ) {
    this.rig = at(feet);
    const bodies = new Bodies(session, physics);
    session.on("refused", (refusal) => this.refusals.push(refusal));
    const stop = scheduler.every(FRAME_MS, (localMs) => {
      this.script?.();
      const rig = (this.rig = session.platforms.carry(localMs, this.rig));
      const right = { pose: compose(rig, at(this.hand)), grip: this.grip, velocity: this.velocity };
      const input = { head: compose(rig, at(vec(0, 1.6, 0))), right };
      session.begin(localMs, input);
      const deck = session.platforms.views()[0]?.pose ?? ORIGIN;
      this.frames.push({ deck, bodies: bodies.update(input), avatars: session.avatars() });
      session.end();
    });
    session.room.onLeave(stop);
  }

  /** Where something was drawn in each frame, in the deck's frame or else in the world's. */
  track(subject: Subject, onDeck = true): Vec3[] {
    return this.frames.flatMap(({ deck, bodies, avatars }) => {
      const pose = Array.isArray(subject)
        ? avatars.find(({ seat }) => seat === subject[0])?.[subject[1]]
        : bodies.find(({ id }) => id === subject)?.pose;
      return pose ? (onDeck ? relative(deck, pose) : pose).position : [];
    });
  }

  /** The farthest that something was drawn from `place` on the deck, or from where it first was. */
  slipM(subject: Subject, place?: Vec3): number {
    const track = this.track(subject);
    return track.length > 0 ? Math.max(...track.map((position) => distance(position, place ?? track[0]!))) : NaN;
  }

  largestStepM(subject: Subject): number {
    const track = this.track(subject, false);
    return Math.max(...track.slice(1).map((position, i) => distance(position, track[i]!)));
  }

  /** Moves the hand steadily, in a second, to a place in the deck's frame. */
  reach(place: Vec3): void {
    const [from, to] = [this.hand, relative(this.rig, compose(this.frames.at(-1)!.deck, at(place))).position];
    let movedMs = 0;
    this.script = () => (this.hand = lerp(from, to, Math.min(1, (movedMs += FRAME_MS) / 1000)));
  }
}

function toAndFro(platforms: MovingPlatforms, far: Vec3): void {
  let out = false;
  const go = (): void => {
    out = !out;
    platforms.move("deck", { position: out ? far : HOME, durationS: 3 });
  };
  platforms.on("arrive", go);
  go();
}

/** Each starts a motion that goes on for ever, with a top speed of 2 m/s at 1.5 m from the deck's middle. */
export const MOTIONS = {
  shuttle: (platforms: MovingPlatforms): void => toAndFro(platforms, vec(5, -0.1, 0)),
  lift: (platforms: MovingPlatforms): void => toAndFro(platforms, vec(0, 4.9, 0)),
  turntable: (platforms: MovingPlatforms): void => platforms.spin("deck", 2 / 1.5),
};

export class Ride {
  readonly passengers: Passenger[] = [];
  room!: RideRoom;

  private constructor(readonly time: VirtualTime) {}

  static async open(): Promise<Ride> {
    return new Ride(await VirtualTime.start({ ride: RideRoom }));
  }

  get authority(): RideRoom["plugins"]["authority"] {
    return this.room.plugins.authority;
  }

  async join(feet: Vec3, link?: Profile | PresetName): Promise<Passenger> {
    const { time } = this;
    const room = await time.wait(time.client().joinOrCreate("ride", { link }));
    this.room = time.room<RideRoom>(room.roomId);
    const passenger = new Passenger(await time.wait(Session.open(room)), feet);
    this.passengers.push(passenger);
    return passenger;
  }

  /** Lets time pass, and then forgets the frames so far. */
  async skip(spanMs: number): Promise<void> {
    await this.time.advance(spanMs);
    for (const passenger of this.passengers) passenger.frames = passenger.frames.slice(-1);
  }

  /** The farthest that any screen drew something from `place`, along the deck and below that place. */
  strayM(subject: Subject, place: Vec3): { along: number; below: number } {
    const track = this.passengers.flatMap((passenger) => passenger.track(subject));
    const most = (gapOf: (position: Vec3) => number): number => Math.max(...track.map(gapOf));
    return { along: most((position) => flatDistance(position, place)), below: most(({ y }) => place.y - y) };
  }

  /** The worst slip on any screen. */
  slipM(subject: Subject, place?: Vec3): number {
    return Math.max(...this.passengers.map((passenger) => passenger.slipM(subject, place)));
  }
}

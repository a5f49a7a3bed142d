// A rider's samples hold poses in the world, and name the platform. Receivers predict and draw them in its frame.
import { Ease } from "../../netcode/ease.ts";
import { History } from "../../netcode/history.ts";
import { type AvatarSample, avatarSampleTrack } from "../../schema/avatar.ts";
import { heardSerial, markRide, type Part, PARTS, rideOf } from "../../schema/hints.ts";
import { compose, ORIGIN, type Pose, relative, rotate } from "../../schema/pose.ts";
import type { Avatar } from "../../schema/tracks.ts";
import { add, sub } from "../../schema/vector.ts";
import type { Platforms, SeenPlatform } from "./platforms.ts";

/** A body's corrections are as quick as a throw. A walker's are taken at this share of that pace. */
const EASE_PACE = 0.5;

function mapParts<A extends Avatar>(avatar: A, map: (pose: Pose, part: Part) => Pose): A {
  return {
    ...avatar,
    head: map(avatar.head, "head"),
    left: map(avatar.left, "left"),
    right: map(avatar.right, "right"),
  };
}

/** One's own sample as a rider's. Its poses are put where the route has the platform, which is all that others know. */
export function asRider(sample: AvatarSample, { state, route, pose }: SeenPlatform, timeMs: number): AvatarSample {
  const planned = route.at(timeMs);
  const marks = markRide(sample.marks, state.index, route.serial);
  return { ...mapParts(sample, (part) => compose(planned, relative(pose, part))), marks };
}

/** Keeps someone else's samples in the frame of the platform that they ride, and eases their steps on and off. */
export class Rider {
  /** The samples, in the frame of the platform or else of the world. It is replaced when that changes. */
  history: History<AvatarSample>;
  #platform: SeenPlatform | undefined;
  readonly #eases = { head: new Ease(), left: new Ease(), right: new Ease() };

  constructor(
    readonly sent: History<AvatarSample>,
    readonly platforms: Platforms,
  ) {
    this.history = sent;
  }

  /** Starts a frame. `draw` gives the avatar as it would be drawn, and `follow` has it drawn from another history. */
  advance(stepMs: number, draw: () => Avatar | undefined, follow: (history: History<AvatarSample>) => void): void {
    for (const part of PARTS) this.#eases[part].advance((EASE_PACE * stepMs) / 1000);
    const platform = this.#named(this.sent.newest!.value.marks);
    if (platform === this.#platform) return this.#catchUp();
    const before = draw();
    const from = before && this.#inWorld(before);
    this.#platform = platform;
    this.#restart();
    follow(this.history);
    if (!from || stepMs === Infinity) return;
    const to = this.#inWorld(draw()!);
    for (const part of PARTS) this.#eases[part].absorb(from[part], to[part]);
  }

  /** Where to draw an avatar that comes from `history`. */
  place(avatar: Avatar): Avatar {
    return mapParts(this.#inWorld(avatar), (pose, part) => this.#eases[part].apply(pose));
  }

  #inWorld(avatar: Avatar): Avatar {
    const platform = this.#platform;
    return platform ? mapParts(avatar, (pose) => compose(platform.pose, pose)) : avatar;
  }

  #named(marks: number): SeenPlatform | undefined {
    return this.platforms.all.find(({ state }) => state.index === rideOf(marks));
  }

  #catchUp(): void {
    if (this.history === this.sent) return;
    const knownMs = this.history.newest?.timeMs ?? -Infinity;
    for (const { timeMs, value } of this.sent.samples)
      if (timeMs > knownMs) this.history.push(timeMs, this.#convert(value, timeMs, timeMs));
  }

  /**
   * A walker keeps their speed over the floor as they step on or off, at some moment between two samples. So the samples
   * from before that are moved to lead up to the first one after it, and the prediction sees no change of speed.
   */
  #restart(): void {
    const { samples } = this.sent;
    const count = 1 + samples.findLastIndex(({ value }) => this.#named(value.marks) !== this.#platform);
    const first = samples[count];
    this.history = new History(avatarSampleTrack.blend);
    if (first && count > 0) {
      for (const { timeMs, value } of samples.slice(0, count))
        this.history.push(timeMs, this.#convert(value, timeMs, first.timeMs));
      const { head } = this.#convert(first.value, first.timeMs, first.timeMs);
      const gap = sub(head.position, this.history.at(first.timeMs)!.head.position);
      for (const sample of this.history.samples)
        sample.value = mapParts(sample.value, (pose) => ({ ...pose, position: add(pose.position, gap) }));
    }
    this.#catchUp();
  }

  /** A sample from another floor is converted as the two floors stood at `steppedMs`. */
  #convert(sample: AvatarSample, timeMs: number, steppedMs: number): AvatarSample {
    const ridden = this.#named(sample.marks);
    const theirs = ridden?.route.at(timeMs, heardSerial(sample.marks, ridden.route.serial)) ?? ORIGIN;
    const local = mapParts(sample, (pose) => relative(theirs, pose));
    if (ridden === this.#platform) return local;
    const floor = relative(this.#platform?.route.at(steppedMs) ?? ORIGIN, ridden?.route.at(steppedMs) ?? ORIGIN);
    return {
      ...mapParts(local, (pose) => compose(floor, pose)),
      leftVelocity: rotate(floor.rotation, sample.leftVelocity),
      rightVelocity: rotate(floor.rotation, sample.rightVelocity),
    };
  }
}

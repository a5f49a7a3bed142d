// What a scripted player stands on, and how places in the world look from there.
import { STEP_UP_M, type SeenPlatform } from "../../client/net/platforms.ts";
import type { Session } from "../../client/net/session.ts";
import { heightOver, outOfFrame, platformUnder } from "../../netcode/platform/deck.ts";
import { compose, IDENTITY, type Motion, ORIGIN, type Pose, relative, still } from "../../schema/pose.ts";
import { add, scale, vec, type Vec3 } from "../../schema/vector.ts";

/** A place in the world that may move: where it will be at a time, or by default where it is drawn now. */
export type Place = (timeMs?: number) => Vec3;

const poseAt = (position: Vec3): Pose => ({ position, rotation: IDENTITY });

/** The motion of something that is now at `pose`, and stays where it is on a platform, or with none in the world. */
export function fixedTo(platform: SeenPlatform | undefined, pose: Pose): (timeMs?: number) => Motion {
  if (!platform) return () => still(pose);
  const aboard = still(relative(platform.pose, pose));
  return (timeMs) => outOfFrame(timeMs === undefined ? still(platform.pose) : platform.route.at(timeMs), aboard);
}

/**
 * A figure knows only a still, level floor. So it moves in a rig, as a person does in their play space, and the rig
 * is raised to the height of the feet and carried by platforms.
 */
export class Footing {
  rig: Pose;

  /** `feet` is where the player asked to stand at room time `askedMs`. A deck that was there may since have left. */
  constructor(
    readonly session: Session,
    feet: Vec3,
    askedMs: number,
  ) {
    const platform = this.#deckAt(feet, ({ route }) => route.at(askedMs));
    const rig = { ...ORIGIN, position: vec(0, feet.y, 0) };
    this.rig = platform ? compose(platform.pose, relative(platform.route.at(askedMs), rig)) : rig;
  }

  /** Starts a frame. `feet` is in the rig. */
  carry(localMs: number, feet: Vec3): void {
    const { platforms } = this.session;
    const carried = platforms.carry(localMs, compose(this.rig, poseAt(feet)));
    if (platforms.ridden) this.rig = compose(carried, poseAt(scale(feet, -1)));
  }

  rise(byM: number): void {
    this.rig = { ...this.rig, position: add(this.rig.position, vec(0, byM, 0)) };
  }

  /** The rig at another time, if the player stays on what they stand on. */
  rigAt(timeMs?: number): Motion {
    const { ridden } = this.session.platforms;
    return ridden && timeMs !== undefined ? fixedTo(ridden, this.rig)(timeMs) : still(this.rig);
  }

  inRig(point: Vec3, timeMs?: number): Vec3 {
    return relative(this.rigAt(timeMs), poseAt(point)).position;
  }

  inWorld(point: Vec3, timeMs?: number): Vec3 {
    return compose(this.rigAt(timeMs), poseAt(point)).position;
  }

  /** A place that moves with the platform that it is now over, if there is one. */
  place(point: Vec3): Place {
    const { platforms, nowMs } = this.session;
    return follow(platformUnder(platforms.all, point, nowMs), point);
  }

  /** A place for the feet, which moves with the platform that a player would board there. */
  spot(feet: Vec3): Place {
    return follow(
      this.#deckAt(feet, ({ pose }) => pose),
      feet,
    );
  }

  #deckAt(feet: Vec3, poseOf: (platform: SeenPlatform) => Pose): SeenPlatform | undefined {
    return this.session.platforms.all.find((it) => Math.abs(heightOver(it.deck, poseOf(it), feet)) <= STEP_UP_M);
  }
}

function follow(platform: SeenPlatform | undefined, point: Vec3): Place {
  const motion = fixedTo(platform, poseAt(point));
  return (timeMs) => motion(timeMs).position;
}

import { platformUnder } from "../../../netcode/platform/deck.ts";
import type { Path } from "../../../netcode/flight/path.ts";
import { compose, type Pose, relative } from "../../../schema/pose.ts";
import type { Platforms, SeenPlatform } from "../platforms.ts";
import type { Episode } from "./episode.ts";

/** A flight is drawn in a platform's frame from this long before it gets there, so that the change is over by then. */
const BOARDING_S = 0.4;

/**
 * Platforms are drawn at the present, and someone else's body in the past. So a body that moves over a platform is drawn
 * in that platform's frame.
 */
export class Aboard {
  #platform: SeenPlatform | undefined;
  #restingOn: SeenPlatform | undefined;
  #key: object | undefined;

  /** `absorb` is told of the step that a change of frame makes. */
  constructor(
    readonly platforms: Platforms,
    readonly absorb: (from: Pose, to: Pose) => void,
  ) {}

  /** Where to draw a body that is at rest. */
  rest({ key, platform, motion }: Episode): Pose {
    const carrier = this.platforms.carrierOf({ key, platform });
    if (carrier) this.#restingOn = carrier;
    // A platform is removed in the same patch in which its load starts to fall, which is shown a frame later.
    return platform !== undefined && this.#restingOn ? compose(this.#restingOn.pose, motion) : motion;
  }

  /** Where to draw the pose that a moving body had at `atMs`. A flight also gives its path and time. */
  place({ key, joint }: Episode, pose: Pose, atMs: number, flight?: { path: Path; shownS: number }): Pose {
    const { all } = this.platforms;
    if (joint || (all.length === 0 && !this.#platform)) return pose;
    const soon = flight?.path.positionAt(flight.shownS + BOARDING_S);
    const platform =
      platformUnder(all, pose.position, atMs) ?? (soon && platformUnder(all, soon, atMs + 1000 * BOARDING_S));
    const on = (carrier: SeenPlatform | undefined): Pose =>
      carrier ? compose(carrier.pose, relative(carrier.route.at(atMs), pose)) : pose;
    if (key === this.#key && platform !== this.#platform) this.absorb(on(this.#platform), on(platform));
    this.#key = key;
    this.#platform = platform;
    return on(platform);
  }
}

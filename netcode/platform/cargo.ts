// The server's side of the bodies that platforms carry. The state holds such a body's pose in its platform's frame.
import { compose, type Motion, type Pose, relative, still } from "../../schema/pose.ts";
import { anchored, motionFields, readMotion } from "../../schema/shared.ts";
import type { BodySample } from "../../schema/tracks.ts";
import { distance, ZERO } from "../../schema/vector.ts";
import type { Body } from "../authority/body.ts";
import { leaveTrail, place } from "../authority/epoch.ts";
import { carryAlong, outOfFrame, type Platform, platformUnder } from "./deck.ts";

/** Where in the world a resting body is. */
export function restingMotion({ state, platform }: Body, nowMs: number): Motion {
  return platform ? outOfFrame(platform.route.at(nowMs), readMotion(state)) : readMotion(state);
}

/** A client's clock, and its news of the platform's moves, can put a report this far from where the server has it. */
const SLACK_M = 2;

/** Stows a body whose owner says that it has come to rest on a platform, if it can have. */
export function stowReported(body: Body, platform: Platform | undefined, local: Pose): void {
  if (!platform) return;
  const { position } = compose(platform.route.at(body.last.atMs), local);
  const over = platformUnder([platform], position, body.last.atMs);
  if (over && distance(position, body.last.position) <= SLACK_M) stow(body, platform, local);
}

/** Makes a resting body part of a platform's load, at a pose in its frame. */
function stow(body: Body, platform: Platform, local: Pose): void {
  body.platform = platform;
  Object.assign(body.state, motionFields(still(local)), { platform: platform.id });
}

/** Keeps the arbiter's records of the bodies on platforms up to date. */
export class Cargo {
  /** The bodies that rested on a platform at the last tick. */
  readonly load: Body[] = [];
  /** The bodies that were added on a platform, and return to it. */
  readonly #homes = new WeakMap<Body, { platform: Platform; local: Pose }>();

  constructor(
    readonly platforms: ReadonlyMap<string, Platform>,
    readonly bodies: ReadonlyMap<string, Body>,
  ) {}

  /** Stows a body that the room has just set down, if that is over a deck. */
  board(body: Body, nowMs: number): void {
    const platform = this.#under(body, nowMs);
    if (!platform) return;
    const frame = platform.route.at(nowMs);
    if (body.last.position === body.home.position)
      this.#homes.set(body, { platform, local: relative(frame, body.home) });
    stow(body, platform, relative(frame, readMotion(body.state)));
  }

  /** Stows the bodies that lie over a platform which has just been added. */
  boardAll(nowMs: number): void {
    for (const body of this.bodies.values()) {
      if (!this.#under(body, nowMs)) continue;
      place(body, { ...readMotion(body.state), position: body.last.position });
      this.board(body, nowMs);
    }
  }

  follow(nowMs: number): void {
    this.load.length = 0;
    if (this.platforms.size === 0) return;
    for (const body of this.bodies.values()) {
      const home = this.#homes.get(body);
      if (home && this.platforms.get(home.platform.id) === home.platform)
        body.home = compose(home.platform.route.at(nowMs), home.local);
      if (body.platform) {
        // A player's act comes late, and is checked against where the body has been.
        body.last = { position: restingMotion(body, nowMs).position, atMs: nowMs };
        leaveTrail(body, body.last.position);
        this.load.push(body);
      } else if (body.sample && body.state.mode === "flight") this.#bring(body, body.sample, nowMs);
    }
  }

  /** If its owner vanishes, a body goes on from its last sample, which the platform must not have left behind. */
  #bring(body: Body, sample: BodySample, nowMs: number): void {
    const sent = { ...sample.pose, velocity: sample.velocity, spin: ZERO };
    const { position, rotation, velocity } = carryAlong(this.platforms.values(), sent, body.sampleMs, nowMs);
    if (position === sent.position) return;
    body.sample = { ...sample, pose: { position, rotation }, velocity };
    body.sampleMs = nowMs;
    leaveTrail(body, position);
  }

  #under({ state, platform, last }: Body, nowMs: number): Platform | undefined {
    const loose = this.platforms.size > 0 && state.mode === "rest" && !platform && !anchored(state);
    return loose ? platformUnder(this.platforms.values(), last.position, nowMs) : undefined;
  }
}

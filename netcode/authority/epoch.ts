// A body's epoch counts its hand-overs: each grab, launch and placement starts a new one. Acts and samples name their
// epoch, so that late ones can be told from current ones. On the wire and in recordings the field is `tenure`.
import { compose, type Motion, type Pose, still } from "../../schema/pose.ts";
import { type BodyState, readMotion, setMotion } from "../../schema/shared.ts";
import type { Avatar } from "../../schema/tracks.ts";
import { limit, type Vec3, ZERO } from "../../schema/vector.ts";
import { Joint } from "../joint/joint.ts";
import { pathFrom } from "../joint/path.ts";
import { type Platform, platformUnder, stillOn } from "../platform/deck.ts";
import type { Body } from "./body.ts";
import { elapsedS, unpublish } from "./paths.ts";
import { gripOf } from "./hold.ts";

const TRAIL_LENGTH = 200;

type Start = Partial<Pick<BodyState, "atMs" | "struck" | "takenS" | "hand">> &
  Pick<BodyState, "mode" | "owner" | "by" | "act" | "streamed">;

/** Remembers a position at which a delayed player may still see the body. */
export function leaveTrail({ trail }: Body, position: Vec3): void {
  if (trail.push(position) > TRAIL_LENGTH) trail.shift();
}

/** Where a held body is when its holder's hands are those of `avatar`. */
export function heldPose(state: BodyState, avatar: Avatar): Pose {
  const offset = readMotion(state);
  const grip = gripOf(avatar, state.hand, offset);
  return Joint.of(state)?.follow(grip, offset) ?? (state.snap ? grip : compose(grip, offset));
}

/** Starts the next epoch. For a held body, `motion` is its pose relative to the hand. */
export function beginEpoch(body: Body, given: Motion, start: Start): void {
  const { state } = body;
  const { mode, owner, by, act } = start;
  // A jointed body never leaves its joint, and everyone can work out its motion, so it is never streamed.
  const joint = Joint.of(state);
  const motion = joint && mode !== "held" ? joint.at(joint.valueAt(given), joint.speedOf(given)) : given;
  const streamed = start.streamed && !joint;
  if (state.mode === "rest") leaveTrail(body, body.last.position);
  const epoch = state.tenure + 1;
  setMotion(state, motion);
  state.tenure = epoch;
  state.mode = mode;
  state.owner = owner;
  state.holder = mode === "held" ? owner : 0;
  state.by = by;
  state.act = act;
  state.streamed = streamed;
  state.struck = start.struck ?? false;
  state.socket = state.platform = "";
  if (start.atMs !== undefined) state.atMs = start.atMs;
  if (start.takenS !== undefined) state.takenS = start.takenS;
  if (start.hand !== undefined) state.hand = start.hand;
  const { position } = motion;
  const { atMs } = state;
  unpublish(body);
  body.tended = body.sample = body.platform = body.holding = undefined;
  body.last = { position, atMs };
  if (act > 0) body.lastActs.set(by, { act, epoch });
  if (mode === "flight" && !streamed)
    body.flight = {
      path: pathFrom(state, epoch, readMotion(state)),
      epoch,
      atMs,
      heardMs: atMs,
      characters: 0,
      unable: new Set(),
    };
}

/** Takes the body from whoever has it, and sets it down. Pending grabs of it will be refused. */
export function place(body: Body, pose: Pose): void {
  beginEpoch(body, still(pose), { mode: "rest", owner: 0, by: 0, act: 0, streamed: false });
  claimForRoom(body);
  body.flight = undefined;
}

/** Makes the epoch that has just begun the room's doing, so that no player's act from before it counts. */
export function claimForRoom(body: Body): void {
  Object.assign(body, { takenEpoch: body.state.tenure, trail: [], lastHolder: 0, thrower: 0, toucher: 0 });
}

/** Starts a flight, for `owner` to simulate, from where the body was last known to be. */
export function letFall(body: Body, owner: number, platforms: ReadonlyMap<string, Platform>, nowMs: number): void {
  const { state, sample, flight } = body;
  const avatar = body.holding?.avatar();
  const held = avatar && heldPose(state, avatar);
  const onPath = flight?.epoch === state.tenure ? flight.path.at(elapsedS(flight, nowMs)) : readMotion(state);
  const flying = sample
    ? { ...sample.pose, velocity: sample.velocity, spin: ZERO }
    : { ...onPath, velocity: limit(onPath.velocity, state.maxSpeedMps) };
  const heldMs = body.holding?.sampleMs ?? nowMs;
  const ridden = avatar && !state.joint ? platformUnder(platforms.values(), avatar.head.position, heldMs) : undefined;
  const motion = state.mode === "held" ? stillOn(ridden, sample?.pose ?? held ?? body.home, heldMs, nowMs) : flying;
  const { streamed } = state;
  beginEpoch(body, motion, { mode: "flight", owner, by: streamed ? owner : 0, act: 0, atMs: nowMs, streamed });
}

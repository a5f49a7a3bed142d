import {
  type BodyView,
  GameClient,
  type GameView,
  type Input,
  type Session,
  type TimedForce,
} from "../../api/client.ts";
import {
  type Avatar,
  avatarTrack,
  clamp,
  type ForceSource,
  History,
  Quat,
  tipOfAvatar,
  vec,
  Vec3,
} from "../../api/schema.ts";
import { INTERVAL_MS, unbroken } from "./rules/breaks.ts";
import { CUBE, holds, isBehind, MARK, NEAR_M, padAt, pushOn, slide, TRAVEL_M } from "./rules/cube.ts";
import { CUT, FELT, slidingTrack, type ThresholdState, type ThresholdStep } from "./state.ts";

/** A finished run. */
export interface ThresholdRun {
  /** It is missing if the answers turned too seldom. */
  thresholdMs?: number;
  answers: { levelMs: number; felt: boolean; staircase: number }[];
}

export interface ThresholdView extends GameView {
  force: Vec3;
  step: ThresholdStep;
  /** How much of the interval has passed, from 0 to 1. */
  progress: number;
  /** The cube is on its mark. */
  held: boolean;
  /** The tip is on the cube's left, and must go round it. */
  behind?: boolean;
  /** A force device has just cut or weakened the force, so the interval starts again. */
  cut?: true;
  answered: number;
  questions: number;
  /** In the results, outside a study. */
  run?: ThresholdRun;
}

const LONGEST_STEP_MS = 100;
/** For how long the player is told of a cut. */
const CUT_SHOWN_MS = 2500;

export class ThresholdClient extends GameClient<ThresholdState, ThresholdView> implements ForceSource {
  // What has happened, kept so that the hand and the screen can each be given it late.
  readonly #cubes = new History<Vec3>(Vec3.lerp);
  readonly #tips = new History<Vec3>(Vec3.lerp);
  readonly #avatars = new History<Avatar>(avatarTrack.blend);
  #edges: number[] = [];
  #x = MARK.x + TRAVEL_M;
  #share = 1;
  #late = Vec3.ZERO;
  #pad: boolean | undefined;
  /** The question that has been answered, until the server moves on. */
  #sent: string | undefined;
  /** The last interval in which the device cut the force, and the room time at which it did. */
  #cut: { fromMs: number; atMs: number; sent: boolean } | undefined;

  constructor(session: Session) {
    super(session);
    // What was sent while the connection was down is lost. An answer is asked for again, and a cut is reported again.
    session.on("resumed", () => {
      this.#sent = undefined;
      if (this.#cut) this.#cut.sent = false;
    });
  }

  /** Answers the question that is being asked, as touching a pad does. */
  answer(felt: boolean): void {
    const { phase, answered, trial } = this.state;
    if (phase !== "playing" || this.#step !== "answer" || this.session.seat === 0) return;
    this.#sent = `${trial}/${answered}`;
    this.session.room.send(FELT, { question: answered, felt });
  }

  /** Given the device's time, on the clock of `performance.now()`, the breaks are exact to the millisecond. */
  forceAt(tip: Vec3, localMs?: number): Vec3 {
    const { handFromMs } = this.state;
    const atMs = localMs === undefined ? undefined : this.session.clock.roomMs(localMs) - handFromMs;
    const share = atMs === undefined ? this.#share : unbroken(this.#edges, atMs, atMs + 1);
    return Vec3.scale(this.#push(tip), share);
  }

  timedForce(): TimedForce {
    const sinceMs = this.session.clock.roomMs(performance.now()) - this.state.handFromMs;
    // After a long break a hand lurches faster than the cube follows, and losing touch would feel like another break.
    const steady = (tip: Vec3): boolean => this.state.step === "feel" && holds(tip, this.#x, NEAR_M.lost);
    const forceAt = (tip: Vec3): Vec3 => (steady(tip) ? vec(CUBE.pushN, 0, 0) : this.#push(tip));
    return { forceAt, breaksMs: this.#edges.map((edgeMs) => edgeMs - sinceMs) };
  }

  /** A cut feels like a break, so an interval that has one does not count. */
  forceWeakened(): void {
    const { fromMs, handFromMs } = this.state;
    const atMs = this.session.clock.roomMs(performance.now());
    if (this.#step === "feel" && atMs >= handFromMs) this.#cut = { fromMs, atMs, sent: false };
  }

  #push(tip: Vec3): Vec3 {
    return this.state.handFromMs > this.state.fromMs ? this.#late : pushOn(tip, this.#x);
  }

  /** After an answer or a cut, the player does not wait for the server to move on. */
  get #step(): ThresholdStep {
    const { step, trial, answered, fromMs } = this.state;
    return this.#sent === `${trial}/${answered}` || this.#cut?.fromMs === fromMs ? "hold" : step;
  }

  protected play(input: Input | undefined, view: GameView): ThresholdView {
    const { nowMs } = view;
    const { fromMs, handFromMs, screenFromMs, answered, questions, edges } = this.state;
    const stepMs = clamp(this.session.stepMs, 1, LONGEST_STEP_MS);
    this.#edges = [...edges];
    // A frame gets the mean over its whole length, so that a break between two frames is not missed.
    const shareSince = (startMs: number): number => unbroken(this.#edges, nowMs - stepMs - startMs, nowMs - startMs);

    const avatar = view.avatars[0];
    const tip = avatar && tipOfAvatar(avatar);
    this.#x = slide(this.#x, tip, shareSince(fromMs), stepMs / 1000);
    const position = { ...MARK, x: this.#x };
    this.#cubes.push(nowMs, position);
    if (input) this.session.outbox.write(slidingTrack, { position });
    if (avatar && tip) {
      this.#avatars.push(nowMs, avatar);
      this.#tips.push(nowMs, tip);
      const feltMs = nowMs - (handFromMs - fromMs);
      this.#late = pushOn(this.#tips.at(feltMs)!, this.#cubes.at(feltMs)!.x);
    }
    this.#share = shareSince(handFromMs);

    const pad = input && tip ? padAt(tip) : undefined;
    if (pad !== undefined && pad !== this.#pad) this.answer(pad);
    this.#pad = pad;

    const cut = this.#cut;
    if (cut && !cut.sent) {
      this.session.outbox.send(CUT, cut.fromMs);
      cut.sent = true;
    }

    const shownMs = nowMs - (screenFromMs - fromMs);
    const held = tip !== undefined && holds(tip, this.#x, NEAR_M.held);
    const behind = tip !== undefined && isBehind(tip, this.#x);
    const pose = { position: this.#cubes.at(shownMs)!, rotation: Quat.IDENTITY };
    const cube: BodyView = { id: CUBE.id, kind: CUBE.id, pose, mode: held ? "held" : "rest", holder: held ? 1 : 0 };
    const step = this.#step;
    return Object.assign(view, {
      // The head is never delayed: that would make people sick.
      avatars: avatar ? [{ ...avatar, ...this.#avatars.at(shownMs), head: avatar.head }] : [],
      bodies: [cube],
      force: input && tip ? this.forceAt(tip) : Vec3.ZERO,
      progress: step === "feel" ? clamp((nowMs - handFromMs) / INTERVAL_MS, 0, 1) : 0,
      ...{ step, held, behind, answered, questions, run: this.#run() },
      ...(cut && nowMs - cut.atMs < CUT_SHOWN_MS && { cut: true as const }),
    });
  }

  #run(): ThresholdRun | undefined {
    const { run } = this.state;
    if (!run) return undefined;
    const answers = run.levelsMs.map((levelMs, i) => ({ levelMs, felt: run.felt[i]!, staircase: run.staircases[i]! }));
    return { thresholdMs: run.thresholdMs || undefined, answers };
  }
}

export default async function load(): Promise<(session: Session) => ThresholdClient> {
  return (session) => new ThresholdClient(session);
}

import { CARRY_STEP_S, type Grip, type Hold, type Load, type Touch } from "../../schema/carry.ts";
import type { Pose } from "../../schema/pose.ts";
import { add, distance, length, scale, type Vec3 } from "../../schema/vector.ts";
import { between, GUESSING_MS, type Holding, outOfLine, softened, STALL_MS, WAIT_MS } from "./coupling.ts";
import { firmnessFor, Give, KNEE_M } from "./give.ts";
import type { HandStream } from "./hand.ts";
import { graceFor, LeewayGauge } from "./leeway.ts";
import { Slack } from "./slack.ts";

/** The grip failed or a hand let go, a holder was silent for too long, or a holder left the room. */
export type CarryDropCause = "released" | "silent" | "left";

/** `seat` is the holder that it is about, or 0. `atMs` and `pose` are the judged instant's. */
export type CarryVerdict = { holders: number[]; seat: number; atMs: number; pose: Pose } & (
  { type: "lift" | "wait" | "resume" } | { type: "drop"; cause: CarryDropCause }
);

const STEP_MS = CARRY_STEP_S * 1000;
/** Hands further from a free body's centre than this do not hold its clock back. */
const NEAR_M = 2;
/** If the body's clock falls further behind than this, it skips, since the hands' histories go back no further. */
const LONGEST_REPLAY_MS = 3000;

/** While a holder is guessing, the coupling softens so that no spring is pulled further past the knee than this. */
const EXCUSED_M = 0.004;

interface Holder {
  seat: number;
  slack: Slack;
  /** For how long its client has been showing a wait. */
  blindMs: number;
}

/** Steps one body with its holders' hands, and decides when it waits and when it drops. */
export class CarryJudge {
  /** The instant that the body has reached, in room time. */
  timeMs = 0;
  /** If true, both hands are read at `timeMs`, and the coupling softens with delay. If false, the latest samples act. */
  sameInstant = true;
  #give = new Give();
  #leeway = new LeewayGauge(false);
  /** For how long a holder has heard nothing, once that has made them guess. */
  #guessedMs = 0;
  /** The holder that the body waits for, or 0; and when it will drop. */
  waitingFor = 0;
  dropAtMs = 0;
  #holders: Holder[] = [];
  #blindSeat = 0;
  #verdicts: CarryVerdict[] = [];
  /** Seats that lost the body by silence or by leaving, whose old samples must not take it again. */
  readonly #barredUntilMs = new Map<number, number>();

  /** What hands did before `addedMs` is ignored, or a new body would relive the last few seconds of an old one. */
  constructor(
    readonly load: Load,
    readonly addedMs: number,
  ) {}

  /** The share of the stiffness that suits the holders' delay. */
  get firmness(): number {
    return this.sameInstant ? this.#give.near : 1;
  }

  get holders(): number[] {
    return this.#holders.map(({ seat }) => seat);
  }

  /** The grips to send to clients. Each anchor includes the slack, since clients know only where the hands really are. */
  get grips(): Grip[] {
    return this.load.grips.map((grip) => {
      const slack = this.#holders.find(({ seat }) => seat === grip.seat)?.slack;
      return slack ? { ...grip, anchor: add(grip.anchor, slack.offset) } : grip;
    });
  }

  place(pose: Pose): void {
    this.load.place(pose);
    this.#letGo();
  }

  /** Steps the body as far as the hands are known, and returns what happened, in order. */
  advance(nowMs: number, streams: HandStream[]): CarryVerdict[] {
    const streamOf = (seat: number): HandStream | undefined => streams.find((stream) => stream.seat === seat);
    const silent = ({ heardMs }: HandStream): boolean => nowMs - heardMs > STALL_MS;
    for (const { seat, blindMs } of this.#holders) {
      const stream = streamOf(seat);
      // `blindMs` ends the wait for a holder who sends but hears nothing. A holder who is also silent times out first.
      if (!stream) this.#abandon(seat, "left", nowMs);
      else if (nowMs - stream.heardMs > STALL_MS + WAIT_MS || blindMs > WAIT_MS + STALL_MS)
        this.#abandon(seat, "silent", nowMs);
    }
    const near = streams.filter(
      (stream) => !silent(stream) && distance(stream.history.newest!.value.point, this.load.pose.position) < NEAR_M,
    );
    const held = (): HandStream[] => this.#holders.map(({ seat }) => streamOf(seat)!);
    const untilMs = (): number => {
      if (!this.sameInstant) return nowMs;
      const free = this.#holders.length === 0;
      const knownMs = Math.min(nowMs, ...(free ? near : held()).map(({ history }) => history.newest!.timeMs));
      return free ? Math.max(knownMs, nowMs - LONGEST_REPLAY_MS) : knownMs;
    };
    const skipped = Math.floor((untilMs() - LONGEST_REPLAY_MS - this.timeMs) / STEP_MS);
    if (skipped > 0) {
      this.timeMs += skipped * STEP_MS;
      for (const { slack } of this.#holders) slack.wait();
    }
    // Ticks fall on whole steps, and rounding must not give one tick no step and the next two.
    while (this.timeMs + STEP_MS <= untilMs() + 1) {
      this.timeMs += STEP_MS;
      if (this.#holders.length === 0) this.#stepFree(near);
      else this.#stepHeld(held(), !this.sameInstant && held().some(silent));
    }
    this.#noteWait(held().find(silent), nowMs);
    return this.#verdicts.splice(0);
  }

  /** The hand at the judged instant. It is undefined where a hidden tab or a lost connection left a hole in the stream. */
  #holdOf({ history }: HandStream): Hold | undefined {
    if (!this.sameInstant || this.timeMs >= history.newest!.timeMs) return history.newest!.value;
    const index = history.samples.findLastIndex(({ timeMs }) => timeMs <= this.timeMs);
    const [before, after] = [history.samples[index], history.samples[index + 1]!];
    return before && after.timeMs - before.timeMs <= STALL_MS ? history.at(this.timeMs) : undefined;
  }

  #stepFree(streams: HandStream[]): void {
    const touches = streams.flatMap((stream): Touch[] => {
      const hold =
        this.timeMs > (this.#barredUntilMs.get(stream.seat) ?? this.addedMs) ? this.#holdOf(stream) : undefined;
      return hold ? [{ seat: stream.seat, point: hold.point, gripping: hold.gripping }] : [];
    });
    this.load.step(touches);
    if (!this.load.carried) return;
    this.#holders = this.load.grips.slice(0, 2).map(({ seat }) => ({
      seat,
      slack: new Slack(touches.find((touch) => touch.seat === seat)!.point),
      blindMs: 0,
    }));
    this.#leeway = new LeewayGauge(this.load.feel.pressed);
    this.#verdicts.push({ type: "lift", ...this.#about(0) });
  }

  #stepHeld(streams: HandStream[], stalled: boolean): void {
    const { load } = this;
    const holders = this.#holders;
    const holds = streams.map((stream) => this.#holdOf(stream));
    holders.forEach((holder, i) => (holder.blindMs = holds[i]?.blind ? holder.blindMs + STEP_MS : 0));
    this.#blindSeat = holders.find(({ blindMs }) => blindMs > 0)?.seat ?? 0;
    if (stalled || this.#blindSeat !== 0 || holds.includes(undefined)) {
      for (const { slack } of holders) slack.wait();
      return;
    }
    const hands = holders.map(({ seat, slack }, i) => ({
      point: slack.follow(holds[i]!.point),
      anchor: load.grips.find((grip) => grip.seat === seat)!.anchor,
    }));
    const guessing = holds.some((hold) => hold!.guessing);
    const points = this.sameInstant
      ? this.#couple(hands[0]!, hands[1]!, streams[0]!.delayMs + streams[1]!.delayMs, guessing)
      : hands.map(({ point }) => point);
    load.step(holders.map(({ seat }, i) => ({ seat, point: points[i]!, gripping: holds[i]!.gripping })));
    if (load.carried) return;
    const gone = this.holders.filter((seat) => !load.grips.some((grip) => grip.seat === seat));
    this.#verdicts.push({ type: "drop", cause: "released", ...this.#about(gone.length === 1 ? gone[0]! : 0) });
    this.#letGo();
  }

  /** Takes one step of the coupling, and returns where the two hands act through it. */
  #couple(a: Holding, b: Holding, delayMs: number, guessing: boolean): Vec3[] {
    const { pressed } = this.load.feel;
    this.#guessedMs = guessing ? Math.max(GUESSING_MS, this.#guessedMs + STEP_MS) : 0;
    this.#leeway.step(a, b, CARRY_STEP_S, delayMs, this.#guessedMs);
    const out = outOfLine(a, b, pressed, this.#leeway.after(0), pressed ? graceFor(delayMs) : 0);
    const near = firmnessFor(delayMs);
    const beyondM = guessing ? length(out) - KNEE_M / near : 0;
    // A held body is lost by distance and not by force, so delay alone does not let its hands part further.
    const far = Math.min(pressed ? near : 1, EXCUSED_M / Math.max(0, beyondM));
    this.#give.step(between(a, b), length(out), CARRY_STEP_S, delayMs, { near, far });
    return [softened(a.point, out, this.#give), softened(b.point, scale(out, -1), this.#give)];
  }

  #abandon(seat: number, cause: CarryDropCause, nowMs: number): void {
    if (this.#holders.length === 0) return;
    this.#verdicts.push({ type: "drop", cause, ...this.#about(seat) });
    this.#barredUntilMs.set(seat, nowMs + STALL_MS);
    this.timeMs += Math.max(0, Math.floor((nowMs - STALL_MS - this.timeMs) / STEP_MS)) * STEP_MS;
    this.#letGo();
  }

  #noteWait(silent: HandStream | undefined, nowMs: number): void {
    const seat = silent?.seat ?? this.#blindSeat;
    if (seat === this.waitingFor) return;
    const blindMs = this.#holders.find((holder) => holder.seat === seat)?.blindMs ?? 0;
    this.dropAtMs = seat === 0 ? 0 : WAIT_MS + (silent ? silent.heardMs + STALL_MS : nowMs - blindMs);
    if (seat === 0) this.#verdicts.push({ type: "resume", ...this.#about(this.waitingFor) });
    else if (this.waitingFor === 0) this.#verdicts.push({ type: "wait", ...this.#about(seat) });
    this.waitingFor = seat;
  }

  #about(seat: number): Pick<CarryVerdict, "holders" | "seat" | "atMs" | "pose"> {
    return { holders: this.holders, seat, atMs: this.timeMs, pose: this.load.pose };
  }

  #letGo(): void {
    this.#holders = [];
    this.#give = new Give();
    this.#blindSeat = this.#guessedMs = this.waitingFor = this.dropAtMs = 0;
  }
}

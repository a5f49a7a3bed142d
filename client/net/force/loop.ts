// The device's loop and its watchdog. They run in a worker, since a page that has stalled cannot send a zero.
import { addScaled, length, limit, sub, type Vec3, ZERO } from "../../../schema/vector.ts";
import { Damper } from "./damper.ts";
import type { DriverLink, ForceDriver } from "./driver.ts";
import { FORCE_LIMITS, Limiter } from "./limiter.ts";
import { type ForcePort, type ToLoop, type ToPage, TRIAL_STALL_MS } from "./messages.ts";
import { forceOf, type LocalModel, stiffnessOf } from "./model.ts";

/** A model lasts through one dropped frame at 60 Hz. Then the force falls, at its limited rate. */
const STALE_MS = 35;
/** By this age the watchdog sends a zero, whether or not the device has asked. With its own period, that is under 50 ms. */
const DEAD_MS = 44;
const WATCH_MS = 4;
/** The device is given a zero after this long without a position, and is given up after the second time. */
const [QUIET_MS, GONE_MS] = [25, 1000];
/** Opening may wait for the person to answer their browser's question about local devices. */
const OPENING_MS = 30_000;
/** The page is told of the handle this often. One that is not drawing is told less often, since its messages queue. */
const [TELL_MS, TELL_IDLE_MS] = [3, 50];
/** The step from one frame's model to the next is spread over about a frame, or it would be felt as a buzz. */
const LONGEST_BLEND_MS = 17;
const TRIAL_STALLS = 3;

const STOPS_WITH_PAGE =
  "This browser stops the device's loop while the page is busy, so a force could not be ended in time. Use Chrome or Edge.";

interface Frame {
  model: LocalModel;
  stiffnessNpm: number;
  breaksMs: number[];
  cameMs: number;
  /** What the frame before gave beyond this one as it came, which dies away over `blendMs`. */
  step: Vec3;
  blendMs: number;
}

function unbrokenForce({ model, step, cameMs, blendMs }: Frame, at: Vec3, nowMs: number): Vec3 {
  return addScaled(forceOf(model, at), step, Math.max(0, 1 - (nowMs - cameMs) / blendMs));
}

class Loop {
  readonly #limiter: Limiter;
  readonly #damper = new Damper();
  readonly #watchdog = setInterval(() => this.#watch(), WATCH_MS);
  #link: DriverLink | undefined;
  #phase: "opening" | "trying" | "running" | "stopping" | "ended" = "opening";
  #frame: Frame | undefined;
  #at = ZERO;
  #heardMs = performance.now();
  #framedMs = -Infinity;
  #toldMs = -Infinity;
  #longestGapMs = 0;
  #trials = 0;
  #stalls = 0;

  constructor(
    readonly driver: ForceDriver,
    readonly tell: (message: ToPage) => void,
    { url, maxN }: Extract<ToLoop, { type: "start" }>,
  ) {
    this.#limiter = new Limiter(maxN);
    this.#guarded(() => {
      const position = (at: Vec3): void => this.#guarded(() => this.#turn(at));
      this.#link = driver.open({ position, failed: (why) => this.#end(why) }, url);
    });
  }

  hear(message: ToLoop): void {
    if (message.type === "stalled" && this.#phase === "trying") this.#judgeTrial();
    if (message.type === "model" && this.#phase === "running") this.#take(message.model, message.breaksMs);
    if (message.type === "release" || message.type === "stop") {
      this.#frame = undefined;
      this.#limiter.rampAgain();
    }
    if (message.type === "stop" && this.#phase !== "ended") this.#phase = "stopping";
  }

  #take(model: LocalModel, breaksMs: number[]): void {
    const cameMs = (this.#framedMs = performance.now());
    const before = this.#frame;
    const gap = before ? sub(unbrokenForce(before, this.#at, cameMs), forceOf(model, this.#at)) : ZERO;
    const step = Number.isFinite(length(gap)) ? limit(gap, FORCE_LIMITS.mostN) : ZERO;
    const blendMs = Math.min(LONGEST_BLEND_MS, 1 + cameMs - (before?.cameMs ?? 0));
    this.#frame = { model, stiffnessNpm: stiffnessOf(model), breaksMs, cameMs, step, blendMs };
  }

  #turn(at: Vec3): void {
    if (this.#phase === "ended") return;
    if (![at.x, at.y, at.z].every(Number.isFinite))
      return this.#end("The device gave a position that is not a number.");
    const nowMs = performance.now();
    if (this.#phase === "opening") this.#startTrial();
    else this.#longestGapMs = Math.max(this.#longestGapMs, nowMs - this.#heardMs);
    [this.#at, this.#heardMs] = [at, nowMs];
    this.#expire(nowMs);
    const limiter = this.#limiter;
    const frame = this.#frame;
    const broken = frame && frame.breaksMs.filter((edgeMs) => edgeMs <= nowMs - frame.cameMs).length % 2 === 1;
    this.#damper.follow(nowMs, at);
    const wanted = frame && this.#damper.damped(unbrokenForce(frame, at, nowMs), frame.stiffnessNpm);
    const force = limiter.step(nowMs, at, wanted, frame?.stiffnessNpm, broken);
    this.#link?.push(force);
    if (nowMs - this.#toldMs >= (nowMs - this.#framedMs < GONE_MS ? TELL_MS : TELL_IDLE_MS)) this.#report(nowMs);
  }

  #report(nowMs: number): void {
    if (this.#phase !== "running") return;
    this.#toldMs = nowMs;
    const { force, strength, periodMs } = this.#limiter;
    const { name } = this.driver;
    this.tell({ type: "turn", name, at: this.#at, force, strength, rateHz: 1000 / periodMs, stalls: this.#stalls });
  }

  #expire(nowMs: number): void {
    if (!this.#frame || nowMs - this.#frame.cameMs <= STALE_MS) return;
    this.#frame = undefined;
    this.#stalls++;
  }

  #watch(): void {
    const nowMs = performance.now();
    const quietMs = nowMs - this.#heardMs;
    if (quietMs > (this.#phase === "opening" ? OPENING_MS : GONE_MS))
      return this.#end("The device does not answer. Check its cables, and that its service is running.");
    this.#expire(nowMs);
    if (quietMs > QUIET_MS || nowMs - this.#framedMs > DEAD_MS) {
      const { force, strength } = this.#limiter;
      this.#limiter.cut();
      if (length(force) > 0) this.#guarded(() => this.#link?.push(ZERO));
      // A late service gives no turn in which the page could be told of the cut.
      if (strength > 0) this.#report(nowMs);
    }
    if (this.#phase === "stopping" && length(this.#limiter.force) === 0) this.#end();
  }

  /** A browser may pass a worker's sockets through the page's thread. The watchdog would then be of no use. */
  #startTrial(): void {
    [this.#phase, this.#longestGapMs] = ["trying", 0];
    this.#trials++;
    this.tell({ type: "stall" });
  }

  #judgeTrial(): void {
    const gapMs = Math.max(this.#longestGapMs, performance.now() - this.#heardMs);
    if (gapMs < 0.8 * TRIAL_STALL_MS) this.#phase = "running";
    // The next position begins another trial, since one gap may be chance.
    else if (this.#trials < TRIAL_STALLS) this.#phase = "opening";
    else this.#end(STOPS_WITH_PAGE);
  }

  #guarded(act: () => void): void {
    try {
      act();
    } catch (error) {
      this.#end(`The ${this.driver.name} driver failed: ${error instanceof Error ? error.message : String(error)}`);
    }
  }

  #end(why?: string): void {
    if (this.#phase === "ended") return;
    this.#phase = "ended";
    clearInterval(this.#watchdog);
    this.#guarded(() => this.#link?.push(ZERO));
    this.#guarded(() => this.#link?.close());
    if (why) this.tell({ type: "failed", why });
  }
}

/** Call it in a worker of your own, and give that worker to a `ForceDevice`. Nothing is opened until that is started. */
export function serveForce(driver: ForceDriver, port: ForcePort = globalThis): void {
  let loop: Loop | undefined;
  port.addEventListener("message", (event) => {
    const message = (event as MessageEvent<ToLoop>).data;
    if (message.type === "start") loop ??= new Loop(driver, (reply) => port.postMessage(reply), message);
    else loop?.hear(message);
  });
}

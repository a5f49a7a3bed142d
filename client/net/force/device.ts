// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- No import can bring in an ambient module.
/// <reference path="./inline-worker.d.ts" />
import { callable, check, fields, finite, only, optional, positive, rule, vector } from "../../../core/check.ts";
import { Events, Teardown } from "../../../core/events.ts";
import type { ForceSource } from "../../../gamekit/stylus.ts";
import { IDENTITY, inverse, type Quat, rotate } from "../../../schema/pose.ts";
import { add, addScaled, scale, sub, type Vec3, ZERO } from "../../../schema/vector.ts";
import { checkSession } from "../misuse.ts";
import type { Session } from "../session.ts";
import { FORCE_LIMITS } from "./limiter.ts";
import { type ForcePort, type ForceReading, type ToLoop, type ToPage, TRIAL_STALL_MS, type Turn } from "./messages.ts";
import { fitModel } from "./model.ts";

export type ForceStatus = "off" | "connecting" | "on" | "failed";

export interface ForceDeviceOptions {
  /** Where the device's service listens. Default: the driver's own, which for an Inverse3 is `ws://localhost:10001`. */
  url?: string | undefined;
  /** The largest force, up to 10. Default 5. */
  maxN?: number;
  /** Starts a worker that calls `serveForce`. Default: one with the Inverse3's driver. */
  worker?(this: void): ForcePort & { terminate(): void };
}

/** How the device's reach lies in the scene. */
export interface Workspace {
  /** Where the handle is in the scene as it is turned on or recentred. */
  position: Vec3;
  /** The way that the person faces. Default: along -z. */
  rotation?: Quat;
  /** Metres in the scene for each metre that the handle moves. Default 1. */
  scale?: number;
  /** Newtons at the handle for each newton in the scene. Default 1. */
  gain?: number;
}

const { mostN, defaultN } = FORCE_LIMITS;
const isSocketUrl = (url: unknown): boolean => typeof url === "string" && /^wss?:\/\//.test(url) && URL.canParse(url);
const isMaxN = (value: unknown): boolean => typeof value === "number" && value > 0 && value <= mostN;
const optionsCheck = only({
  url: optional(rule(isSocketUrl, "give an address that starts with ws:// or wss://")),
  maxN: optional(rule(isMaxN, `give newtons above 0, up to ${mostN}`)),
  worker: optional(callable),
});
const workspaceCheck = only({
  position: vector,
  rotation: optional(fields({ x: finite, y: finite, z: finite, w: finite })),
  scale: optional(positive),
  gain: optional(positive),
});
const sourceCheck = fields({ forceAt: callable });

/** A worker that has been told to stop is given this long to send its zero. */
const PARTING_MS = 500;
const NO_WORKER = "The device's worker could not run. A content security policy must allow `worker-src blob:`.";

/** The page's end of a force-feedback device. It opens nothing until `start` is called. */
export class ForceDevice {
  readonly events = new Events<{ status(status: ForceStatus): void }>("ForceDevice", ["status"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.events.on;
  status: ForceStatus = "off";
  /** While the status is "failed": a sentence or two for the person, on what went wrong and what to do. */
  problem = "";
  readonly #options: ForceDeviceOptions;
  #workspace: Required<Workspace> = { position: ZERO, rotation: IDENTITY, scale: 1, gain: 1 };
  #run: Teardown | undefined;
  #worker: ForcePort | undefined;
  #turn: Turn | undefined;
  #origin = ZERO;
  /** The last source that was rendered, even if its force has been released since. */
  #source: ForceSource | undefined;
  /** Where the handle was at the last `render`, unless the force has been released since. */
  #renderedAt: Vec3 | undefined;

  constructor(options: ForceDeviceOptions = {}) {
    check("options for ForceDevice", optionsCheck, options);
    this.#options = { ...options };
  }

  /** Where the handle is in the scene. It is undefined unless the status is "on". */
  get point(): Vec3 | undefined {
    return this.#turn && this.#inScene(this.#turn.at);
  }

  /** It is undefined unless the status is "on". */
  get reading(): ForceReading | undefined {
    if (!this.#turn) return undefined;
    const { name, force, strength, rateHz, stalls } = this.#turn;
    const { rotation, scale, gain } = this.#workspace;
    return { name, force: rotate(rotation, force), strength, rateHz, stalls, scale, gain };
  }

  /** Connects. Call it only when the person asks, with their hand on the handle. The "status" event tells the outcome. */
  start(): void {
    if (this.#run) return;
    const run = (this.#run = new Teardown());
    this.#open(run).catch((error: unknown) => this.#run === run && this.#close("failed", `${NO_WORKER} ${error}`));
    this.#become("connecting", "");
  }

  /** Ends the force, and closes the connection. */
  stop(): void {
    this.#close("off", "");
  }

  /** It may be called in every frame, to follow a player who moves. */
  place(workspace: Workspace): void {
    check("workspace", workspaceCheck, workspace);
    const { position, rotation = IDENTITY, scale = 1, gain = 1 } = workspace;
    this.#workspace = { position, rotation, scale, gain };
  }

  /** Takes the handle's present place as the workspace's `position`. */
  recentre(): void {
    this.release();
    this.#origin = this.#turn?.at ?? ZERO;
  }

  /**
   * Call it in every frame, once the source has been updated. The force ends when the calls stop, while the page is
   * hidden, and while the session has lost its room.
   */
  render(source: ForceSource, session: Session): void {
    check("source for ForceDevice", sourceCheck, source);
    checkSession("ForceDevice", session);
    const lost = session.silent || !session.room.connection.isOpen || globalThis.document?.hidden;
    if (lost || this.#source !== source) this.release();
    this.#source = source;
    if (lost || !this.#turn) return;
    const { at } = this.#turn;
    const { rotation, gain } = this.#workspace;
    const timed = source.timedForce?.();
    const field = (handle: Vec3): Vec3 =>
      scale(rotate(inverse(rotation), (timed ?? source).forceAt(this.#inScene(handle))), gain);
    const ahead = addScaled(at, sub(at, this.#renderedAt ?? at), 1.5);
    this.#post({ type: "model", model: fitModel(field, at, ahead), breaksMs: timed?.breaksMs ?? [] });
    this.#renderedAt = at;
  }

  /** Ends the force now. With the next `render` it ramps up from zero. */
  release(): void {
    if (this.#renderedAt) this.#post({ type: "release" });
    this.#renderedAt = undefined;
  }

  /** Keeps the page's thread busy. A test in virtual time replaces it. */
  protected stall(forMs: number): void {
    for (const endMs = performance.now() + forMs; performance.now() < endMs;);
  }

  async #open(run: Teardown): Promise<void> {
    const { url, maxN = defaultN, worker: own } = this.#options;
    const worker = own ? own() : new (await import("./worker.ts?worker&inline")).default();
    if (this.#run !== run) return worker.terminate();
    const listening = new AbortController();
    // A worker ends with its page, so the zero must go before that.
    for (const name of ["visibilitychange", "beforeunload", "pagehide"])
      globalThis.addEventListener?.(name, () => this.release(), { signal: listening.signal });
    worker.addEventListener("message", (event) => this.#run === run && this.#hear((event as MessageEvent).data));
    worker.addEventListener("error", () => this.#run === run && this.#close("failed", NO_WORKER));
    run.add(() => {
      listening.abort();
      this.#post({ type: "stop" });
      setTimeout(() => worker.terminate(), PARTING_MS);
    });
    this.#worker = worker;
    this.#post({ type: "start", url, maxN });
  }

  #hear(message: ToPage): void {
    if (message.type === "failed") return this.#close("failed", message.why);
    if (message.type === "stall") {
      this.stall(TRIAL_STALL_MS);
      return this.#post({ type: "stalled" });
    }
    if (!this.#turn) this.#origin = message.at;
    this.#turn = message;
    this.#become("on", "");
    if (message.strength < 1) this.#source?.forceWeakened?.();
  }

  #close(status: ForceStatus, problem: string): void {
    const felt = this.#turn && this.#source;
    this.#run?.run();
    this.#run = this.#worker = this.#turn = this.#source = this.#renderedAt = undefined;
    this.#become(status, problem);
    felt?.forceWeakened?.();
  }

  #become(status: ForceStatus, problem: string): void {
    if (status === this.status) return;
    [this.status, this.problem] = [status, problem];
    this.events.emit("status", status);
  }

  #post(message: ToLoop): void {
    this.#worker?.postMessage(message);
  }

  #inScene(handle: Vec3): Vec3 {
    const { position, rotation, scale: by } = this.#workspace;
    return add(position, rotate(rotation, scale(sub(handle, this.#origin), by)));
  }
}

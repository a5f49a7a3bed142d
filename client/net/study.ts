import { LagroomError } from "../../core/error.ts";
import { rounded } from "../../core/rounded.ts";
import type { DeviceCheck, DeviceInput } from "../../schema/device.ts";
import type { Reply, StudyStatus, ViewUpload } from "../../schema/study.ts";
import type { GameView } from "./view.ts";

const TIMEOUT_MS = 10_000;
const RETRY_MS = 1000;
const BATCH_MS = 1000;
/** Keeps a batch within the server's limit at any frame rate. */
const MOST_FRAMES = 400;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** A participant's line to the study. It is HTTP, so none of it crosses the link under test. */
export class StudyClient {
  /** `root` is the address of the page. */
  constructor(
    readonly root: string | URL,
    readonly key: string,
  ) {}

  /** Throws a `LagroomError` if the key is wrong, and another error if the server is away. */
  async status(): Promise<StudyStatus> {
    const response = await this.request("status");
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return (await response.json()) as StudyStatus;
  }

  /** Keeps trying until the server has stored the reply, or has no use for it. `onDelay` is called at each failure. */
  async reply(prompt: string, value: Reply, onDelay?: () => void): Promise<StudyStatus> {
    const response = await this.deliver("reply", JSON.stringify({ prompt, value }), {}, onDelay);
    return response.status === 400 ? this.status() : ((await response.json()) as StudyStatus);
  }

  /** Stores the result of a device's check. It keeps trying, as `reply` does. */
  async checked(check: DeviceCheck, onDelay?: () => void): Promise<StudyStatus> {
    await this.deliver("device", JSON.stringify(check), {}, onDelay);
    return this.status();
  }

  /** Ends the participant's part, and has their data deleted. It keeps trying, as `reply` does. */
  async withdraw(onDelay?: () => void): Promise<StudyStatus> {
    await this.deliver("withdraw", "{}", {}, onDelay);
    return this.status();
  }

  async deliver(
    path: string,
    body: BodyInit,
    headers: Record<string, string>,
    onDelay?: () => void,
  ): Promise<Response> {
    for (; ; await pause(RETRY_MS)) {
      const response = await this.request(path, { method: "POST", body }, headers).catch((error: unknown) => {
        if (error instanceof LagroomError) throw error;
      });
      if (response && response.status < 500) return response;
      onDelay?.();
    }
  }

  private async request(path: string, init: RequestInit = {}, headers: Record<string, string> = {}): Promise<Response> {
    const response = await fetch(new URL(`study/${path}`, this.root), {
      ...init,
      headers: {
        authorization: `Bearer ${encodeURIComponent(this.key)}`,
        "content-type": "application/json",
        ...headers,
      },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 401) throw new LagroomError(((await response.json()) as { error: string }).error);
    if (response.status === 404) throw new LagroomError("No study is running on this server.");
    return response;
  }
}

/** Sends what one trial showed, a second's worth at a time, in order. */
export class ViewUploader {
  /** Settles once the batches so far have been sent. */
  sent: Promise<void> = Promise.resolve();
  #batch = this.#empty(1);
  #startedMs: number | undefined;
  #nowMs = 0;
  #over = false;

  constructor(
    readonly client: StudyClient,
    readonly path: string,
  ) {}

  /** Takes every frame that is drawn, and keeps those from the countdown to the first of the results. */
  add(view: GameView, input?: DeviceInput): void {
    if (this.#over || view.phase === "lobby") return;
    this.#nowMs = view.nowMs;
    this.#batch.input = input;
    this.#startedMs ??= view.nowMs;
    const count = this.#batch.frames.push(rounded(view));
    this.#over = this.#batch.last = view.phase === "results";
    if (this.#over || count >= MOST_FRAMES || view.nowMs - this.#startedMs >= BATCH_MS) this.#send();
  }

  /** The page has lost focus. A hidden page draws nothing, so this is sent at once. */
  blur(): void {
    if (this.#over || this.#nowMs === 0) return;
    this.#batch.blursMs.push(this.#nowMs);
    this.#send();
  }

  refused(act: number): void {
    this.#batch.refused.push(act);
  }

  #empty(sequence: number): ViewUpload {
    return { sequence, frames: [], blursMs: [], refused: [], last: false };
  }

  #send(): void {
    const batch = this.#batch;
    [this.#batch, this.#startedMs] = [this.#empty(batch.sequence + 1), undefined];
    const send = async (): Promise<void> => {
      // Compressed, it takes little of a Wi-Fi channel that the game's own packets use too.
      const zipped = new Blob([JSON.stringify(batch)]).stream().pipeThrough(new CompressionStream("gzip"));
      await this.client.deliver(this.path, await new Response(zipped).arrayBuffer(), { "content-encoding": "gzip" });
    };
    // The server flags a trial whose frames do not all come.
    this.sent = this.sent.then(send).catch(() => undefined);
  }
}

import { headStartMs, type Links } from "../../api/schema.ts";

/** One very slow link must not keep everybody else's collisions waiting for long. */
const MOST_WAIT_MS = 250;

/**
 * How much of the confirmed race a client announces. The server's word reaches a quick link first, so that client waits
 * until it has reached the slowest, and a collision's sparks fly on all screens together.
 */
export class SharedNews {
  readonly #heard: { atMs: number; confirmedMs: number }[] = [];

  /** Given the time up to which the race is confirmed here, returns the time up to which it is confirmed everywhere. */
  upToMs(nowMs: number, confirmedMs: number, links: Links): number {
    const heard = this.#heard;
    if (confirmedMs !== heard.at(-1)?.confirmedMs) heard.push({ atMs: nowMs, confirmedMs });
    const waitMs = Math.min(MOST_WAIT_MS, headStartMs(links));
    while (heard[1] && heard[1].atMs <= nowMs - waitMs) heard.shift();
    return heard[0]!.confirmedMs;
  }
}

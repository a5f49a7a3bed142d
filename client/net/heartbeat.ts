import { CloseCode, type Room } from "@colyseus/sdk";
import { listen, socketEvents } from "../../core/colyseus/sdk.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { Teardown } from "../../core/events.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import { ClockSync } from "../../netcode/clock.ts";
import { GONE_MS, LinkEstimate } from "../../netcode/link.ts";
import { packPing, type Ping, timeAt } from "../../schema/clock.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { Line } from "./datagrams/line.ts";

const FIRST_PINGS_MS = [0, 100, 200, 400];
const PING_MS = 1000;
const WATCH_MS = 250;
/**
 * Pings are aimed to reach the server this long after one of its usual ticks. It has then sent that tick's frames, and
 * the next have yet to come, so no queue lengthens the trip. It also wakes once for the pings of all its rooms.
 */
const TICK_MS = 1000 / 30;
const AFTER_TICK_MS = 14;

export interface HeartbeatListener {
  /** The first pong has set the clock. */
  synced(): void;
  silenceChanged(silent: boolean): void;
}

/** Pings the server, to keep room time and to measure the link. It has the SDK replace a connection that is dead. */
export class Heartbeat {
  readonly link = new LinkEstimate(PING_MS);
  readonly clock = new ClockSync(this.link, () => Date.now());
  silent = false;
  readonly #teardown = new Teardown();
  #pong: { roomMs: number; localMs: number } | undefined;
  #cancelPing: Cancel | undefined;
  #watchedMs = performance.now();
  /** For how long no message of any kind has come. Pongs alone would not do, since they queue behind a download. */
  #quietMs = 0;

  constructor(
    readonly room: Room,
    readonly listener: HeartbeatListener,
  ) {
    const { original: onMessage, lift } = shadow(socketEvents(room.connection), "onmessage", (event: unknown) => {
      this.#quietMs = 0;
      onMessage(event);
    });
    const { minUptime } = room.reconnection;
    // A drop in the first seconds deserves a reconnect as much as any other.
    room.reconnection.minUptime = 0;
    this.#teardown.add(
      ...FIRST_PINGS_MS.map((delayMs) => scheduler.at(performance.now() + delayMs, this.ping)),
      scheduler.every(PING_MS, this.#aimPing),
      () => this.#cancelPing?.(),
      scheduler.every(WATCH_MS, this.#watch),
      listen(room.onLeave, () => this.dispose()),
      listen(room.onReconnect, () => queueMicrotask(this.ping)),
      room.onMessage<Uint8Array>(MESSAGE.clock, this.#onPong),
      Line.whenInvited(room),
      lift,
      () => (room.reconnection.minUptime = minUptime),
    );
  }

  dispose(): void {
    this.#teardown.run();
  }

  readonly ping = (): void => {
    const nowMs = performance.now();
    const message: Ping = this.#pong ? [nowMs, this.#pong.roomMs, nowMs - this.#pong.localMs] : [nowMs];
    if (this.room.connection.isOpen) this.room.sendBytes(MESSAGE.clock, packPing(message));
  };

  readonly #aimPing = (): void => {
    const nowMs = performance.now();
    const arrivalMs = this.clock.roomMs(nowMs) + this.link.rttMs / 2;
    const waitMs = TICK_MS * Math.ceil((arrivalMs - AFTER_TICK_MS) / TICK_MS) + AFTER_TICK_MS - arrivalMs;
    this.#cancelPing = scheduler.at(nowMs + waitMs, this.ping);
  };

  readonly #onPong = (pong: Uint8Array): void => {
    const [sentMs, roomMs, localMs] = [timeAt(pong, 0), timeAt(pong, 1), performance.now()];
    const first = !this.clock.synced;
    this.#pong = { roomMs, localMs };
    this.link.hear(localMs);
    this.clock.sample(sentMs, roomMs, localMs);
    this.#setSilent(false);
    if (!first) return;
    // The server cannot time the link until a ping echoes a pong.
    this.ping();
    this.listener.synced();
  };

  readonly #watch = (): void => {
    const { link, room } = this;
    const nowMs = performance.now();
    const passedMs = nowMs - this.#watchedMs;
    this.#watchedMs = nowMs;
    if (!this.clock.synced) return;
    // This client slept or was busy, and has yet to read what came meanwhile.
    const stalledMs = passedMs > 2 * WATCH_MS ? passedMs - WATCH_MS : 0;
    if (stalledMs > 0) link.excuse(stalledMs, nowMs);
    if (link.silent(nowMs)) this.#setSilent(true);
    this.#quietMs = room.connection.isOpen ? this.#quietMs + passedMs - stalledMs : 0;
    // Colyseus holds an attempt for up to 15 s while the old socket closes, and a second attempt would spoil it.
    const limitMs = room.reconnection.isReconnecting ? 2 * GONE_MS : GONE_MS;
    if (this.#quietMs <= limitMs || !room.reconnection.enabled) return;
    this.#quietMs = 0;
    // With this code the SDK reconnects at once, without waiting for the closing handshake.
    room.connection.close(CloseCode.MAY_TRY_RECONNECT, "The server is silent.");
  };

  #setSilent(silent: boolean): void {
    if (silent === this.silent) return;
    this.silent = silent;
    this.listener.silenceChanged(silent);
  }
}

import type { Room } from "@colyseus/sdk";
import { BYTES_CODE, type Channel, type ChannelSocket, isDatagram } from "../../../core/channel.ts";
import { captureSend, dispatch, socketEvents, socketOf } from "../../../core/colyseus/sdk.ts";
import { shadow } from "../../../core/colyseus/shadow.ts";
import { Teardown, type Undo } from "../../../core/events.ts";
import { scheduler } from "../../../core/scheduler.ts";
import { Courier, isLoose } from "../../../netcode/datagrams/courier.ts";
import type { NetworkPath } from "../../../netcode/datagrams/health.ts";
import { MESSAGE } from "../../../schema/messages.ts";
import type { Answer, Credentials } from "../../../schema/signalling.ts";
import { dialWebRtc, hasWebRtc } from "./webrtc.ts";

const WATCH_MS = 1000;
/** A channel that has stopped is given this long to come back before another is tried. */
const LOST_MS = 3000;
/** A new one is given this long to open, and each that fails doubles it. */
const FIRST_TRY_MS = 8000;
const LONGEST_TRY_MS = 32_000;

const lines = new WeakMap<Room, Line>();

/**
 * A client's end of `DatagramPlugin`. It stands in for the room's `send` and `sendBytes`, so that nothing above it knows
 * of two paths. It lasts as long as the room, since the server goes on numbering its messages after a session has ended.
 */
export class Line {
  readonly #room: Room;
  #courier: Courier;
  #channel: Channel | undefined;
  #attempt = 0;
  #onAnswer: ((answer: Answer) => void) | undefined;
  #tryMs = FIRST_TRY_MS;
  #dialAtMs = 0;
  /** The frames of samples that have been sent in this turn of the event loop. */
  readonly #frames: Uint8Array[] = [];

  /** From when the server invites it, keeps a channel open, or keeps trying to, until the returned function is called. */
  static whenInvited(room: Room): Undo {
    const teardown = new Teardown();
    let invited = false;
    const accept = (): void => {
      if (invited) return;
      invited = true;
      const line = lines.get(room) ?? new Line(room);
      lines.set(room, line);
      teardown.add(scheduler.every(WATCH_MS, line.#watch, performance.now()), () => line.#hangUp());
    };
    teardown.add(room.onMessage(MESSAGE.invite, accept));
    return teardown.run;
  }

  /** The way that a room's motion travels now. */
  static pathOf(room: Room): NetworkPath {
    const line = lines.get(room);
    return line ? line.#courier.path : "websocket";
  }

  private constructor(room: Room) {
    this.#room = room;
    this.#courier = this.#newCourier();
    for (const type of [MESSAGE.numbered, MESSAGE.packet, MESSAGE.datagram])
      room.onMessage<Uint8Array>(type, (payload) => this.#courier.receive(type, payload));
    room.onMessage<Answer>(MESSAGE.channel, (answer) => answer.attempt === this.#attempt && this.#onAnswer?.(answer));
    room.onDrop(() => this.#reset());
    room.onLeave(() => this.#reset());
    this.#standIn();
  }

  #standIn(): void {
    const room = this.#room;
    const { connection } = room;
    const taken = (): boolean => this.#courier.begun && connection.isOpen;
    const { original: send } = shadow(room, "send", (...args: unknown[]): void => {
      const write = (): void => (send as (...args: unknown[]) => void)(...args);
      // A call with a callback is a request, which the SDK keeps track of.
      if (taken() && args[2] === undefined) this.#sendUrgent(captureSend(connection, write));
      else write();
    });
    const { original: sendBytes } = shadow(room, "sendBytes", (type: string | number, bytes: Uint8Array): void => {
      if (!taken()) {
        sendBytes(type, bytes);
        if (this.#channel) this.#courier.probe();
      } else if (type === MESSAGE.samples || type === MESSAGE.clock) this.#sendMotion(type, bytes);
      else this.#sendUrgent(captureSend(connection, () => sendBytes(type, bytes)));
    });
    // Datagrams leave and enter by the connection, so that a link which is put on it has both paths.
    const { original: sendUnreliable } = shadow(connection.transport, "sendUnreliable", (data: Uint8Array): void =>
      isDatagram(data) ? this.#channel?.send(data) : sendUnreliable(data),
    );
  }

  #sendMotion(type: number, bytes: Uint8Array): void {
    const message = new Uint8Array(2 + bytes.length);
    message.set([BYTES_CODE, type]);
    message.set(bytes, 2);
    if (!isLoose(message)) return this.#sendUrgent(message);
    this.#courier.sendLoose(message);
    if (type === MESSAGE.samples && this.#frames.push(message) === 1) queueMicrotask(() => (this.#frames.length = 0));
  }

  /** An act happens at the time and pose of the samples that went with it, so those must arrive too. */
  #sendUrgent(message: Uint8Array): void {
    for (const each of [...this.#frames.splice(0), message]) this.#courier.send(each, true);
  }

  #newCourier(): Courier {
    const { connection } = this.#room;
    return new Courier({
      toSocket: (message) => connection.send(message),
      toChannel: (datagram) => connection.sendUnreliable(datagram),
      deliver: (message) => dispatch(this.#room, message),
    });
  }

  /** The next connection numbers its messages afresh. */
  #reset(): void {
    this.#hangUp();
    this.#courier.stop();
    this.#courier = this.#newCourier();
    this.#frames.length = this.#dialAtMs = 0;
    this.#tryMs = FIRST_TRY_MS;
  }

  #hangUp(): void {
    this.#channel?.close();
    this.#channel = this.#onAnswer = undefined;
  }

  readonly #watch = (): void => {
    const nowMs = performance.now();
    const { connection, reconnection } = this.#room;
    if (this.#channel && this.#courier.path === "datagrams")
      [this.#dialAtMs, this.#tryMs] = [nowMs + LOST_MS, FIRST_TRY_MS];
    if (nowMs < this.#dialAtMs || !connection.isOpen || reconnection.isReconnecting) return;
    this.#dialAtMs = nowMs + this.#tryMs;
    this.#tryMs = Math.min(LONGEST_TRY_MS, 2 * this.#tryMs);
    this.#hangUp();
    this.#channel = this.#dial();
  };

  #dial(): Channel | undefined {
    const room = this.#room;
    const attempt = ++this.#attempt;
    const receive = (data: Uint8Array): void => {
      if (attempt === this.#attempt && this.#channel && isDatagram(data))
        socketEvents(room.connection).onmessage?.({ data });
    };
    const socket: ChannelSocket | undefined = socketOf(room.connection);
    if (socket?.openChannel) {
      room.send(MESSAGE.channel, { attempt });
      return socket.openChannel(receive);
    }
    const signal = (webrtc: Credentials): Promise<Answer> =>
      new Promise((resolve) => {
        this.#onAnswer = resolve;
        if (room.connection.isOpen) room.send(MESSAGE.channel, { attempt, webrtc });
      });
    return hasWebRtc() ? dialWebRtc(signal, receive) : undefined;
  }
}

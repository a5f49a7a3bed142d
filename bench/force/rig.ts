import { ForceDevice, type ForceDeviceOptions } from "../../client/net/force/device.ts";
import type { DriverEvents, DriverLink } from "../../client/net/force/driver.ts";
import { linkInverse3 } from "../../client/net/force/inverse3.ts";
import { serveForce } from "../../client/net/force/loop.ts";
import type { ForcePort } from "../../client/net/force/messages.ts";
import type { MockService } from "./service.ts";

/** The driver's end of a socket to a mock, under fake timers. */
export class MockSocket {
  readonly OPEN = 1;
  readonly url = "ws://mock.invalid";
  readyState = this.OPEN;
  /** The time from a command to its answer. */
  answerMs = 1;
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: (() => void) | null = null;

  /** `waitMs` says for how much longer the socket's own thread is busy. */
  constructor(
    readonly service: MockService,
    readonly waitMs: () => number,
  ) {
    this.#deliver(service.inventory());
  }

  send(text: string): void {
    this.#deliver(this.service.answer(text));
  }

  close(): void {
    this.readyState = 3;
    this.onclose?.();
  }

  #deliver(data: string): void {
    setTimeout(() => this.onmessage?.({ data }), Math.max(this.answerMs, this.waitMs()));
  }
}

/** The page's and the worker's end of a worker that runs on this thread. */
function portPair(pageBusyMs: () => number): [ForcePort, ForcePort] {
  const listeners: ((event: Event) => void)[][] = [[], []];
  const end = (own: number): ForcePort => ({
    postMessage(data) {
      setTimeout(() => listeners[1 - own]!.forEach((hear) => hear({ data } as never)), pageBusyMs());
    },
    addEventListener: (type, listener) => void (type === "message" && listeners[own]!.push(listener)),
  });
  return [end(0), end(1)];
}

/** The real device, loop and driver, joined to a mock in virtual time. It opens no real socket. */
export class VirtualDevice extends ForceDevice {
  readonly sockets: MockSocket[] = [];
  /** It plays a browser that passes a worker's sockets through the page's thread. */
  socketsWaitForPage = false;
  #busyUntilMs = 0;

  constructor(
    readonly service: MockService,
    options: ForceDeviceOptions = {},
  ) {
    super({ ...options, worker: () => this.#startWorker() });
  }

  /** Virtual time cannot pass inside a call, so the page's messages wait instead. */
  protected override stall(forMs: number): void {
    this.#busyUntilMs = performance.now() + forMs;
  }

  #startWorker(): ForcePort & { terminate(): void } {
    const busyMs = (): number => Math.max(0, this.#busyUntilMs - performance.now());
    const [page, worker] = portPair(busyMs);
    const open = (events: DriverEvents): DriverLink => {
      const socket = new MockSocket(this.service, () => (this.socketsWaitForPage ? busyMs() : 0));
      this.sockets.push(socket);
      return linkInverse3(socket as unknown as WebSocket, events);
    };
    serveForce({ name: "Inverse3", open }, worker);
    return { ...page, terminate() {} };
  }
}

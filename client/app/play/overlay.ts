import type { Room } from "@colyseus/sdk";
import { el } from "../dom.ts";
import { FONT, PALETTE, seatColour } from "../kit/palette.ts";
import { nameOf } from "../kit/words.ts";
import type { Match } from "./match.ts";

const POINTS = 100;
const [WIDTH_PX, ROW_PX, SHARP] = [230, 44, 2];
const PLOTS = [
  ["Round trip", "ms"],
  ["Jitter", "ms"],
  ["Buffer", "ms"],
  ["Down", "B/s"],
  ["Up", "B/s"],
] as const;
/** Bytes come in lumps, so rates are taken over this many points. */
const RATE_POINTS = 5;

interface Reading {
  atMs: number;
  bytes: { up: number; down: number };
  values: number[];
  holder: number;
}

/** Counts a room's payload bytes, across reconnects. */
function meter(room: Room): { up: number; down: number } {
  const bytes = { up: 0, down: 0 };
  const { connection } = room;
  const send = connection.send.bind(connection);
  connection.send = (data) => {
    bytes.up += data.byteLength;
    send(data);
  };
  const listen = (): void => {
    const { ws } = connection.transport as unknown as { ws: WebSocket };
    ws.addEventListener("message", ({ data }: MessageEvent<ArrayBuffer>) => (bytes.down += data.byteLength));
  };
  room.onReconnect(listen);
  listen();
  return bytes;
}

/** Plots of the last twenty seconds of the network. It costs nothing until it is opened. */
export class Overlay {
  readonly element = el("canvas", {
    className: "overlay",
    role: "img",
    hidden: true,
    width: WIDTH_PX * SHARP,
    height: ROW_PX * (PLOTS.length + 1) * SHARP,
  });
  readonly #meters = new WeakMap<Match, Reading["bytes"]>();
  #readings: Reading[] = [];

  toggle(): void {
    this.element.hidden = !this.element.hidden;
    this.#readings = [];
  }

  update(match: Match | undefined): void {
    if (!match) this.element.hidden = true;
    if (!match || this.element.hidden) return;
    this.#readings = [...this.#readings.slice(1 - POINTS), this.#read(match)];
    const { values } = this.#readings.at(-1)!;
    const held = match.view.bodies
      .filter((body) => body.holder !== 0)
      .map((body) => `${nameOf(match.view, body.holder)}: ${body.id}`);
    const rows = [
      ...PLOTS.map(([name, unit], i) => [name, `${Math.round(values[i]!)} ${unit}`]),
      ["Held", held.join(", ") || "nothing"],
    ];
    this.element.ariaLabel = rows.map((row) => row.join(" ")).join(". ");
    const pen = this.element.getContext("2d")!;
    pen.reset();
    pen.scale(SHARP, SHARP);
    pen.font = `12px ${FONT}`;
    rows.forEach(([name, value], i) => {
      Object.assign(pen, { fillStyle: PALETTE.steel, textAlign: "left" }).fillText(name!, 0, 13 + i * ROW_PX);
      Object.assign(pen, { fillStyle: PALETTE.paper, textAlign: "right" }).fillText(
        value!,
        WIDTH_PX,
        13 + i * ROW_PX,
        180,
      );
      const most = Math.max(10, ...this.#readings.map((reading) => reading.values[i] ?? 0));
      this.#readings.forEach((reading, k) => {
        const share = i < PLOTS.length ? reading.values[i]! / most : Math.sign(reading.holder) / 2;
        const heightPx = 1 + 21 * Math.max(0, share);
        pen.fillStyle = i < PLOTS.length ? PALETTE.teal : seatColour(reading.holder);
        pen.fillRect(
          ((POINTS - this.#readings.length + k) * WIDTH_PX) / POINTS,
          (i + 1) * ROW_PX - 4 - heightPx,
          2,
          heightPx,
        );
      });
    });
  }

  #read(match: Match): Reading {
    const { session } = match.client;
    if (!this.#meters.has(match)) this.#meters.set(match, meter(session.room));
    const bytes = { ...this.#meters.get(match)! };
    const atMs = performance.now();
    const before = this.#readings.slice(-RATE_POINTS)[0];
    const rate = (way: "up" | "down"): number =>
      before ? (1000 * (bytes[way] - before.bytes[way])) / (atMs - before.atMs) : 0;
    // Of the other players' streams, the worst: how much its arrivals vary, and how far behind them it is drawn.
    const streams = session.players
      .filter(({ seat, away }) => seat !== session.seat && !away)
      .map(({ seat }) => session.source(seat).timeline);
    const worst = (of: (stream: (typeof streams)[number]) => number): number =>
      Math.max(0, ...streams.map(of).filter(Number.isFinite));
    const jitterMs = worst(({ safeMs, transitMs }) => safeMs - transitMs - 1000 / session.shared.tickHz);
    const bufferMs = worst(({ timeMs, transitMs }) => session.nowMs - transitMs - timeMs);
    const holder = match.view.bodies.find((body) => body.holder !== 0)?.holder ?? 0;
    return { atMs, bytes, holder, values: [session.clock.rttMs, jitterMs, bufferMs, rate("down"), rate("up")] };
  }
}

import "../style/overlay.css";
import type { Room } from "@colyseus/sdk";
import { socketEvents } from "../../../core/colyseus/sdk.ts";
import { shadow } from "../../../core/colyseus/shadow.ts";
import { el, setText } from "../dom.ts";
import { PALETTE, seatColour } from "../../three/kit/palette.ts";
import { nameOf } from "../../three/kit/words.ts";
import type { Match } from "./match.ts";

const POINTS = 100;
const [BAR_PX, HEIGHT_PX] = [4, 40];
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
  for (const name of ["send", "sendUnreliable"] as const) {
    const { original: send } = shadow(connection, name, (data) => {
      bytes.up += data.byteLength;
      send(data);
    });
  }
  const { original: receive } = shadow(socketEvents(connection), "onmessage", (event: { data: ArrayBuffer }) => {
    bytes.down += event.data.byteLength;
    receive(event);
  });
  return bytes;
}

/** Plots of the last twenty seconds of the network, and what the netcode has done to this viewer. It costs nothing until it is opened. */
export class Overlay {
  readonly #rows = [...PLOTS.map(([name]) => name), "Held"].map((name) => ({
    name,
    value: el("span"),
    plot: el("canvas", { width: POINTS * BAR_PX, height: HEIGHT_PX }),
  }));
  readonly #counts = el("p");
  readonly element = el(
    "div",
    { className: "overlay", role: "img", hidden: true },
    ...this.#rows.map(({ name, value, plot }) => el("div", {}, el("span", {}, name), value, plot)),
    this.#counts,
  );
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
    const texts = [...PLOTS.map(([, unit], i) => `${Math.round(values[i]!)} ${unit}`), held.join(", ") || "nothing"];
    const path = match.client.session.path === "datagrams" ? "datagrams" : "WebSocket";
    const counts = [`Motion goes by ${path}.`, ...(match.condition?.counts ?? [])];
    setText(this.#counts, counts.join("\n"));
    this.element.ariaLabel = [...this.#rows.map(({ name }, i) => `${name} ${texts[i]}.`), ...counts].join(" ");
    this.#rows.forEach(({ value, plot }, i) => {
      setText(value, texts[i]!);
      const pen = plot.getContext("2d")!;
      pen.reset();
      const most = Math.max(10, ...this.#readings.map((reading) => reading.values[i] ?? 0));
      this.#readings.forEach((reading, k) => {
        const share = i < PLOTS.length ? reading.values[i]! / most : Math.sign(reading.holder) / 2;
        const heightPx = 2 + (HEIGHT_PX - 2) * Math.max(0, share);
        pen.fillStyle = i < PLOTS.length ? PALETTE.teal : seatColour(reading.holder);
        pen.fillRect((POINTS - this.#readings.length + k) * BAR_PX, HEIGHT_PX - heightPx, BAR_PX, heightPx);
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
    const sampleMs = (1000 * session.shared.ticksPerSample) / session.shared.tickHz;
    const jitterMs = worst(({ safeMs, transitMs }) => safeMs - transitMs - sampleMs);
    const bufferMs = worst(({ timeMs, transitMs }) => session.nowMs - transitMs - timeMs);
    const holder = match.view.bodies.find((body) => body.holder !== 0)?.holder ?? 0;
    return { atMs, bytes, holder, values: [session.clock.rttMs, jitterMs, bufferMs, rate("down"), rate("up")] };
  }
}

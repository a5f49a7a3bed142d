import * as Plot from "@observablehq/plot";
import type { ClientOverview, RoomOverview } from "../../study/overview.ts";
import { el, setText } from "../app/dom.ts";
import { send } from "./api.ts";
import { entry, keyed, type Part } from "./widgets.ts";

const WINDOW_S = 60;
/** With more rooms than this, each starts folded. */
const OPEN_ROOMS = 4;
const COLOURS = { "round trip": "#f4f8f9", up: "#ffc247", down: "#2fb5a8" };

interface Point {
  atS: number;
  series: keyof typeof COLOURS;
  value: number;
}

function plot(points: Point[], label: string, nowS: number): Element {
  const domain = [...new Set(points.map(({ series }) => series))];
  return Plot.plot({
    ...{ width: 520, height: 130, marginLeft: 45, ariaLabel: label },
    x: { domain: [-WINDOW_S, 0], label: "seconds" },
    y: { domain: [0, Math.max(5, ...points.map(({ value }) => value))], label, grid: true, nice: true, ticks: 3 },
    color: { domain, range: domain.map((series) => COLOURS[series]), legend: true },
    marks: [Plot.lineY(points, { x: ({ atS }: Point) => atS - nowS, y: "value", stroke: "series" })],
  });
}

function clientRow(roomId: string, { sessionId }: ClientOverview, shown: () => boolean): Part<ClientOverview> {
  const [who, way, profile, plots] = [
    el("strong"),
    el("span", { className: "faint" }),
    el("code", { className: "faint grow" }),
    el("div", { className: "plots" }),
  ];
  const change = entry("Preset, ms or { delayMs: 100 }", "Set link", async (text) =>
    send({ type: "link", roomId, sessionId, link: text }),
  );
  let delays: Point[] = [];
  let rates: Point[] = [];
  let before: { atS: number; up: number; down: number } | undefined;
  return {
    element: el("div", { role: "group" }, el("div", { className: "row" }, who, way, profile, change), plots),
    update({ player, path, link }) {
      const state =
        player && [player.bot && "bot", player.away ? "away" : player.ready && "ready"].filter(Boolean).join(", ");
      setText(who, player ? `Seat ${player.seat}: ${player.name}${state ? ` (${state})` : ""}` : `Client ${sessionId}`);
      setText(way, path === "datagrams" ? "Datagrams" : "WebSocket");
      setText(profile, link?.profile === "{}" ? "clean" : (link?.profile ?? "no ImpairmentPlugin"));
      change.hidden = !link;
      if (!link) return;
      const atS = performance.now() / 1000;
      const recent = (point: Point): boolean => point.atS > atS - WINDOW_S;
      [delays, rates] = [delays.filter(recent), rates.filter(recent)];
      if (player) delays.push({ atS, series: "round trip", value: player.rttMs });
      for (const series of ["up", "down"] as const) {
        const { meanDelayMs, bytes } = link.stats[series];
        delays.push({ atS, series, value: meanDelayMs });
        if (before) rates.push({ atS, series, value: (bytes - before[series]) / (atS - before.atS) / 1000 });
      }
      before = { atS, up: link.stats.up.bytes, down: link.stats.down.bytes };
      if (shown()) plots.replaceChildren(plot(delays, "Delay, ms", atS), plot(rates, "Traffic, kB/s", atS));
    },
  };
}

/** One room: who is in it, with each link's plots and control. */
export function roomCard({ roomId }: RoomOverview, rooms: number): Part<RoomOverview> {
  const summary = el("summary");
  const element = el("details", { className: "card", open: rooms <= OPEN_ROOMS }, summary);
  const clients = keyed<ClientOverview>(
    ({ sessionId }) => sessionId,
    (client) => clientRow(roomId, client, () => element.open),
  );
  element.append(clients.element);
  return {
    element,
    update({ name, phase, processId, clients: listed }) {
      setText(
        summary,
        [`${name} ${roomId}`, phase, `${listed.length} connected`, `process ${processId}`].filter(Boolean).join(" · "),
      );
      clients.update(listed);
    },
  };
}

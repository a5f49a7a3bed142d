import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, quantile } from "simple-statistics";
import { Random } from "../../../core/random.ts";
import { linkFromText, parseLink } from "../../../impairment/index.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { DELAY_MS } from "../impairment/room.ts";
import { type Contender, ROOMS, type Round, SEATS, startServer } from "../impairment/server.ts";

const CONTENDERS: [Contender, label: string, delayMs: number][] = [
  ["none", "No delay", 0],
  ["stock", "Colyseus's `simulateLatency`", DELAY_MS],
  ["impaired", "`ImpairmentPlugin`", DELAY_MS],
  ["clean", "`ImpairmentPlugin`, clean link", 0],
];
const DAY_S = 86_400;

async function beside(quick: boolean): Promise<Table> {
  const [turns, roundMs] = quick ? [1, 1000] : [6, 2500];
  const server = await startServer();
  const rounds: Record<Contender, Round[]> = { none: [], stock: [], impaired: [], clean: [] };
  // Unmeasured, so that the compiler has seen every path.
  for (const who of ["stock", "impaired"] as const) await server.run(who, 500);
  for (let turn = 0; turn < turns; turn++) {
    for (const [who] of turn % 2 ? CONTENDERS.toReversed() : CONTENDERS)
      rounds[who].push(await server.run(who, roundMs));
  }
  server.stop();

  const cpuUs = (who: Contender): number => median(rounds[who].map((round) => round.cpuUs));
  const addedUs = (who: Contender): number => cpuUs(who) - cpuUs("none");
  const rows = CONTENDERS.map(([who, label, delayMs]) => {
    const errorsMs = rounds[who].flatMap((round) => round.delaysMs.map((ms) => ms - delayMs));
    const early = errorsMs.filter((ms) => ms < 0).length;
    const timing = [
      `${early} of ${errorsMs.length}`,
      ...quantile(errorsMs.map(Math.abs), [0.5, 0.99]).map((ms) => ms.toFixed(2)),
    ];
    const added = [addedUs(who).toFixed(2), (addedUs(who) / addedUs("stock")).toFixed(2)];
    return [label, cpuUs(who).toFixed(2), ...(who === "none" ? ["", ""] : added), ...(delayMs ? timing : ["", "", ""])];
  });
  return {
    title: `A delay of ${DELAY_MS} ms each way in ${ROOMS} rooms`,
    method:
      `${SEATS} clients in each room send poses at 30 Hz over loopback WebSockets from another process, and get 30 patches a second. ` +
      `CPU is the server's for each frame, as the median of ${turns} alternating rounds of ${roundMs / 1000} s. ` +
      "Error is a frame's time between room and socket, less the delay, over all rounds. " +
      "Targets: no frame early, error at most 1 ms (p50) and 3 ms (p99), and at most half of `simulateLatency`'s added CPU.",
    head: [
      "Delay by",
      "CPU (µs)",
      "Added (µs)",
      "Of stock's added",
      "Early frames",
      "Error p50 (ms)",
      "Error p99 (ms)",
    ],
    rows,
  };
}

function loading(): Table {
  const random = new Random(1);
  const day = (line: (second: number, rttMs: number) => string): string =>
    Array.from({ length: DAY_S }, (_, second) => line(second, 20 + random.exponential(15))).join("\n");
  const windows = day((_, ms) => `Reply from 192.0.2.1: bytes=32 time=${Math.round(ms)}ms TTL=59\r`);
  const files = {
    "Linux ping": day(
      (s, ms) => `64 bytes from 192.0.2.1: icmp_seq=${(s + 1) % 65536} ttl=59 time=${ms.toFixed(1)} ms`,
    ),
    "Windows ping, UTF-16": Buffer.from(`\uFEFF${windows}`, "utf16le"),
    Table: `time_s,rtt_ms\n${day((second, ms) => `${second},${ms.toFixed(1)}`)}`,
    "Table, quoted": `"time_s","rtt_ms"\n${day((second, ms) => `"${second}","${ms.toFixed(1)}"`)}`,
  };
  const folder = mkdtempSync(join(tmpdir(), "lagroom-"));
  const rows = Object.entries(files).map(([name, content]) => {
    const path = join(folder, "trace.txt");
    writeFileSync(path, content);
    const startMs = performance.now();
    parseLink(linkFromText(path));
    return [name, (content.length / 2 ** 20).toFixed(1), Math.round(performance.now() - startMs)];
  });
  rmSync(folder, { recursive: true });
  return {
    title: "Loading a 24-hour trace",
    method: `${DAY_S} samples, from the file to a checked link, on the first try. Target: under a second.`,
    head: ["File", "Size (MB)", "Time (ms)"],
    rows,
  };
}

const impairment: Benchmark = async ({ quick }) => [await beside(quick), loading()];
export default impairment;

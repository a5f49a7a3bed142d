import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, quantile } from "simple-statistics";
import { Random } from "../../core/random.ts";
import { linkFromText, parseLink } from "../../impairment/index.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { startServer } from "../impairment/contenders.ts";
import { type Contender, DELAY_MS, ROOMS, type Round, SEATS, type Turn } from "../impairment/traffic.ts";

const LABELS: Record<Contender, string> = {
  none: "No delay",
  stock: "Colyseus's `simulateLatency`",
  impaired: "`ImpairmentPlugin`",
  clean: "`ImpairmentPlugin`, clean link",
};
const POSES: [Turn["traffic"], label: string, Contender[]][] = [
  ["vr", "Head and two hands", ["none", "stock", "impaired", "clean"]],
  ["point", "One point", ["none", "stock", "impaired"]],
];
const ROUND_MS = 400;
const DAY_S = 86_400;

async function beside(quick: boolean): Promise<Table> {
  const turns = quick ? 2 : 48;
  const names = Object.keys(LABELS) as Contender[];
  const servers = new Map(await Promise.all(names.map(async (who) => [who, await startServer(who)] as const)));
  // Unmeasured, so that the compiler has warmed up.
  for (const server of servers.values()) await server.measure({ traffic: "vr", ms: quick ? 500 : 2000 });
  const rows: Table["rows"] = [];
  for (const [traffic, label, contenders] of POSES) {
    const rounds: Record<Contender, Round[]> = { none: [], stock: [], impaired: [], clean: [] };
    for (let turn = 0; turn < turns; turn++) {
      for (const who of turn % 2 ? contenders.toReversed() : contenders) {
        rounds[who].push(await servers.get(who)!.measure({ traffic, ms: ROUND_MS }));
      }
    }
    rows.push(...contenders.map((who) => [label, LABELS[who], ...figures(who, rounds)]));
  }
  for (const server of servers.values()) server.stop();
  return {
    title: `A delay of ${DELAY_MS} ms each way in ${ROOMS} rooms`,
    method:
      `${SEATS} clients in each room send poses at 30 Hz over loopback WebSockets, and get them back as float32 fields in 30 patches a second. ` +
      `Each server has a process of its own, and they take ${turns} turns of ${ROUND_MS} ms. ` +
      "CPU is the server's for each frame, and added CPU is the median difference within a turn. " +
      "Error is a frame's time between room and socket, less the delay, over all frames. " +
      "Targets: no frame early, error at most 1 ms (p50) and 3 ms (p99), and at most half of `simulateLatency`'s added CPU.",
    head: [
      "Pose",
      "Delay by",
      "CPU (µs)",
      "Added (µs)",
      "Share of stock's",
      "Early frames",
      "Error p50 (ms)",
      "Error p99 (ms)",
    ],
    rows,
  };
}

function figures(who: Contender, rounds: Record<Contender, Round[]>): string[] {
  const addedUs = (by: Contender): number => median(rounds[by].map(({ cpuUs }, i) => cpuUs - rounds.none[i]!.cpuUs));
  const cpu = [median(rounds[who].map((round) => round.cpuUs)), addedUs(who), addedUs(who) / addedUs("stock")];
  const cells = cpu.map((value) => value.toFixed(2));
  if (who === "none") return [cells[0]!, "", "", "", "", ""];
  if (who === "clean") return [...cells, "", "", ""];
  const errorsMs = rounds[who].flatMap((round) => round.delaysMs.map((ms) => ms - DELAY_MS));
  const early = `${errorsMs.filter((ms) => ms < 0).length} of ${errorsMs.length}`;
  return [...cells, early, ...quantile(errorsMs.map(Math.abs), [0.5, 0.99]).map((ms) => ms.toFixed(2))];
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

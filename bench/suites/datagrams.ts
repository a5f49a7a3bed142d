import type { ChildProcess } from "node:child_process";
import { readFileSync } from "node:fs";
import { mean } from "simple-statistics";
import type { Benchmark, Table } from "../benchmark.ts";
import type { Juggled } from "../datagrams/juggle.ts";
import type { Cost } from "../datagrams/load.ts";
import { spawnIsolated, whyNoNamespace } from "../datagrams/namespace.ts";
import type { Carried } from "../datagrams/ring.ts";
import type { Setting } from "../datagrams/stage.ts";
import type { Delays, Streaming } from "../datagrams/stream.ts";
import { against } from "../markdown.ts";
import { inProcesses } from "../pool.ts";

const PATHS = [false, true];
const STREAMS: [loss: number, hz: number][] = [
  [0.05, 60],
  [0.1, 30],
  [0.15, 15],
];
const CONGESTION_CONTROL = "/proc/sys/net/ipv4/tcp_congestion_control";
const nameOf = (datagrams: boolean): string => (datagrams ? "Datagrams" : "WebSocket");
const isolated = (file: string, args: string[]): ChildProcess =>
  spawnIsolated([file, ...args], ["ignore", 2, 2, "ipc"]);

/** Cells in real time mostly sleep, so all run at once, each in a namespace of its own. */
const play = <Result>(name: string, jobs: object[]): Promise<Result[]> =>
  inProcesses<object, Result>(new URL(`../datagrams/${name}.ts`, import.meta.url), jobs, jobs.length, isolated);

/** The model's figure over the real one, marked if it is off by over a third. */
const fitOf = (modelMs: number, realMs: number): string =>
  (modelMs / realMs).toFixed(2) + (Math.abs(modelMs / realMs - 1) > 1 / 3 ? " (missed)" : "");

/** A few stalls decide a socket's p99, so the `tcp` model plays this many times as long, which virtual time makes cheap. */
const MODEL_TIMES = 5;

const motionCells = (real: boolean, seconds: number): Setting[] => [
  ...(real ? [{ real, datagrams: true, loss: 0, seconds }] : []),
  ...PATHS.map((datagrams) => ({
    real,
    datagrams,
    loss: 0.05,
    seconds: real || datagrams ? seconds : MODEL_TIMES * seconds,
  })),
];

const ringCells = (real: boolean, seconds: number): (Setting & { rooms: number })[] => [
  ...(real ? [{ real, datagrams: true, loss: 0, rooms: 1, seconds }] : []),
  ...PATHS.map((datagrams) => ({ real, datagrams, loss: 0.3, rooms: datagrams ? 3 : 2, seconds })),
];

async function motion(seconds: number): Promise<Table> {
  // Virtual time takes all the processor that it can, so it waits for the cells in real time.
  const [clean, socket, channel] = (await play("juggle", motionCells(true, seconds))) as [Juggled, Juggled, Juggled];
  const [model, channelModel] = (await play("juggle", motionCells(false, seconds))) as [Juggled, Juggled];
  const lateMs = Math.max(socket.lateMs.p99, channel.lateMs.p99).toFixed(0);
  const measures = [
    ["Gap between a remote hand's updates", "gapMs"],
    ["From a release until another client draws it", "releaseMs"],
  ] as const;
  const show = ({ p50, p99, p99Between }: Juggled["gapMs"]): string =>
    `${p99.toFixed(0)} [${p99Between.map((ms) => ms.toFixed(0)).join("-")}] (${p50.toFixed(0)})`;
  return {
    title: "Motion and throws at 5% loss",
    method:
      `In each of three rooms, three scripted players toss and catch a ball for ${seconds} s, and each watches the others: ${socket.releaseMs.count} releases seen. ` +
      "nftables drops each packet by itself, each way, on every client's link, from when all have joined. The network is loopback, " +
      "so there is no delay, which lets TCP recover sooner than on a real link. The models are the same play in virtual time under " +
      `\`{ loss: { rate: 0.05 } }\`, the \`tcp\` one for ${MODEL_TIMES} times as long. ` +
      "Cells give the p99 in ms, its 95% interval were the samples independent, and the median. " +
      "Samples go every 67 ms. An act sends them up to a frame (14 ms) early, which lengthens the next gap on any link. " +
      `The players' own frames ran up to ${lateMs} ms late (p99), which adds to the real figures. ` +
      "Targets: a share of 0.5, and a `tcp` model within a third.",
    head: ["Measure", "No loss", "WebSocket", "Datagrams", "Share", "`tcp` model", "Model / real", "Datagram model"],
    rows: measures.map(([name, key]) => {
      return [
        ...[
          name,
          show(clean[key]),
          show(socket[key]),
          show(channel[key]),
          against(channel[key].p99 / socket[key].p99, 0.5),
        ],
        ...[show(model[key]), fitOf(model[key].p99, socket[key].p99), show(channelModel[key])],
      ];
    }),
  };
}

async function stream(seconds: number): Promise<Table> {
  const cells = (real: boolean): Streaming[] => STREAMS.map(([loss, hz]) => ({ real, loss, hz, seconds }));
  const reals = await play<Delays>("stream", cells(true));
  const models = await play<Delays>("stream", cells(false));
  return {
    title: "The `tcp` model against Linux",
    method:
      `Bare TCP connections each send 100 bytes both ways at a steady rate for ${seconds} s, about ${reals[0]!.count} messages a row, ` +
      `and lose packets as above. The congestion control is ${readFileSync(CONGESTION_CONTROL, "utf8").trim()}. ` +
      "Figures are a message's delay in ms. Target: within a third.",
    head: ["Loss", "Rate (Hz)", "Mean", "Model", "Model / real", "p99", "Model", "Model / real"],
    rows: STREAMS.map(([loss, hz], i) => [
      ...[`${100 * loss}%`, hz],
      ...(["meanMs", "p99Ms"] as const).flatMap((key) => {
        const [realMs, modelMs] = [reals[i]![key], models[i]![key]];
        return [realMs.toFixed(1), modelMs.toFixed(1), fitOf(modelMs, realMs)];
      }),
    ]),
  };
}

/** The time played for each trial that was completed, which counts against a path the trials that it did not finish. */
function secondsEach({ timesS, unfinishedS }: Carried): number {
  const usualS = timesS.length > 0 ? mean(timesS) : 0;
  // A trial that the cell's end cut short says nothing, unless it had already taken longer than the others.
  const all = [...timesS, ...unfinishedS.filter((ranS) => ranS > usualS)];
  return all.length > 0 ? mean(all) : NaN;
}

async function ring(seconds: number): Promise<Table> {
  const cells = [...ringCells(true, seconds), ...ringCells(false, seconds)];
  const results = await play<Carried>("ring", ringCells(true, seconds));
  results.push(...(await play<Carried>("ring", ringCells(false, seconds))));
  const cleanS = secondsEach(results[0]!);
  return {
    title: "The ring at 30% loss",
    method:
      `Simulated players: the ring's bots play trial after trial under \`adaptive\` for ${seconds} s, in one to three rooms a cell. ` +
      "Both seats lose packets as above, from when their channels are open. A trial that was not finished counts as long as it had run, if that is over the mean of the " +
      "others, so a time with such trials is a lower bound. Target: 1.2 times the clean time, by datagram over real sockets.",
    head: ["Path", "Loss", "Finished", "Mean time (s)", "Times the clean", "Waiting", "On the channel"],
    rows: cells.map(({ real, datagrams, loss }, i) => {
      const result = results[i]!;
      const ratio = secondsEach(result) / cleanS;
      return [
        ...[nameOf(datagrams), loss === 0 ? "none" : real ? "real" : "modelled", result.timesS.length],
        ...[secondsEach(result).toFixed(1), real && datagrams ? against(ratio, 1.2) : ratio.toFixed(2)],
        ...[result.waiting, result.onChannel].map((share) => `${(100 * share).toFixed(0)}%`),
      ];
    }),
  };
}

async function cost(rooms: number, seconds: number): Promise<Table> {
  const jobs = PATHS.map((datagrams) => ({ datagrams, rooms, seconds }));
  const [socket, channel] = (await play<Cost>("load", jobs)) as [Cost, Cost];
  return {
    title: "The server's cost",
    method:
      `\`lagroom loadtest fire\` with ${rooms} rooms of light clients for ${seconds} s on clean links, with and without \`--datagrams\`, ` +
      "side by side. CPU is the whole process's, with the library's threads. The channel is encrypted and this WebSocket is not. " +
      "Target: at most 1.5 times the CPU.",
    head: ["Measure", "WebSocket", "Datagrams", "Ratio"],
    rows: [
      [
        ...["CPU ms for each room-second", socket.cpuMsPerRoomS.toFixed(2), channel.cpuMsPerRoomS.toFixed(2)],
        against(channel.cpuMsPerRoomS / socket.cpuMsPerRoomS, 1.5),
      ],
      ["Resident memory, MB", socket.memoryMb, channel.memoryMb, (channel.memoryMb / socket.memoryMb).toFixed(2)],
    ],
  };
}

const benchmark: Benchmark = async ({ quick, only = "" }) => {
  const why = whyNoNamespace();
  if (why) return [{ title: "Not run", method: `These checks did not run, because ${why}`, head: ["-"], rows: [] }];
  const parts = {
    motion: () => motion(quick ? 5 : 45),
    stream: () => stream(quick ? 2 : 15),
    ring: () => ring(quick ? 28 : 52),
    cost: () => cost(quick ? 5 : 40, quick ? 5 : 15),
  };
  const tables: Table[] = [];
  for (const [name, measure] of Object.entries(parts)) if (new RegExp(only).test(name)) tables.push(await measure());
  return tables;
};

export default benchmark;

import { setTimeout as sleep } from "node:timers/promises";
import { linearRegression, sum } from "simple-statistics";
import { loadTest } from "../../loadtest/load/run.ts";
import type { Benchmark } from "../benchmark.ts";
import { Contender } from "../cost/contender.ts";

const READINGS = 10;
/** Until then, the compiler and Colyseus's buffers are still growing. */
const WARM_READINGS = 3;
const CHURN = 12;

const soak: Benchmark = async ({ quick }) => {
  const [rooms, durationS] = quick ? [2, 20] : [15, 600];
  const { server, replay } = await Contender.start("lagroom", { game: "fire" }, []);
  const options = {
    game: "fire",
    url: replay.url,
    room: "measured",
    rooms,
    durationS,
    links: [{ link: "wifi-home" as const }],
  };
  const runs = Promise.all([loadTest(options), loadTest({ ...options, churn: CHURN, seed: 2 })]);
  const readings: Record<"minute" | "liveMb" | "residentMb", number>[] = [];
  for (let i = 1; i <= READINGS; i++) {
    await sleep((durationS * 1000) / READINGS);
    readings.push({ minute: (i * durationS) / READINGS / 60, ...(await server.call.memory()) });
  }
  const results = await runs;
  const left = await server.call.rooms();
  await server.stop();

  const total = (key: "joined" | "trials" | "errors"): number => sum(results.map((result) => result[key]));
  const slope = (key: "liveMb" | "residentMb"): string =>
    linearRegression(readings.slice(WARM_READINGS).map((it) => [it.minute, it[key]])).m.toFixed(2);
  return [
    {
      title: "Memory under churn",
      method:
        `Bots play ${2 * rooms} fire rooms over sockets, on \`wifi-home\`. Half of the rooms last throughout; each of the others replaces a bot or itself ${CHURN} times a minute. ` +
        `There were ${total("joined")} joins, ${total("trials")} trials and ${total("errors")} errors, and ${left} rooms outlived their bots. ` +
        `Memory is the server's, after a full collection. The trend leaves out the first ${WARM_READINGS} readings. Target: level.`,
      head: ["Minute", "Live (MB)", "Resident (MB)"],
      rows: [
        ...readings.map(({ minute, liveMb, residentMb }) => [
          Number(minute.toFixed(2)),
          liveMb.toFixed(1),
          residentMb.toFixed(0),
        ]),
        ["Trend, for each minute", slope("liveMb"), slope("residentMb")],
      ],
    },
  ];
};
export default soak;

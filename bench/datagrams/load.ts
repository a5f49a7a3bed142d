import { loadTest } from "../../loadtest/load/run.ts";

export interface Cost {
  cpuMsPerRoomS: number;
  memoryMb: number;
}

/** The server's whole process, with the library's threads, under light clients that replay the fire game. */
export default async function load(job: { datagrams: boolean; rooms: number; seconds: number }): Promise<Cost> {
  const { datagrams, rooms, seconds } = job;
  const options = { game: "fire", datagrams, rooms, fullRooms: 0, workers: 1, rampS: 6, durationS: seconds };
  const { server, datagramShare, causes, errors } = await loadTest(options);
  if (errors > 0) throw new Error(`The load test had errors: ${JSON.stringify(causes)}`);
  if (datagrams && datagramShare < 0.9) throw new Error(`Only ${datagramShare} of the time was on the channel.`);
  return { cpuMsPerRoomS: (10 * server!.cpuPercent) / rooms, memoryMb: server!.memoryMb };
}

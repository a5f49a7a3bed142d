import { fork } from "node:child_process";
import type { Contender, Round, Turn } from "./traffic.ts";

export interface Server {
  measure(turn: Turn): Promise<Round>;
  stop(): void;
}

/** Starts a contender's server and its clients. They are idle between rounds. */
export async function startServer(who: Contender): Promise<Server> {
  const child = fork(new URL("server.ts", import.meta.url), [who], { serialization: "advanced" });
  const reply = (): Promise<Round> =>
    new Promise((resolve, reject) => {
      child.removeAllListeners("exit").once("exit", () => reject(new Error(`The ${who} server has ended.`)));
      // Colyseus sends messages of its own, for process managers.
      child
        .removeAllListeners("message")
        .on("message", (round: Partial<Round>) => round.delaysMs && resolve(round as Round));
    });
  await reply();
  return {
    measure(turn) {
      child.send(turn);
      return reply();
    },
    stop: () => child.disconnect(),
  };
}

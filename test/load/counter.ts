// A user's own room and bot, as one script. A join option makes the bot misbehave.
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";

const State = schema({ count: t.uint32().default(0), mode: t.string().default("") }, "Counter");

class CounterRoom extends Room {
  state = new State();
  messages = { add: () => void this.state.count++, crash: () => process.exit() };

  onCreate({ mode = "" }) {
    this.state.mode = mode;
  }
}

export const rooms = { counter: CounterRoom };
export const clients = 2;

/** It returns only once it has acted, so that however short a run is, it has seen that. */
export default async function play(room, bot) {
  await new Promise((resolve) => room.onStateChange.once(resolve));
  if (bot.seat === 1) bot.count("trials");
  room.reconnection.minUptime = 0;
  await new Promise((acted) =>
    bot.every(50, () => {
      acted(undefined);
      room.send("add");
      if (room.state.mode === "throw" && bot.seat === 2) throw new Error("<b>out of ideas</b>");
      if (room.state.mode === "slow") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      if (room.state.mode === "crash" && bot.seat === 2) room.send("crash");
    }),
  );
}

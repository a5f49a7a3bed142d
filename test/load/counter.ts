// A user's own room and bot, as one script. A join option makes the bot misbehave.
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";

const State = schema({ count: t.uint32().default(0), mode: t.string().default("") }, "Counter");

class CounterRoom extends Room {
  state = new State();
  messages = { add: () => void this.state.count++ };

  onCreate({ mode = "" }) {
    this.state.mode = mode;
  }
}

export const rooms = { counter: CounterRoom };
export const clients = 2;

export default function play(room, bot) {
  room.onStateChange.once(() => bot.seat === 1 && bot.count("trials"));
  bot.every(50, () => {
    room.send("add");
    if (room.state?.mode === "throw" && bot.seat === 2) throw new Error("<b>out of ideas</b>");
    if (room.state?.mode === "slow") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  });
}

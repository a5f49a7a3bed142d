// A server with default settings, and beside our games a few rooms for bad days. It is a process of its own.
import { definePlugins, defineRoom, defineServer, matchMaker, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { listen } from "../../cli/listen.ts";
import * as lagroom from "../../index.ts";
import { lagroomConsole } from "../../rooms/study/console/router.ts";

const data = process.argv[2];

/** Someone else's room, which has only our plugins. */
class Plain extends Room {
  state = new (schema({ shared: t.ref(lagroom.SharedState) }, "Plain"))();
  plugins = definePlugins([new lagroom.AuthorityPlugin(), new lagroom.SyncPlugin()]);
  messages = { shout: (client) => Array.from({ length: 4000 }, () => client.send("noise", "x".repeat(8000))) };
}

const fault = () => {
  throw new Error("A planted fault");
};

class Faulty extends lagroom.FireRoom {
  messages = {
    handler: fault,
    promise: async () => fault(),
    timer: () => this.clock.setTimeout(fault, 1),
    tick: () => this.motion.events.on("tick", fault),
  };
}

class Recorded extends lagroom.FireRoom {
  plugins = definePlugins([new lagroom.RecorderPlugin({ dir: data })]);
  messages = { start: () => this.trials.start() };
}

async function census(_request, response) {
  globalThis.gc();
  const rooms = (await matchMaker.query()).map(({ roomId }) => matchMaker.getLocalRoomById(roomId));
  const bots = rooms.flatMap((room) => room?.motion?.players ?? []).filter(({ state }) => state.bot);
  const { heapUsed, external } = process.memoryUsage();
  response.json({ rooms: rooms.map((room) => room?.roomId), bots: bots.length, memoryMb: (heapUsed + external) / 1e6 });
}

const [url] = await listen({ port: 0, data }, (server) =>
  defineServer({
    greet: false,
    transport: new WebSocketTransport({ server }),
    rooms: {
      ...lagroom.lagroomRooms(),
      ...lagroom.lagroomRooms({ prefix: "demo_", bots: true }),
      healthy: defineRoom(lagroom.RaceRoom, { rules: { laps: 1 } }),
      plain: defineRoom(Plain),
      faulty: defineRoom(Faulty),
      recorded: defineRoom(Recorded, { links: [0, 1500, 0] }),
    },
    express: (app) => void app.get("/census", census).use("/console", lagroomConsole({ data })),
  }),
);
console.log(`Listening at ${url}`);
process.stdin.on("end", () => process.exit()).resume();

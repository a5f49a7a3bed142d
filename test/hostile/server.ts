// A server with default settings, and beside our games a few rooms for bad days. It is a process of its own.
import { definePlugins, defineRoom, defineServer, matchMaker, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import express from "express";
import * as lagroom from "../../index.ts";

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
  const rooms = (await matchMaker.query()).map(({ roomId }) => matchMaker.getLocalRoomById(roomId));
  const bots = rooms.flatMap((room) => room?.motion?.players ?? []).filter(({ state }) => state.bot);
  response.json({ rooms: rooms.map((room) => room?.roomId), bots: bots.length });
}

/** It is apart from the census, which tests poll, since each full collection is slow. */
function memory(_request, response) {
  // Buffers that one collection finds dead are still counted until the next has waited for their sweeping.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  response.json((heapUsed + external) / 1e6);
}

const echo = ({ headers, body }, response) => response.json([headers["x-forwarded-proto"], body.length]);

const server = defineServer({
  greet: false,
  rooms: {
    ...lagroom.lagroomRooms(),
    ...lagroom.lagroomRooms({ prefix: "demo_", bots: true }),
    ...lagroom.lagroomRooms({ prefix: "small_", maxRooms: 8 }),
    healthy: defineRoom(lagroom.RaceRoom, { rules: { laps: 1 } }),
    plain: defineRoom(Plain),
    faulty: defineRoom(Faulty),
    recorded: defineRoom(Recorded, { links: [0, 1500, 0] }),
  },
  express(app) {
    app.get("/census", census).get("/memory", memory).use("/console", lagroom.lagroomConsole({ data }));
    app.post("/matchmakers", express.text({ limit: "5mb" }), echo);
  },
});
await server.listen(0, "127.0.0.1");
console.log(`Listening at http://127.0.0.1:${server.transport.server.address().port}/`);
process.stdin.on("end", () => process.exit()).resume();

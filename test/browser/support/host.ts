// Someone else's server: the page is under a path, the rooms have a prefix, and players need a token.
import type { AddressInfo } from "node:net";
import { defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { FireRoom, lagroomPage, lagroomRooms } from "../../../index.ts";

class MembersRoom extends FireRoom {
  static async onAuth(token: string) {
    return token === "member";
  }
}

const transport = new WebSocketTransport();
await defineServer({
  greet: false,
  transport,
  rooms: {
    vr_fire: defineRoom(MembersRoom),
    ...lagroomRooms({ prefix: "busy_", games: ["cubes"], bots: true, maxBots: 0 }),
  },
  express: (app) =>
    void app
      .use("/games/vr", lagroomPage({ prefix: "vr_", token: (request) => request.get("x-member") }))
      .use("/games/busy", lagroomPage({ prefix: "busy_" })),
}).listen(0, "127.0.0.1");
console.log(`http://localhost:${(transport.server!.address() as AddressInfo).port}/games/vr`);

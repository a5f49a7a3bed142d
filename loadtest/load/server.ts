// The server of a load test that was given no address. It listens on loopback only.
import type { AddressInfo } from "node:net";
import { defineRoom, defineServer, RegisteredHandler } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { GAMES } from "../../rooms/index.ts";
import { lagroomVitals } from "../../gamekit/hosting/vitals.ts";
import { openGame } from "../games/open.ts";
import type { RoomDefinitions } from "../virtual/time.ts";
import { answerParent } from "./child.ts";
import type { Plan } from "./options.ts";
import { loadScript } from "./script.ts";

const ownRooms = Object.fromEntries(GAMES.map(({ name, room }) => [name, room]));

const server = {
  async listen(plan: Plan): Promise<{ url: string; vitals: string }> {
    const game = plan.source === undefined ? undefined : await openGame(plan.source);
    const rooms = plan.script === undefined ? undefined : (await loadScript(plan.script)).rooms;
    // Light clients choose their room's seed.
    const options = { playersChoose: plan.fullRooms < plan.rooms, datagrams: plan.datagrams };
    const defined: RoomDefinitions = rooms ?? (game ? { [plan.room]: defineRoom(game.room, options) } : ownRooms);
    const handlers = Object.entries(defined).map(([name, it]) => [
      name,
      it instanceof RegisteredHandler ? it : defineRoom(it),
    ]);
    const transport = new WebSocketTransport();
    await defineServer({
      rooms: Object.fromEntries(handlers) as Record<string, RegisteredHandler>,
      transport,
      greet: false,
      gracefullyShutdown: false,
      express: (app) => void app.get("/vitals", lagroomVitals()),
    }).listen(0, "127.0.0.1");
    const host = `127.0.0.1:${(transport.server!.address() as AddressInfo).port}`;
    return { url: `ws://${host}`, vitals: `http://${host}/vitals` };
  },
};

export type LocalServer = typeof server;

answerParent(server);

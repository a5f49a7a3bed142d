// What the host had before Lagroom came: a room, a route, the monitor and authentication.
import type { AddressInfo } from "node:net";
import { type Client, defineRoom, monitor, Room, type Server } from "colyseus";
import type { Application } from "express";

export const checkToken = async (token: string): Promise<object | false> => token === "member" && { name: "Ada" };

class Chat extends Room {
  static override onAuth = checkToken;
  override messages = { say: (client: Client, text: string) => client.send("said", `${client.auth.name}: ${text}`) };
}

export const rooms = { chat: defineRoom(Chat), race: defineRoom(Chat) };

export function routes(app: Application): void {
  app.get("/hello", (_request, response) => void response.send("Hello"));
  app.use("/monitor", monitor());
}

export function announce({ transport }: Server): void {
  console.log(`Listening at http://127.0.0.1:${(transport.server!.address() as AddressInfo).port}/`);
}

// Someone else's deployment, with a room of their own and our console under a path of their choice.
import { definePlugins, defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { ImpairmentPlugin } from "../../../impairment/index.ts";
import { lagroomRedis } from "../../../gamekit/hosting/redis.ts";
import { lagroomConsole } from "../../../study/server/console/router.ts";

class Chat extends Room {
  plugins = definePlugins([new ImpairmentPlugin()]);
}

await defineServer({
  ...(await lagroomRedis()),
  greet: false,
  transport: new WebSocketTransport(),
  rooms: { chat: defineRoom(Chat) },
  express: (app) => void app.use("/admin/lag", lagroomConsole({ data: process.env.DATA })),
}).listen(Number(process.env.PORT), "127.0.0.1");
console.log("listening");

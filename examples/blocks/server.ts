import { defineRoom, defineServer } from "colyseus";
import { createServer } from "vite";
import { BlocksRoom } from "./room.ts";

const port = Number(process.env.PORT ?? 2567);
const vite = await createServer({
  root: import.meta.dirname,
  configFile: false,
  server: { middlewareMode: true, ws: false },
});

await defineServer({
  greet: false,
  rooms: { blocks: defineRoom(BlocksRoom) },
  express: (app) => void app.use(vite.middlewares),
}).listen(port, "127.0.0.1");
console.log(`Open http://localhost:${port}/ in two windows.`);

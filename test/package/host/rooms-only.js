// A server with no Express app, where Colyseus answers every request itself. It prints the status of each bad one.
import console from "node:console";
import { once } from "node:events";
import { request } from "node:http";
import { defineServer } from "@colyseus/core";
import { lagroomRooms } from "colyseus-lagroom";

const server = defineServer({ greet: false, rooms: lagroomRooms() });
await server.listen(0, "127.0.0.1");
const { port } = server.transport.server.address();
for (const options of [{ headers: { "x-forwarded-proto": "no scheme" } }, { method: "TRACE" }, {}]) {
  const [response] = await once(request({ host: "127.0.0.1", port, path: "/anything", ...options }).end(), "response");
  console.log(response.statusCode);
}
await server.gracefullyShutdown();

import type { AddressInfo } from "node:net";
import { defineRoom, defineServer } from "colyseus";
import express from "express";
import { build } from "vite";
import { CatchRoom } from "./room.ts";

await build({ root: import.meta.dirname, configFile: false, logLevel: "error" });
const server = defineServer({
  greet: false,
  rooms: { catch: defineRoom(CatchRoom) },
  express: (app) => void app.use(express.static(`${import.meta.dirname}/dist`)),
});
await server.listen(Number(process.argv[2] ?? 2567), "127.0.0.1");
console.log(`Open http://localhost:${(server.transport.server?.address() as AddressInfo).port}/ in two windows.`);

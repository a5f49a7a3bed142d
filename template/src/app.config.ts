import type { Server as HttpServer } from "node:http";
import { defineRoom, defineServer, type Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import express from "express";
import { MyRoom } from "./rooms/MyRoom.ts";

export const rooms = { my_room: defineRoom(MyRoom) };

export default (server: HttpServer): Server =>
  defineServer({
    rooms,
    greet: false,
    transport: new WebSocketTransport({ server }),
    express: (app) => void app.use(express.static("page/dist")),
  });

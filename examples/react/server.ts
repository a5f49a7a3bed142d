import { definePlugins, defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { AuthorityPlugin, lagroomListen, SharedState } from "colyseus-lagroom";
import express from "express";
import { build } from "vite";

const TableState = schema({ shared: t.ref(SharedState) }, "TableState");

class TableRoom extends Room {
  state = new TableState();
  plugins = definePlugins([new AuthorityPlugin()]);

  onCreate(): void {
    this.plugins.authority.add("ball", { position: { x: 0, y: 0.9, z: 0 } });
  }
}

// React mounts everything twice only in a development build.
process.env.NODE_ENV ??= "development";
await build({ logLevel: "error" });
await lagroomListen((server) =>
  defineServer({
    greet: false,
    rooms: { table: defineRoom(TableRoom) },
    transport: new WebSocketTransport({ server }),
    express: (app) => void app.use(express.static("dist")),
  }),
);

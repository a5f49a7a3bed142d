// One contender's server for a crowd, on loopback, in a process of its own.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { answerParent } from "../../loadtest/load/child.ts";
import { meterUsage } from "../cost/usage.ts";
import { ViewRoom } from "./stock.ts";
import { crowdRoom } from "./room.ts";
import { load, type Version } from "../versions.ts";

export type Kind = Version | "stock";

const http = createServer();

const server = {
  async listen(kind: Kind): Promise<string> {
    const version = kind === "release" ? kind : "build";
    const { defineRoom, defineServer } = await load(version, "@colyseus/core");
    const { WebSocketTransport } = await load(version, "@colyseus/ws-transport");
    if (kind === "stock") ViewRoom.enlargeBuffers();
    await defineServer({
      rooms: { crowd: defineRoom(kind === "stock" ? ViewRoom : await crowdRoom(version)) },
      transport: new WebSocketTransport({ server: http }),
      greet: false,
      gracefullyShutdown: false,
    }).listen(0, "127.0.0.1");
    return `ws://127.0.0.1:${(http.address() as AddressInfo).port}`;
  },
  measure: meterUsage(http),
};

export type CrowdServer = typeof server;

answerParent(server);

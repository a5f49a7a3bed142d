// Where a cell is played: over real sockets with the kernel's loss, or in virtual time with the model's.
import "../../loadtest/load/socket.ts";
import { setTimeout as sleep } from "node:timers/promises";
import { defineServer, matchMaker, type RegisteredHandler, type Room } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { pluginOf } from "../../core/plugin-of.ts";
import type { ImpairmentPlugin } from "../../impairment/plugin.ts";
import { provideWebRtc } from "../../loadtest/load/webrtc.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";
import { dropPackets } from "./namespace.ts";

export interface Setting {
  real: boolean;
  datagrams: boolean;
  /** The share of packets that are lost, each by itself, each way, on every client's link. */
  loss: number;
  seconds: number;
}

export interface Stage {
  client(): Client;
  wait<T>(promise: Promise<T>): Promise<T>;
  advance(ms: number): Promise<void>;
  /** Starts the loss for the clients of these rooms. */
  impair(roomIds: string[]): void;
}

/** Any port is free in a new namespace. */
export const PORT = 2567;

export async function openStage({ real, loss }: Setting, rooms: Record<string, RegisteredHandler>): Promise<Stage> {
  if (!real) {
    const time = await VirtualTime.start(rooms);
    const impair = (room: Room): void =>
      room.clients.forEach(({ sessionId }) =>
        pluginOf<ImpairmentPlugin>(room, "impairment")!.set(sessionId, { loss: { rate: loss } }),
      );
    return {
      client: () => time.client(),
      wait: (promise) => time.wait(promise),
      advance: (ms) => time.advance(ms),
      impair: (roomIds) => roomIds.forEach((id) => impair(matchMaker.getLocalRoomById(id))),
    };
  }
  // This throws outside a namespace, before anything listens.
  dropPackets(0);
  const url = `ws://127.0.0.1:${PORT}`;
  const transport = new WebSocketTransport();
  await defineServer({ rooms, transport, greet: false, gracefullyShutdown: false }).listen(PORT, "127.0.0.1");
  await provideWebRtc(url);
  return { client: () => new Client(url), wait: (promise) => promise, advance: sleep, impair: () => dropPackets(loss) };
}

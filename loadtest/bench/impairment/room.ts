import { type Client, definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import type { WebSocket } from "ws";
import { ImpairmentPlugin } from "../../../impairment/index.ts";
import { PERIOD_MS, POSE_HEADER, POSE_TYPE } from "./traffic.ts";

export const DELAY_MS = 50;

const Player = schema({ x: t.int32(), y: t.int32(), z: t.int32() }, "Player");
const State = schema({ players: t.map(Player) }, "State");

/** How long each frame spent between the room and its socket, either way, while `delaysMs` is set. */
export const probe: { delaysMs?: number[] } = {};

/** Relays poses as state. It times frames from outside whatever delays them, the same way for every contender. */
export class RelayRoom extends Room {
  override state = new State();
  override patchRate = PERIOD_MS;
  readonly #receivedMs = new Map<Client, number[]>();

  override onCreate(): void {
    this.onMessageBytes(POSE_TYPE, (client: Client, bytes: Buffer) => {
      record(this.#receivedMs.get(client)!);
      const player = this.state.players.get(client.sessionId)!;
      player.x = bytes.readInt32LE(0);
      player.y = bytes.readInt32LE(4);
      player.z = bytes.readInt32LE(8);
    });
  }

  override onJoin(client: Client): void {
    this.state.players.set(client.sessionId, new Player());
    const socket = client.ref as WebSocket;
    const [raw, send, emit] = [client.raw.bind(client), socket.send.bind(socket), socket.emit.bind(socket)];
    const [sentMs, receivedMs]: [number[], number[]] = [[], []];
    this.#receivedMs.set(client, receivedMs);
    client.raw = (data, options, sent) => {
      sentMs.push(performance.now());
      raw(data, options, sent);
    };
    socket.send = ((...args: Parameters<typeof send>) => {
      record(sentMs);
      send(...args);
    }) as typeof socket.send;
    socket.emit = (event: string | symbol, ...args: unknown[]) => {
      if (event === "message" && (args[0] as Buffer)[0] === POSE_HEADER[0]) receivedMs.push(performance.now());
      return emit(event, ...args);
    };
  }
}

export class ImpairedRoom extends RelayRoom {
  override plugins = definePlugins([new ImpairmentPlugin({ link: { delayMs: DELAY_MS } })]);
}

export class CleanRoom extends RelayRoom {
  override plugins = definePlugins([new ImpairmentPlugin()]);
}

function record(startsMs: number[]): void {
  const startMs = startsMs.shift()!;
  probe.delaysMs?.push(performance.now() - startMs);
}

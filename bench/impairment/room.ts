import { type Client, definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import type { WebSocket } from "ws";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { DELAY_MS, PERIOD_MS, POSE_HEADER, POSE_TYPE } from "./traffic.ts";

const PARTS = ["head", "left", "right"] as const;
const AXES = ["x", "y", "z", "qx", "qy", "qz", "qw"] as const;
const Pose = schema(
  {
    x: t.float32(),
    y: t.float32(),
    z: t.float32(),
    qx: t.float32(),
    qy: t.float32(),
    qz: t.float32(),
    qw: t.float32(),
  },
  "Pose",
);
const Player = schema({ head: Pose, left: Pose, right: Pose }, "Player");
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
      for (let i = 0; i < bytes.length / 2; i++) {
        player[PARTS[Math.floor(i / AXES.length)]!][AXES[i % AXES.length]!] = bytes.readInt16LE(2 * i) / 10_000;
      }
    });
  }

  override onJoin(client: Client): void {
    this.state.players.set(client.sessionId, new Player({ head: new Pose(), left: new Pose(), right: new Pose() }));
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

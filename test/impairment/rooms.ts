import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { ImpairmentPlugin } from "../../impairment/index.ts";

export const Thing = schema({ x: t.number() }, "Thing");
export const State = schema({ things: t.map(Thing) }, "State");

/** A room that knows nothing of impairment. */
export class Plain extends Room {
  state = new State();
  heard = [];
  messages = {
    echo: (client, value) => client.send("echo", value),
    note: (_client, value) => void this.heard.push(value),
  };
  onDrop(client) {
    this.allowReconnection(client, 30).catch(() => {});
  }
}

/** `Base` with the one line added. The join option `net` stands for the server's own choice of link. */
export function impaired(Base = Plain, options = {}) {
  return class extends Base {
    plugins = definePlugins([new ImpairmentPlugin({ link: (_client, join: any) => join?.net, ...options })]);
  };
}

/** Resolves to the time that one message takes there and back. */
export function roundTrip(room): Promise<number> {
  const startMs = performance.now();
  return new Promise((resolve) => {
    const off = room.onMessage("echo", () => (off(), resolve(performance.now() - startMs)));
    room.send("echo");
  });
}

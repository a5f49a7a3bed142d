// Prints what importing the package changes, and the packages and chunks that it loads, beyond what Colyseus does.
import console from "node:console";
import { register } from "node:module";
import process from "node:process";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import * as core from "@colyseus/core";
import * as schema from "@colyseus/schema";
import * as sdk from "@colyseus/sdk";
import * as transport from "@colyseus/ws-transport";

const { port1, port2 } = new MessageChannel();
const hooks = `let port;
  export const initialize = (given) => void (port = given);
  export const load = (url, context, next) => (port.postMessage(url), next(url, context));`;
register(`data:text/javascript,${encodeURIComponent(hooks)}`, { data: port2, transferList: [port2] });

function snapshot() {
  const classes = { Object, Array, Promise, Error, ...core, ...schema, ...sdk, ...transport };
  const owners = Object.entries(classes).flatMap(([name, it]) =>
    it?.prototype
      ? [
          [name, it],
          [`${name}.prototype`, it.prototype],
        ]
      : [],
  );
  const found = new Map();
  for (const [owner, it] of [["globalThis", globalThis], ["console", console], ...owners])
    for (const [key, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(it)))
      found.set(`${owner}.${key}`, get ?? value);
  for (const event of process.eventNames()) found.set(`process.on(${String(event)})`, process.listenerCount(event));
  found.set(
    "running",
    process
      .getActiveResourcesInfo()
      .filter((kind) => /Timeout|TCP|Process/.test(kind))
      .join(),
  );
  return found;
}

// Node defines some globals only when they are first read.
for (const name of Object.getOwnPropertyNames(globalThis)) Reflect.get(globalThis, name);
const before = snapshot();
const entries = [];
for (const entry of process.argv.slice(2)) entries.push(await import(`colyseus-lagroom${entry}`));
const changed = [...snapshot()].filter(([key, value]) => !Object.is(before.get(key), value)).map(([key]) => key);

const { AuthorityPlugin, SyncPlugin, SharedState, ImpairmentPlugin } = Object.assign({}, ...entries);
class Plain extends core.Room {
  state = new (schema.schema({ shared: schema.t.ref(SharedState) }, "Plain"))();
  plugins = core.definePlugins([new AuthorityPlugin(), new SyncPlugin(), new ImpairmentPlugin({ link: 10 })]);
  onCreate() {
    this.plugins.authority.add("ball", { position: { x: 0, y: 1, z: 0 } });
  }
}
const server = core.defineServer({ greet: false, rooms: { plain: core.defineRoom(Plain) } });
await server.listen(0, "127.0.0.1");
await new sdk.Client(`http://127.0.0.1:${server.transport.server.address().port}`).create("plain");

const loaded = new Set();
for (let got; (got = receiveMessageOnPort(port1));)
  for (const named of [/.*node_modules\/((@[^/]+\/)?[^/]+)/, /lagroom\/dist\/chunks\/(.+)-.{8}\.js$/])
    loaded.add(named.exec(got.message)?.[1]);
console.log(JSON.stringify({ changed, loaded: [...loaded].filter(Boolean) }));
await server.gracefullyShutdown();

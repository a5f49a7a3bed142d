// The SDK takes the global `WebSocket` as it loads, so a worker imports this first. Node 22's own never reports the
// close of a connection that failed, and a bot would then wait for ever to reconnect.
import { WebSocket } from "ws";

Object.assign(globalThis, { WebSocket });

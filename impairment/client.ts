import type { Room } from "@colyseus/sdk";
import { isDatagram } from "../core/channel.ts";
import { check, flag, only, optional, rule } from "../core/check.ts";
import { listen, socketEvents } from "../core/colyseus/sdk.ts";
import { LagroomError } from "../core/error.ts";
import { Teardown } from "../core/events.ts";
import { Random } from "../core/random.ts";
import { scheduler } from "../core/scheduler.ts";
import type { Receiver } from "./parcel.ts";
import type { Link, Profile } from "./profile.ts";
import { shadow } from "../core/colyseus/shadow.ts";
import { type LinkStats, Wire } from "./wire.ts";

export interface ImpairRoomOptions {
  /** Default: 1. Give each client its own. */
  seed?: number | string;
  /** Treats unreliable inputs and `sendUnreliable` as datagrams, which can be lost. Default: false. */
  datagrams?: boolean;
}

/** A link on the client's end. It lasts through reconnects, until the room is left. */
export interface RoomImpairment {
  /** Replaces the link. A bad link throws, and the old one stays. */
  set(link: Link): void;
  clear(): void;
  profile(): Profile | undefined;
  stats(): LinkStats;
  /** Gives the room its own connection back, as soon as the frames that are on their way have arrived. */
  dispose(): void;
}

/** From Colyseus's protocol, repeated here so that this file loads nothing of Colyseus. */
const UNRELIABLE_PATCH = 0x40 | 15;
const WITH_ERROR = 4002;
const MAY_TRY_RECONNECT = 4010;

/** A link that has been disposed of is checked this often for frames that are still on their way. */
const DRAIN_MS = 50;

const optionsCheck = only({
  seed: optional(rule((seed) => Number.isFinite(seed) || typeof seed === "string", "give a number or a string")),
  datagrams: optional(flag),
});

const impaired = new WeakMap<object, RoomImpairment>();

/** Impairs a joined SDK room from the client's end, in Node or a browser. A second call replaces the first one's link. */
export function impairRoom(
  room: Pick<Room, "connection" | "onLeave">,
  link: Link,
  options: ImpairRoomOptions = {},
): RoomImpairment {
  check("impairRoom options", optionsCheck, options);
  const { seed = 1, datagrams = false } = options;
  if (!room?.connection) throw new LagroomError("impairRoom needs a room that the SDK has joined. Await the join.");
  const known = impaired.get(room);
  known?.set(link);
  if (known) return known;

  const wire = new Wire(new Random(seed));
  wire.set(link);
  const teardown = new Teardown();
  tap(room.connection, wire, datagrams, teardown);
  const end = (): void => {
    wire.clear();
    wire.stop();
    teardown.run();
  };
  teardown.add(listen(room.onLeave, end));
  const handle: RoomImpairment = {
    set(next) {
      if (impaired.get(room) !== handle)
        throw new LagroomError("This link has been disposed of. Call impairRoom again.");
      wire.set(next);
    },
    clear: () => wire.clear(),
    profile: () => wire.profile,
    stats: () => wire.stats,
    dispose() {
      if (impaired.get(room) !== handle) return;
      impaired.delete(room);
      wire.clear();
      if (wire.idle) end();
      else teardown.add(scheduler.every(DRAIN_MS, () => wire.idle && end()));
    },
  };
  impaired.set(room, handle);
  return handle;
}

/** The SDK keeps one connection object, and its `events`, for all of a room's sockets. */
function tap(connection: Room["connection"], wire: Wire, datagrams: boolean, teardown: Teardown): void {
  const events = socketEvents(connection);
  const cover: typeof shadow = (target, name, replacement) => {
    const layer = shadow(target, name, replacement);
    teardown.add(layer.lift);
    return layer;
  };
  /** The socket is being closed by us, and nothing more may cross it. */
  let cut = false;
  /** The socket's close event, which the room has yet to hear. */
  let closeEvent: unknown;

  for (const name of ["send", "sendUnreliable"] as const) {
    const { original } = cover(connection, name, (data) => {
      if (cut) return;
      if (wire.passes(wire.up, data.length)) original(data);
      else wire.send(wire.up, data, socket, name === "sendUnreliable" && (datagrams || isDatagram(data)));
    });
    const socket: Receiver = { deliver: (data) => void (connection.isOpen && original(data)) };
  }

  const close = cover(connection, "close", (code, reason) => {
    if (cut) close(code, reason);
    else wire.sendClose(wire.up, () => close(code, reason));
  }).original;

  const room: Receiver = { deliver: (data) => onMessage({ data }) };
  const onMessage = cover(events, "onmessage", (event: { data: ArrayBuffer }) => {
    if (cut) return;
    if (wire.passes(wire.down, event.data.byteLength)) return onMessage(event);
    const data = new Uint8Array(event.data);
    wire.send(wire.down, data, room, data[0] === UNRELIABLE_PATCH || isDatagram(data));
  }).original;

  const end = (): void => {
    const event = closeEvent;
    cut = false;
    closeEvent = undefined;
    wire.discard();
    onClose(event);
  };
  const onClose = cover(events, "onclose", (event: unknown) => {
    closeEvent = event;
    if (cut) end();
    else wire.sendClose(wire.down, end);
  }).original;

  wire.onCut = (why) => {
    if (closeEvent) return end();
    if (!connection.isOpen) return;
    cut = true;
    wire.discard();
    if (why.cause === "cap") close(WITH_ERROR, why.reason);
    else close(MAY_TRY_RECONNECT);
  };
}
